"""Questions about the invented company that need one or two relations. Model-written and model-labelled."""
