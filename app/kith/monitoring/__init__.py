"""Metrics, traces and logs. None of them ever holds a caller's words, and any layer above the domain may use them."""
