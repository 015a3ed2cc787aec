"""The bounds on what one request may ask for, and on how many may come. The defaults sit above real use."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from kith.core.errors import Invalid, LimitExceeded

TEXT_LENGTH = 1024 * 1024
NAME_LENGTH = 500
JSON_DEPTH = 64
BODY_VALUES = 1_000_000
SMALL_BYTES = 32 * 1024
"""A request with a longer body than this is a large one."""


class Limits(BaseModel):
    """The limits that settings may change."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    body_bytes: PositiveInt = 16 * 1024 * 1024
    batch: PositiveInt = 500
    page: PositiveInt = 100
    depth: PositiveInt = 15
    aliases: PositiveInt = 100
    cost: PositiveInt = 250_000

    rate: PositiveFloat = 5000
    """Requests a second for each key: about what one gateway process can answer, when they ask for nothing."""
    burst: PositiveInt = 10_000
    running: PositiveInt = 96
    """Just under the driver's 100 connections, so that a queue forms here, where it is fair."""
    waiting: PositiveInt = 4000
    wait_seconds: PositiveFloat = 60
    running_large: PositiveInt = 12
    waiting_large: PositiveInt = 1200
    upload_seconds: PositiveInt = 120

    def check_batch(self, size: int, field: str) -> None:
        if size > self.batch:
            message = f"A list holds at most {self.batch} items, and this one has {size}. Send it in parts."
            raise LimitExceeded(message, bound="batch", limit=self.batch, field=field)

    def check_page(self, size: int, field: str) -> None:
        if size < 0:
            raise Invalid(f"`{field}` cannot be negative.", field=field)
        if size > self.page:
            message = f"`{field}` can be at most {self.page}."
            raise LimitExceeded(message, bound="page", limit=self.page, field=field)


BATCH_TEXT_BYTES = 4 * 1024 * 1024
"""Bytes bound the passages in any script. They are indexed in one transaction, which holds the organization's lock."""


def check_batch_text(texts: Iterable[str | None], field: str) -> None:
    size = sum(len(text.encode(errors="replace")) for text in texts if text)
    if size > BATCH_TEXT_BYTES:
        message = f"One write holds at most {BATCH_TEXT_BYTES} bytes of text, and this has {size}. Send it in parts."
        raise LimitExceeded(message, bound="batch_text", limit=BATCH_TEXT_BYTES, field=field)
