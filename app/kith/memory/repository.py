"""Reading memories of any kind."""

from collections.abc import Collection, Sequence

from kith.core.pagination import Window
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entries.models import Entry
from kith.memory.models import Memory, Outdated
from kith.notebooks.models.agents import Agent
from kith.notebooks.models.notes import Note
from kith.notebooks.models.readers import Reader
from kith.notebooks.models.turns import StoredTurn
from kith.pages.models import Page

_BY_IDS = Statement(
    "memory/by_ids", tuple[list[Entry], list[Note], list[StoredTurn], list[Page], list[tuple[str, Outdated]]]
)
_FACTS = Statement("memory/facts/list", tuple[str, list[str]])
_COUNT_FACTS = Statement("memory/facts/count", int)
_NOTEBOOKS = Statement("memory/notebooks", tuple[list[Agent], bool, bool])
_PAGE_OWNERS = Statement("memory/page_owners", str)


async def by_ids(runner: Runner, reader: Reader, ids: Collection[str]) -> tuple[dict[str, Memory], dict[str, Outdated]]:
    """The readable memories among these, and which of them are outdated."""
    entries, notes, turns, pages, outdated = await _BY_IDS.one(
        runner, ids=list(ids), now=now().isoformat(), **reader.parameters()
    )
    found: list[Memory] = [*entries, *notes, *turns, *pages]
    return {memory.id: memory for memory in found}, dict(outdated)


async def facts(
    runner: Runner, reader: Reader, entity_id: str, contact_ids: Sequence[str], window: Window, earlier: int
) -> list[tuple[str, list[str]]]:
    given = reader.parameters() | window.parameters()
    return await _FACTS.all(runner, id=entity_id, contact_ids=contact_ids, earlier=earlier, **given)


async def count_facts(runner: Runner, reader: Reader, entity_id: str, contact_ids: Sequence[str]) -> int:
    return await _COUNT_FACTS.one(runner, id=entity_id, contact_ids=contact_ids, **reader.parameters())


async def notebooks(
    runner: Runner, org: str, agent: str | None, business_space: str, user_id: str | None
) -> tuple[list[Agent], bool, bool]:
    return await _NOTEBOOKS.one(runner, org=org, agent=agent, space=business_space, user_id=user_id or "")


async def page_owners(runner: Runner, org: str, user_ids: Sequence[str], entity_ids: Sequence[str]) -> list[str]:
    return await _PAGE_OWNERS.all(runner, org=org, user_ids=user_ids, entity_ids=entity_ids)
