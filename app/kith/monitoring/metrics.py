"""Everything that is measured. docs/monitoring.md lists them, and none is labelled by organization, key or agent."""

from kith.monitoring.instruments import Counter, Gauge, Histogram

REQUESTS = Counter("kith_requests_total", "Requests that have ended.", "interface", "operation", "code")
REQUEST_SECONDS = Histogram("kith_request_seconds", "How long requests took.", "interface", "operation")
SHED = Counter("kith_shed_total", "Requests turned away to protect the others.", "reason")
WAITING = Gauge("kith_waiting_requests", "Requests that are waiting for their turn.")
STATEMENTS = Histogram("kith_statement_seconds", "Neo4j statements, as Kith waited for them.", "statement", "outcome")
WRITES = Histogram("kith_write_seconds", "Writes, from joining the queue until they were durable.", "outcome")
COMMITS = Histogram("kith_commit_seconds", "Write transactions, which concurrent writes share.", "outcome")
EMBEDDINGS = Histogram("kith_embedding_seconds", "Calls to the embedder, with their waiting.", "kind", "outcome")
RERANKINGS = Histogram("kith_reranking_seconds", "Calls to the reranker, with their waiting.", "outcome")
NOTICING = Histogram("kith_noticing_seconds", "Attempts at reading a conversation for notes.", "outcome")
NOTICING_JOBS = Counter("kith_noticing_jobs_total", "The state in which attempts left their conversation.", "state")
SUBSCRIPTIONS = Gauge("kith_subscriptions", "Open subscriptions.")
WORKERS = Gauge("kith_workers", "Gateway processes that are running.")
MEMORY = Gauge("kith_resident_memory_bytes", "Memory of the gateway processes, without Neo4j's and the noticer's.")
CPU = Counter("kith_cpu_seconds_total", "Processor time of the gateway processes.")
