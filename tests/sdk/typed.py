"""Checked by mypy and never run: one definition gives both clients their types."""

from typing import assert_type

import kith_client
from kith_client import Entry, Hit, Review


def blocking(mem: kith_client.Kith) -> None:
    assert_type(mem.memorize("Has 500 staff.", entry_type="decision"), Entry)
    assert_type(mem.entries.get("mem_1"), Entry | None)
    assert_type(mem.identity.reviews(limit=None), list[Review])
    mem.memorize("Has 500 staff.", entry_type="rumour")  # type: ignore[arg-type]
    mem.search("lead", userid="u1")  # type: ignore[call-arg]


async def awaiting(mem: kith_client.AsyncKith) -> None:
    assert_type(await mem.search("lead", user_id="u1"), list[Hit])
    assert_type(await mem.identity.reviews(), list[Review])
    mem.memorize("Never awaited.")  # type: ignore[unused-coroutine]
