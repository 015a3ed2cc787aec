"""Reading and writing pages."""

from collections.abc import AsyncIterator, Collection, Sequence

from kith.core.changes import Action, Subject
from kith.core.ids import new_id
from kith.core.pii.index import indexed
from kith.db import scrub_marks
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction
from kith.pages.models import REVISIONS, Folder, Page, PageRevision
from kith.search.repository import passages

LISTED_BYTES = 16 * 1024 * 1024
"""A list ends early once its pages hold this much."""
_STREAMED_BYTES = 4 * 1024 * 1024
_STREAMED_PAGES = 500

_BY_KEYS = Statement("pages/by_keys", Page)
_BY_IDS = Statement("pages/by_ids", Page)
_LIST = Statement("pages/list", tuple[list[Page], bool])
_TEXTS = Statement("pages/texts", tuple[list[tuple[str, str]], bool])
_SIZES = Statement("pages/sizes", tuple[str, int])
_COUNT = Statement("pages/count", int)
_FOLDERS = Statement("pages/folders", Folder)
_COUNT_FOLDERS = Statement("pages/count_folders", int)
_REVISIONS = Statement("pages/revisions/list", tuple[str, list[PageRevision]])
_OF_PERSON = Statement("pages/of_person", tuple[str, str | None])
_KEEP_REVISIONS = Statement("pages/revisions/keep", str)
_PURGE_REVISIONS = Statement("pages/revisions/purge", int)
_SAVE = Command("pages/save")
_DELETE = Command("pages/delete")


async def by_keys(runner: Runner, org: str, folder: str, keys: Collection[str]) -> dict[str, Page]:
    return {page.key: page for page in await _BY_KEYS.all(runner, org=org, folder=folder, keys=list(keys))}


async def by_ids(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Page]:
    return {page.id: page for page in await _BY_IDS.all(runner, org=org, ids=list(ids))}


async def following(
    runner: Runner, org: str, folder: str, after: str, first: int, top: str | None = None
) -> tuple[list[Page], bool]:
    """The pages whose keys come next, then those in the later folders under `top`, and whether more follow them."""
    found, more = await _LIST.one(runner, org=org, folder=folder, **_stretch(after, first, LISTED_BYTES))
    if more or top is None:
        return found, more
    room = _stretch("", first - len(found), LISTED_BYTES - sum(page.bytes for page in found))
    later, more = await _LIST.one(runner, org=org, **_under(top, folder), **room)
    return found + later, more


async def texts(runner: Runner, org: str, folder: str) -> AsyncIterator[list[tuple[str, str]]]:
    """Every key and content of a folder, in order, a few megabytes at a time."""
    after, more = "", True
    while more:
        rows, more = await _TEXTS.one(
            runner, org=org, folder=folder, **_stretch(after, _STREAMED_PAGES, _STREAMED_BYTES)
        )
        if rows:
            after = rows[-1][0]
            yield rows


async def sizes(runner: Runner, org: str, folder: str, limit: int) -> dict[str, int]:
    """The first keys, with their pages' sizes in bytes."""
    return dict(await _SIZES.all(runner, org=org, folder=folder, after="", limit=limit))


async def count(runner: Runner, org: str, folder: str, *, nested: bool = False) -> int:
    own = await _COUNT.one(runner, org=org, folder=folder)
    return own + await _COUNT.one(runner, org=org, **_under(folder)) if nested else own


async def folders(runner: Runner, org: str, after: str, limit: int, under: str | None) -> list[Folder]:
    return await _FOLDERS.all(runner, org=org, after=after, limit=limit, **_under(under))


async def count_folders(runner: Runner, org: str, under: str | None) -> int:
    return await _COUNT_FOLDERS.one(runner, org=org, **_under(under))


async def of_person(
    runner: Runner, org: str, user_ids: Collection[str], entity_ids: Collection[str]
) -> list[tuple[str, str | None]]:
    """The ids of a person's pages, each with None, and of the pages that were theirs, each with a revision's."""
    return await _OF_PERSON.all(runner, org=org, user_ids=list(user_ids), entity_ids=list(entity_ids))


async def revisions(
    runner: Runner, org: str, ids: Collection[str], limit: int = REVISIONS, below: int | None = None
) -> dict[str, list[PageRevision]]:
    return dict(await _REVISIONS.all(runner, org=org, ids=list(ids), limit=limit, below=below))


async def save(transaction: Transaction, changes: Sequence[tuple[Page | None, Page]]) -> None:
    """Store each second page in place of the first, whose content is kept as a revision if it differs."""
    org, kept = transaction.org, []
    for before, page in changes:
        transaction.record(Subject.PAGE, Action.UPDATED if before else Action.CREATED, [page.id])
        if before and before.content != page.content:
            same = {
                name: getattr(before, name) for name in ("content", "updated_at", "updated_by", "user_id", "entity_id")
            }
            kept.append(PageRevision(page.id, new_id("rev"), before.version, until=page.updated_at, **same))
    if kept and await _KEEP_REVISIONS.all(
        transaction, org=org, rows=[indexed(org, "PageRevision", properties(each)) for each in kept], most=REVISIONS
    ):
        await scrub_marks.mark_due(transaction)
    if changes:
        rows = [indexed(org, "Page", properties(page)) for _, page in changes]
        authors = list({page.updated_by for _, page in changes})
        await _SAVE.run(transaction, org=org, rows=rows, authors=authors, now=transaction.now)


async def purge_revisions(transaction: Transaction, ids: Collection[str], only: Collection[str] | None = None) -> int:
    """Delete these pages' revisions, or `only` those with these ids, and count them."""
    transaction.record(Subject.PAGE, Action.UPDATED, ids)
    return await _PURGE_REVISIONS.one(transaction, org=transaction.org, ids=list(ids), only=only and list(only))


async def delete(transaction: Transaction, ids: Collection[str]) -> None:
    if ids:
        transaction.record(Subject.PAGE, Action.DELETED, ids)
        await passages.remove(transaction, ids)
        await _PURGE_REVISIONS.one(transaction, org=transaction.org, ids=list(ids))
        await _DELETE.run(transaction, org=transaction.org, ids=list(ids))


def _under(top: str | None, after: str = "") -> dict[str, str]:
    """The range of names of the folders under one, beyond `after`. `0` is the character that follows `/`."""
    return {} if top is None else {"least": max(f"{top}/", f"{after}\0"), "beyond": f"{top}0"}


def _stretch(after: str, first: int, most_bytes: int) -> dict[str, object]:
    return {"after": after, "first": first, "limit": first + 1, "most_bytes": most_bytes}
