"""Writing entries, and finding them by id."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.core.changes import Action, Subject
from kith.core.ids import new_id
from kith.core.pii.index import indexed, terms
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.entries.drafts import reworded, source_key
from kith.entries.links import Links
from kith.entries.models import Entry, EntryStatus


@dataclass(frozen=True, slots=True)
class Linked:
    entry: Entry
    links: Links


_BY_IDS = Statement("entries/by_ids", Entry)
_LINKED = Statement("entries/linked", tuple[Entry, list[tuple[str, list[str]]]])
_SESSION_LENGTHS = Statement("entries/session_lengths", tuple[str, int])
_CREATE = Command("entries/create")
_UPDATE = Command("entries/update")
_RELINK = Command("entries/links/set")
_PURGE_REVISIONS = Command("entries/purge_revisions")
_REPLACES = Statement("entries/replaces", bool)


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Entry]:
    return {entry.id: entry for entry in await _BY_IDS.all(runner, org=org, ids=list(ids), now=now().isoformat())}


async def linked(runner: Runner, org: str, ids: Collection[str], source_keys: Collection[str] = ()) -> list[Linked]:
    """The entries with these ids or source keys, each with its links."""
    if not ids and not source_keys:
        return []
    rows = await _LINKED.all(runner, org=org, ids=list(ids), source_keys=list(source_keys), now=now())
    return [Linked(entry, dict(links)) for entry, links in rows]


async def session_lengths(transaction: Transaction, session_ids: Collection[str]) -> dict[str, int]:
    """The next free position in each session."""
    if not session_ids:
        return {}
    return dict(await _SESSION_LENGTHS.all(transaction, org=transaction.org, session_ids=list(session_ids)))


async def replaces(transaction: Transaction, newer_id: str, older_id: str) -> bool:
    """Whether one entry supersedes another, directly or through others."""
    return await _REPLACES.one(transaction, org=transaction.org, newer_id=newer_id, older_id=older_id)


async def create(transaction: Transaction, created: Sequence[Linked]) -> None:
    if created:
        transaction.record(Subject.ENTRY, Action.CREATED, (each.entry.id for each in created))
        rows = [{"entry": _as_text(_properties(transaction.org, each.entry)), "links": each.links} for each in created]
        authors = list({each.entry.author for each in created})
        await transaction.defer(
            _CREATE, org=transaction.org, entries=rows, authors=authors, now=transaction.now.isoformat()
        )


async def update(transaction: Transaction, changes: Sequence[tuple[Entry, Entry]]) -> None:
    """Replace each first entry by the second, in order, keeping the first as a revision."""
    if changes:
        transaction.record(Subject.ENTRY, Action.UPDATED, (after.id for _, after in changes))
        rows = [
            {
                "entry": _properties(transaction.org, after),
                "revision_id": new_id("rev"),
                "pii_terms": terms(transaction.org, "Revision", properties(before)),
                "reworded": reworded(before, after),
            }
            for before, after in changes
        ]
        await _UPDATE.run(transaction, org=transaction.org, rows=rows)


async def relink(transaction: Transaction, changes: Sequence[tuple[str, Links, datetime]]) -> None:
    """Give each entry exactly these links from a time on, in order. A dropped one is kept as history."""
    if changes:
        transaction.record(Subject.ENTRY, Action.UPDATED, (entry_id for entry_id, *_ in changes))
        rows = [{"id": entry_id, "links": links, "at": moment} for entry_id, links, moment in changes]
        await _RELINK.run(transaction, org=transaction.org, rows=rows)


async def purge_revisions(transaction: Transaction, shell: Entry, only: Collection[str] | None = None) -> None:
    """Take the words out of an entry's revisions, or of `only` those with these ids."""
    await _PURGE_REVISIONS.run(transaction, org=transaction.org, shell=_properties(transaction.org, shell), only=only)


def _as_text(stored: dict[str, object]) -> dict[str, object]:
    """The driver takes longer over one time than over the rest of an entry."""
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in stored.items()}


def _properties(org: str, entry: Entry) -> dict[str, object]:
    stored = properties(entry)
    stored = indexed(org, "Entry", stored) | {"org": org, "source_key": source_key(org, stored)}
    if entry.status is EntryStatus.LAPSED:
        stored["status"] = EntryStatus.ACTIVE
    return {name: value for name, value in stored.items() if value not in (None, [])}
