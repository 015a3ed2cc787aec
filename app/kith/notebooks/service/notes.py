"""Adding and correcting notes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Conflict, Invalid, LimitExceeded, existing
from kith.core.inputs import alone, item
from kith.core.limits import check_batch_text
from kith.core.redaction import redact
from kith.core.text.contacts import contact_key
from kith.core.time import now
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, once_each, repeated
from kith.db.writer import Transaction
from kith.notebooks.models.agents import Agent, NotebookBounds
from kith.notebooks.models.conversations import Conversation, NoticingState
from kith.notebooks.models.notes import AddNoteInput, CorrectNoteInput, Note, NoteScope, new_note
from kith.notebooks.models.readers import EVERYONE, Reader, notebook_of, reach_of, require_notebooks
from kith.notebooks.repository import agents, conversations, note_lists, notes
from kith.notebooks.service.anonymity import anonymous
from kith.notebooks.service.conversations.turns import withdraw_sources
from kith.search.models import Passage
from kith.search.service.backend import SearchBackend, SearchService

_BUSINESS = NoteScope.AGENT_GLOBAL


@dataclass(frozen=True, slots=True)
class _Prepared:
    reader: Reader
    note: Note
    passages: Sequence[Passage]
    request_id: str | None


class Notes(SearchService):
    def __init__(self, backend: SearchBackend, bounds: NotebookBounds) -> None:
        super().__init__(backend)
        self._bounds = bounds

    async def add(self, caller: Caller, given: AddNoteInput) -> Note:
        with alone():
            return (await self.add_many(caller, [given]))[0]

    async def add_many(self, caller: Caller, batch: Sequence[AddNoteInput]) -> Sequence[Note]:
        require_notebooks(caller, Permission.WRITE)
        self._limits.check_batch(len(batch), "inputs")
        check_batch_text((each.content for each in batch), "inputs")
        database, reader = self._database, reach_of(caller)
        sources = await conversations.by_ids(
            database, reader, {each.conversation_id for each in batch if each.conversation_id}
        )
        size = sum(len(each.content) for each in batch)
        contents = await compute(size, lambda: [redact(each.content).text for each in batch])
        for held in sources.values():
            places = [n for n, each in enumerate(batch) if (each.conversation_id, each.scope) == (held.id, _BUSINESS)]
            cleaned = await anonymous(database, caller.org, held, [contents[place] for place in places])
            for place, content in zip(places, cleaned, strict=True):
                contents[place] = content
        drafts = []
        for index, (given, content) in enumerate(zip(batch, contents, strict=True)):
            with item(index):
                source = _source(given.conversation_id, sources)
                drafts.append(await compute(len(content), partial(_drafted, caller, given, source, content)))
        made = await self._indexer.split_passages([note.content for note in drafts])
        prepared = [
            _Prepared(reader, note, passages, idempotency_id(caller, "note", index, given))
            for index, (note, passages, given) in enumerate(zip(drafts, made, batch, strict=True))
        ]
        return await self._writer.write_rows(caller.org, _store_once, prepared)

    async def correct(self, caller: Caller, wanted: CorrectNoteInput) -> Note:
        require_notebooks(caller, Permission.MANAGE)
        given = wanted.content
        content = given and (await compute(len(given), lambda: redact(given))).text
        reworded = (await self._indexer.split_passages([content]))[0] if content else None

        async def work(transaction: Transaction) -> Note:
            note = await existing_note(transaction, reach_of(caller), wanted.id)
            if await repeated(transaction, idempotency_id(caller, "correct_note", wanted)):
                return note
            if wanted.remember_always and not note.remember_always:
                await self._check_room(transaction, note)
            if content and note.scope is NoteScope.PER_SESSION:
                raise Invalid("A working note cannot be corrected. Delete it, or add another.", field="id")
            after = note
            if content and content.split() != note.content.split():
                await notes.veto(transaction, note)
                await withdraw_sources(transaction, [note])
                after = replace(note.saying(content).confirmed(), turn_ids=[])
            if wanted.remember_always is not None:
                after = replace(after, remember_always=wanted.remember_always)
            if after != note:
                await notes.update(transaction, [after], reworded if after.content != note.content else None)
                await audit.record(transaction, caller, "correct_note", note.id)
            return after

        return _shown(caller, await self._writer.write(caller.org, work))

    async def confirm(self, caller: Caller, note_id: str) -> Note:
        """Vouch for a business note that was noticed, which opens it to every audience and every caller."""
        require_notebooks(caller, Permission.MANAGE)

        async def work(transaction: Transaction) -> Note:
            note = (await existing_note(transaction, reach_of(caller), note_id)).confirmed()
            if not await repeated(transaction, idempotency_id(caller, "confirm_note", note_id)):
                await notes.update(transaction, [note])
                await audit.record(transaction, caller, "confirm_note", note.id)
            return note

        return _shown(caller, await self._writer.write(caller.org, work))

    async def _check_room(self, transaction: Transaction, note: Note) -> None:
        if note.scope is not NoteScope.AGENT_GLOBAL:
            raise Invalid("Only a business note can be remembered always.", field="remember_always")
        most = self._bounds.remember_always
        if await note_lists.remembered_always(transaction, Reader(transaction.org), note.space) >= most:
            message = f"An agent can remember at most {most} notes always. Unmark one first."
            raise LimitExceeded(message, bound="rememberAlways", limit=most, field="remember_always")


async def existing_note(runner: Runner, reader: Reader, note_id: str) -> Note:
    found = await note_lists.by_ids(runner, reader, [note_id])
    return existing(found.get(note_id), "note")


def _shown(caller: Caller, note: Note) -> Note:
    if caller.may(Permission.READ):
        return note
    return replace(note, content="", contact_key=None, session_key=None, line_text=None, other_line_texts=None)


def _source(conversation_id: str | None, found: dict[str, Conversation]) -> Conversation | None:
    return None if conversation_id is None else existing(found.get(conversation_id), "conversation", "conversation_id")


def _drafted(caller: Caller, given: AddNoteInput, source: Conversation | None, content: str) -> Note:
    agent = notebook_of(caller, given.agent or (source.agent if source else None))
    if source and source.agent != agent:
        raise Invalid("This conversation is another agent's.", field="conversation_id")
    if given.expires_at and given.expires_at <= now():
        raise Invalid("A note's expiry must be in the future.", field="expires_at")
    if given.scope is NoteScope.PER_CONTACT:
        key = _person(caller, given, source)
    elif given.scope is NoteScope.PER_SESSION:
        key = _session(given, source)
    elif given.contact_key is not None:
        raise Invalid("Everyone can read a business note, so it cannot be about a contact.", field="contact_key")
    else:
        key = None
    note = new_note(caller.org, agent, given.scope, key, EVERYONE, content, now())
    time_zone = source.time_zone if source else caller.organization.time_zone
    return replace(note, conversation_id=given.conversation_id, expires_at=given.expires_at, time_zone=time_zone)


def _person(caller: Caller, given: AddNoteInput, source: Conversation | None) -> str:
    own = source.contact_key if source and source.identified else None
    key = contact_key(given.contact_key, caller.organization.region) if given.contact_key else own
    if key is None:
        message = "A note about a person needs their own contact key, or a conversation whose caller is identified."
        raise Invalid(message, field="contact_key")
    if own not in (None, key):
        raise Invalid("This conversation is with somebody else.", field="contact_key")
    return key


def _session(given: AddNoteInput, source: Conversation | None) -> str:
    key = given.session_key or (source.session_key if source else None)
    if key is None:
        raise Invalid("A working note needs a session key, or a conversation.", field="session_key")
    if source and source.session_key != key:
        raise Invalid("This conversation has another session key.", field="session_key")
    return key


async def _store_once(transaction: Transaction, batch: Sequence[_Prepared]) -> list[Note]:
    done = await once_each(transaction, [(each.request_id, each) for each in batch], _store, str, lambda note: note.id)
    return [
        await existing_note(transaction, each.reader, note) if isinstance(note, str) else note
        for note, each in zip(done, batch, strict=True)
    ]


async def _store(transaction: Transaction, batch: Sequence[_Prepared]) -> list[Note]:
    """A note takes its conversation's audience and caller as they are under the lock."""
    switches = await agents.by_names(transaction, transaction.org, {each.note.agent for each in batch})
    named, latest = {}, {}
    for reader in {each.reader for each in batch}:
        own = [each.note for each in batch if each.reader == reader]
        named[reader] = await conversations.by_ids(
            transaction, reader, {n.conversation_id for n in own if n.conversation_id}
        )
        # A working note that names only its session was still learned in that session's conversation.
        sessions = {(n.agent, n.session_key) for n in own if n.session_key and not n.conversation_id}
        latest[reader] = {
            (c.agent, c.session_key): c for c in await conversations.of_sessions(transaction, reader, sessions)
        }
    written = []
    for index, each in enumerate(batch):
        note = replace(each.note, created_at=transaction.now, learned_at=transaction.now)
        with item(index):
            source = _source(note.conversation_id, named[each.reader])
            source = source or latest[each.reader].get((note.agent, note.session_key or ""))
            if not switches.get(note.agent, Agent(note.agent)).memory_enabled:
                raise Conflict("This agent's memory is off. Turn it on to add notes.")
            if source and source.noticing is NoticingState.OFF:
                raise Conflict(
                    "This conversation started while the agent's memory was off, so nothing is noted from it."
                )
        if source:
            audience = EVERYONE if note.scope is NoteScope.AGENT_GLOBAL else source.audience
            note = replace(note, conversation_id=source.id, audience=audience)
            if note.scope is NoteScope.PER_CONTACT and source.identified and source.contact_key:
                note = note.under(transaction.org, source.contact_key)
                note = replace(note, holders=source.holders, set_aside=source.set_aside)
        written.append((note, each.passages))
    await notes.create(transaction, written)
    return [note for note, _ in written]
