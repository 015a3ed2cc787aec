"""Background work, worker threads and retries."""
