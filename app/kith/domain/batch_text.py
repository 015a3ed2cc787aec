"""How much text one write may put in the indexes."""

from collections.abc import Iterable

from kith.domain.errors import LimitExceeded

BATCH_TEXT_BYTES = 4 * 1024 * 1024
"""Bytes bound the passages in any script. They are indexed in one transaction, which holds the organization's lock."""


def check_batch_text(texts: Iterable[str | None], field: str) -> None:
    size = sum(len(text.encode(errors="replace")) for text in texts if text)
    if size > BATCH_TEXT_BYTES:
        message = f"One write holds at most {BATCH_TEXT_BYTES} bytes of text, and this has {size}. Send it in parts."
        raise LimitExceeded(message, bound="batch_text", limit=BATCH_TEXT_BYTES, field=field)
