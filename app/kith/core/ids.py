"""Opaque identifiers."""

import hashlib
import secrets
import time

_last_tick = 0


def new_id(prefix: str) -> str:
    """An id that sorts after this process's earlier ones, so that ties in time list in the order of writing."""
    global _last_tick
    _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{prefix}_{_last_tick:014x}{secrets.token_hex(5)}"


def token(*parts: str) -> str:
    """A short alphanumeric stand-in for exactly these strings, which no index can read as a pattern."""
    joined = "".join(f"{len(part)}:{part}" for part in parts)
    return hashlib.blake2b(joined.encode(), digest_size=12).hexdigest()
