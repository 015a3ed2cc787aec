"""A person's notes and conversations: those that were made under a key while it was theirs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from kith.core.caller import Caller, Permission
from kith.core.graph import Node, Unit
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entities.repository import records
from kith.notebooks.key_holders import former_keys
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.notes import Note
from kith.notebooks.models.readers import Reader, reach_of
from kith.notebooks.repository import agents, contacts, conversations, note_lists, notes, turns
from kith.privacy.blanking import Eraser
from kith.privacy.models import Left, LeftKind, LeftReason, exported
from kith.privacy.service.holdings import Holdings, Part
from kith.privacy.subjects import DataSubject

_INTERNAL = (
    "space",
    "gist",
    "due_at",
    "lease",
    "attempts",
    "vetoes",
    "forgotten_turns",
    "card_awaited",
    "noticed_turns",
)
_COPIES = ("conversation_id", "position", "agent", "audience", "contact_key")
_STAMPS = ("holders", "set_aside", "unconfirmed")


class NotebookHoldings(Holdings):
    def __init__(self, noted: list[Note], held: list[Conversation], doubtful: list[Note | Conversation]) -> None:
        self.notes = noted
        self.conversations = held
        self._doubtful = doubtful
        """What may be theirs, or somebody else's who had the same key."""

    @classmethod
    async def find(cls, runner: Runner, caller: Caller, subject: DataSubject, *, erasing: bool) -> Self:
        reader = Reader(caller.org, expired_too=True) if erasing else reach_of(caller)
        held = await cls.read(runner, reader, subject, erasing=erasing)
        learned = await note_lists.of_conversations(runner, reader, [each.id for each in held.conversations])
        every = [note for some in learned.values() for note in some]
        held.notes += [note for note in every if note.hearsay]  # Until it is confirmed, it is only what they said.
        held.going = [note.id for note in held.notes] + [each.id for each in held.conversations]
        held.linked = {Unit("Memory", note.id) for note in every}
        return held

    @classmethod
    async def read(cls, runner: Runner, reader: Reader, subject: DataSubject, *, erasing: bool) -> Self:
        """When `erasing`, what they shared only with people who were erased before is theirs too."""
        former = [key for record in subject.records for key in former_keys(record.id)]
        keys = list(await contacts.holdings(runner, reader.org, [*subject.contact_keys, *subject.shared_keys, *former]))
        noted = await note_lists.of_contacts(runner, reader, keys) if keys else []
        held = await conversations.of_contacts(runner, reader, keys, None) if keys else []
        keyed: list[Note | Conversation] = [*(note for note in noted if note.contact_key), *held]
        stamped = {record_id for each in keyed for record_id in each.holders or ()}
        known = await records.by_ids(runner, reader.org, stamped) if stamped else {}

        def is_own(thing: Note | Conversation) -> bool:
            whose = {known[each].entity_id if each in known else None for each in thing.holders or ()}
            if not whose:
                return thing.contact_key in subject.contact_keys
            if subject.entity is None:  # What is known to be one person's is not the household's.
                return len(whose) > 1 or None in whose
            return (whose - {None} if erasing else whose) == {subject.entity.id}

        own = {each.id for each in keyed if is_own(each)}
        held = [each for each in held if each.id in own]
        doubtful = [each for each in keyed if each.id not in own]
        # A working note that names only its session is theirs if nobody else's conversation has that key.
        sessions = {(each.agent, each.session_key) for each in held}
        loose = [n for n in noted if not (n.contact_key or n.conversation_id) and (n.agent, n.session_key) in sessions]
        shared = await conversations.shared_sessions(runner, reader.org, {n.session_key or "" for n in loose}, own)
        doubtful += [note for note in loose if (note.agent, note.session_key) in shared]
        own.update(note.id for note in loose if (note.agent, note.session_key) not in shared)
        return cls(
            [n for n in noted if n.id in own or (n.conversation_id in own and not n.contact_key)], held, doubtful
        )

    def is_about(self, node: Node) -> bool:
        return node.unit in self.linked

    async def receipt(self, runner: Runner, caller: Caller) -> Part:
        # An erasure is the one thing in which a bound key reaches other agents' notebooks.
        counted = await _readable(runner, replace(reach_of(caller), reach=None), self.going)
        noted = [note.contact_key for note in self.notes if note.id in counted]
        held = [each.contact_key for each in self.conversations if each.id in counted]
        shown = await _readable(runner, reach_of(caller), [each.id for each in self._doubtful])
        left = [
            Left(LeftKind.NOTE if isinstance(each, Note) else LeftKind.CONVERSATION, each.id, LeftReason.SHARED_KEY)
            for each in self._doubtful
            if each.id in shown
        ]
        counts = {
            "notes_deleted": len(noted),
            "conversations_deleted": len(held),
            "contacts_deleted": len({*noted, *held} - {None}),
            "notes_left": sum(each.kind is LeftKind.NOTE for each in left),
            "conversations_left": sum(each.kind is LeftKind.CONVERSATION for each in left),
        }
        return Part(counts, counted, left)

    async def readable(self, runner: Runner, caller: Caller, things: Mapping[LeftKind, Sequence[str]]) -> Iterable[str]:
        ids = things[LeftKind.LINE] if caller.may(Permission.READ) else ()
        lines = await agents.lines_by_ids(runner, caller.org, caller.bound_agent, ids) if ids else {}
        ids = [*things[LeftKind.NOTE], *things[LeftKind.CONVERSATION]]
        return [*lines, *await _readable(runner, reach_of(caller), ids)]

    async def export(self, runner: Runner, caller: Caller) -> Mapping[str, list[Any]]:
        def plain(thing: object) -> dict[str, Any]:
            return exported(thing, *_INTERNAL, *_STAMPS)

        held = self.conversations
        said = await turns.of_conversations(runner, reach_of(caller), [each.id for each in held])
        return {
            "conversations": [
                plain(each) | {"turns": [exported(turn, *_COPIES) for turn in said[each.id]]} for each in held
            ],
            "notes": list(map(plain, self.notes)),
        }

    async def erase(self, transaction: Transaction) -> None:
        await notes.delete(transaction, self.notes)
        await conversations.delete(transaction, self.conversations)

    async def blank(self, transaction: Transaction, eraser: Eraser, queries: Collection[str]) -> None:
        found = await conversations.reread_words(transaction, queries)
        changed = [replace(e, words=eraser.blank(e.words, theirs=True)) for e in found if eraser.identifies(e.words)]
        await conversations.rewrite_rereads(transaction, changed)


async def _readable(runner: Runner, reader: Reader, ids: Collection[str]) -> set[str]:
    """The notes and conversations among these that the reader may read."""
    if not ids:
        return set()
    return {*await note_lists.by_ids(runner, reader, ids), *await conversations.by_ids(runner, reader, ids)}
