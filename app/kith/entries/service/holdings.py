"""A person's entries, and the earlier wordings from while an entry was about them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from kith.core.caller import Caller, Permission
from kith.core.changes import Action, Subject
from kith.core.graph import Node, Unit
from kith.core.pagination import Window
from kith.db import graph_stream
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entries.drafts import without_words
from kith.entries.links import LinkHistory, wording_ends
from kith.entries.models import Entry
from kith.entries.repository import links, lists, storage
from kith.privacy.models import Left, LeftKind, LeftReason, exported
from kith.privacy.service.holdings import Holdings, Part
from kith.privacy.subjects import DataSubject

_WORDS = ("title", "summary", "content", "metadata")
_EVERY_REVISION = Window(2**31)


class EntryHoldings(Holdings):
    def __init__(self, subject: DataSubject, histories: Mapping[str, LinkHistory]) -> None:
        self._subject = subject
        self._histories = histories
        self._own = [entry_id for entry_id, history in histories.items() if history.alone()]
        self._shared = [entry_id for entry_id, history in histories.items() if history.about() and not history.alone()]
        self._revisions: set[str] = set()
        """The earlier wordings from while an entry was about them."""
        self._own_revisions: dict[str, str] = {}
        """Those from while it was about them alone, each with its entry's id."""

    @classmethod
    async def find(cls, runner: Runner, caller: Caller, subject: DataSubject, *, erasing: bool) -> Self:
        entity_id = subject.entity_id or ""
        linked = await links.of_entity(runner, caller.org, entity_id) if entity_id else {}
        held = cls(subject, {entry_id: LinkHistory(entity_id, each) for entry_id, each in linked.items()})
        held.linked = [Unit("Memory", i) for i, history in held._histories.items() if not (erasing and history.alone())]
        for (_, entry_id), nodes in (await graph_stream.with_parts(runner, caller.org, held.linked)).items():
            entry, *revisions = (node.properties for node in nodes.values())
            history, contents = held._histories[entry_id], wording_ends(entry, revisions, ["content"])
            has_content = {each["revision_id"] for each in revisions if each.get("content")}
            for revision_id, end in wording_ends(entry, revisions, _WORDS).items():
                # One whose content alone outlived the link holds words of both, and is shown to neither.
                if history.about(end) and (revision_id not in has_content or history.about(contents[revision_id])):
                    held._revisions.add(revision_id)
                if history.alone(end):
                    held._own_revisions[revision_id] = entry_id
        held.going = {*held._own, *held._own_revisions}
        return held

    def is_about(self, node: Node) -> bool:
        history = self._histories.get(node.unit.key)
        return history is not None and history.about(node.properties.get("until"))

    async def receipt(self, runner: Runner, caller: Caller) -> Part:
        counts = {
            "entries_deleted": len(self._own),
            "revisions_deleted": len(self._own_revisions),
            "entries_left": len(self._shared),
        }
        left = [Left(LeftKind.ENTRY, each, LeftReason.SHARED_ENTRY) for each in self._shared]
        left += [Left(LeftKind.ENTITY, each, LeftReason.WRITTEN_TOGETHER) for each in self._together()]
        return Part(counts, self.going, left)

    async def readable(self, runner: Runner, caller: Caller, things: Mapping[LeftKind, Sequence[str]]) -> Iterable[str]:
        return things[LeftKind.ENTRY] if caller.may(Permission.READ) else ()

    async def export(self, runner: Runner, caller: Caller) -> Mapping[str, list[Any]]:
        every = await lists.revisions(runner, caller.org, self._histories, _EVERY_REVISION)
        revisions = {i: [_entry(r.entry) for r in some.nodes if r.id in self._revisions] for i, some in every.items()}
        shared, stored = set(self._shared), await storage.by_ids(runner, caller.org, sorted(self._own + self._shared))
        entries = [_entry(each) | {"shared": i in shared, "revisions": revisions.pop(i)} for i, each in stored.items()]
        return {"entries": entries, "earlier_wordings": [each for some in revisions.values() for each in some]}

    async def erase(self, transaction: Transaction) -> None:
        if (entity_id := self._subject.entity_id) is None:
            return
        for entry in (await storage.by_ids(transaction, transaction.org, set(self._own_revisions.values()))).values():
            await storage.purge_revisions(transaction, without_words(entry), list(self._own_revisions))
        await links.delete_entries(transaction, self._own, [*self._subject.ids, *self._together()])
        await links.drop(transaction, entity_id)
        transaction.record(Subject.ENTRY, Action.UPDATED, (unit.key for unit in self.linked), self._subject.ids)

    def _together(self) -> list[str]:
        """The other entities of the entries that were written with both a user id and fields."""
        named = {link.entity_id: None for each in self._own for link in self._histories[each].links_at(None)}
        return [each for each in named if each != self._subject.entity_id]


def _entry(entry: Entry) -> dict[str, Any]:
    plain = exported(entry, "redacted", "position", "user_key", "about_erased", "revision_id")
    return plain | {"metadata": entry.metadata and json.loads(entry.metadata)}
