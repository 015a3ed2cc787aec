"""The relations that a person has or had."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from kith.core.caller import Caller, Permission
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.privacy.models import LeftKind, exported
from kith.privacy.service.holdings import Holdings, Part
from kith.privacy.subjects import DataSubject
from kith.relations.models import Origin, Relation, Sight
from kith.relations.repository import relations
from kith.relations.service.mentions import mentioning


class RelationHoldings(Holdings):
    def __init__(self, found: Sequence[Relation]) -> None:
        self.going = {each.id for each in found}

    @classmethod
    async def find(cls, runner: Runner, caller: Caller, subject: DataSubject, *, erasing: bool) -> Self:
        held = cls(await relations.touching(runner, caller.org, subject.ids))
        if erasing and subject.entity_id and caller.may(Permission.RECORDS):
            held.mentioning = (await mentioning(runner, caller.organization, subject.entity_id, None)).values()
        return held

    async def receipt(self, runner: Runner, caller: Caller) -> Part:
        shown = await relations.by_ids(runner, Sight.of(caller), self.going)
        # Those from text appear in the background, which must not spoil a dry run.
        stable = [each.id for each in shown.values() if each.origin is not Origin.TEXT]
        return Part({"relations_deleted": len(shown)}, stable)

    async def readable(self, runner: Runner, caller: Caller, things: Mapping[LeftKind, Sequence[str]]) -> Iterable[str]:
        return await relations.by_ids(runner, Sight.of(caller), things[LeftKind.RELATION])

    async def export(self, runner: Runner, caller: Caller) -> Mapping[str, list[Any]]:
        """Nothing from a conversation, and no quotation: those words may be somebody else's."""
        shown = await relations.by_ids(runner, Sight.of(caller, conversations=False), sorted(self.going))
        return {"relations": [exported(each, "quotation", "subject_via", "object_via") for each in shown.values()]}

    async def erase(self, transaction: Transaction) -> None:
        await relations.delete(transaction, self.going)
