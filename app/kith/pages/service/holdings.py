"""A person's pages, and the revisions from while a page was theirs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from kith.core.caller import Caller, Permission
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.pages import repository
from kith.privacy.models import LeftKind, exported
from kith.privacy.service.holdings import Holdings, Part
from kith.privacy.subjects import DataSubject


class PageHoldings(Holdings):
    def __init__(self, found: Sequence[tuple[str, str | None]]) -> None:
        self._pages = [page_id for page_id, revision_id in found if revision_id is None]
        self._revisions = {revision_id: page_id for page_id, revision_id in found if revision_id}
        self.going = {*self._pages, *self._revisions}

    @classmethod
    async def find(cls, runner: Runner, caller: Caller, subject: DataSubject, *, erasing: bool) -> Self:
        return cls(await repository.of_person(runner, caller.org, subject.user_ids, subject.ids))

    async def receipt(self, runner: Runner, caller: Caller) -> Part:
        earlier = sum(page_id not in self.going for page_id in self._revisions.values())
        return Part({"pages_deleted": len(self._pages), "revisions_deleted": earlier}, self.going)

    async def readable(self, runner: Runner, caller: Caller, things: Mapping[LeftKind, Sequence[str]]) -> Iterable[str]:
        return things[LeftKind.PAGE] if caller.may(Permission.READ) else ()

    async def export(self, runner: Runner, caller: Caller) -> Mapping[str, list[Any]]:
        every = await repository.revisions(runner, caller.org, set(self._revisions.values()))
        revisions = {
            page_id: [exported(each, "revision_id") for each in some if each.revision_id in self._revisions]
            for page_id, some in every.items()
        }
        stored = await repository.by_ids(runner, caller.org, self._pages)
        pages = [exported(page, "spelling") | {"revisions": revisions.pop(page.id, [])} for page in stored.values()]
        return {"pages": pages, "earlier_wordings": [each for some in revisions.values() for each in some]}

    async def erase(self, transaction: Transaction) -> None:
        await repository.delete(transaction, self._pages)
        if staying := set(self._revisions.values()).difference(self._pages):
            await repository.purge_revisions(transaction, staying, self._revisions)
