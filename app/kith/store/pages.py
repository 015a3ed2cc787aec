"""Reading and writing pages."""

from collections.abc import AsyncIterator, Collection, Sequence

from kith.domain.changes import Action, Subject
from kith.domain.pages import Folder, Page
from kith.store import scrubs
from kith.store.database import Runner
from kith.store.statements import Command, Statement, properties
from kith.store.writer import Transaction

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


async def save(transaction: Transaction, created: Sequence[Page], replaced: Sequence[Page] = ()) -> None:
    transaction.record(Subject.PAGE, Action.CREATED, (page.id for page in created))
    transaction.record(Subject.PAGE, Action.UPDATED, (page.id for page in replaced))
    if saved := [*created, *replaced]:
        rows, authors = [properties(page) for page in saved], list({page.updated_by for page in saved})
        await _SAVE.run(transaction, org=transaction.org, rows=rows, authors=authors, now=transaction.now)
    if replaced:
        await scrubs.mark_due(transaction)


async def delete(transaction: Transaction, page_id: str) -> None:
    transaction.record(Subject.PAGE, Action.DELETED, [page_id])
    await _DELETE.run(transaction, org=transaction.org, id=page_id)
    await scrubs.mark_due(transaction)


def _under(top: str | None, after: str = "") -> dict[str, str]:
    """The range of names of the folders under one, beyond `after`. `0` is the character that follows `/`."""
    return {} if top is None else {"least": max(f"{top}/", f"{after}\0"), "beyond": f"{top}0"}


def _stretch(after: str, first: int, most_bytes: int) -> dict[str, object]:
    return {"after": after, "first": first, "limit": first + 1, "most_bytes": most_bytes}
