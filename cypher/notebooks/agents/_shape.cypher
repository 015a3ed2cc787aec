// `agent` as an Agent.
agent {.*, created_at: null}
