"""Recording what is said: starting a conversation, adding turns to it, or handing it over whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from kith.core.caller import Caller, Permission
from kith.core.changes import Action
from kith.core.concurrency.offload import compute
from kith.core.ids import new_id
from kith.core.redaction import Redacted
from kith.core.text.contacts import contact_key
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, once_each, repeated
from kith.db.writer import Transaction
from kith.ml.noticing import LineSubject, Speaker
from kith.notebooks.models.agents import PLATFORM_AGENTS, STARTER_LINES, Agent, Line, NotebookBounds
from kith.notebooks.models.conversations import (
    AddConversationInput,
    Conversation,
    NoticingState,
    Outcome,
    StartConversationInput,
)
from kith.notebooks.models.readers import Reader, held_audience, notebook_of, reach_of, require_notebooks, sight_of
from kith.notebooks.models.turns import (
    MOST_CHARACTERS,
    MOST_TURNS,
    StoredTurn,
    TurnInput,
    check_size,
    continue_turns,
    placed,
    redact_turns,
)
from kith.notebooks.repository import agents, conversations, sessions, turns
from kith.notebooks.service.conversations.turns import Embedded
from kith.notebooks.service.jobs import Jobs
from kith.notebooks.sessions import Saying, Session, goes_on, said_again, unseen
from kith.search.service.backend import SearchBackend, SearchService

_FEW_TURNS = 2
"""So few are embedded without first asking which of them are new."""
_STOCK_BYTES = 10
"""A shorter answer may well be given again, and get the same reply."""
_CONTINUED_FOR = timedelta(days=1)
"""Where transcripts expire. They do so from their conversation's end, which must therefore come."""


@dataclass(frozen=True, eq=False)
class _Said:
    turn: TurnInput
    redacted: Redacted
    digest: str


@dataclass(frozen=True)
class _Start:
    caller: Caller
    wanted: StartConversationInput
    agent: str
    key: str | None
    audience: str
    session: Session | None
    whole: bool
    said: Sequence[_Said] = ()
    embedded: Embedded = field(default_factory=Embedded)

    @property
    def searchable(self) -> bool:
        return self.whole if self.wanted.searchable is None else self.wanted.searchable

    def new(self, opening: sessions.Opening) -> list[_Said]:
        answers = (each.turn.text for each in self.said if each.turn.speaker is Speaker.CONTACT)
        stock = len(self.said) <= 2 and all(len(text.encode()) < _STOCK_BYTES for text in answers)
        return [self.said[at] for at in unseen(opening.digests, [each.digest for each in self.said], stock=stock)]


class Recording(SearchService):
    def __init__(self, backend: SearchBackend, bounds: NotebookBounds, idle: timedelta, jobs: Jobs) -> None:
        super().__init__(backend)
        self._bounds = bounds
        self._idle = idle
        self._jobs = jobs

    async def start(self, caller: Caller, wanted: StartConversationInput) -> Conversation:
        return await self._begin(_start(caller, wanted, whole=False))

    async def add_whole(self, caller: Caller, wanted: AddConversationInput) -> Conversation:
        """Start or continue a conversation, fill it and end it. An agent that has never had lines is given some."""
        start = _start(caller, wanted, whole=True)
        start = replace(start, said=await _redacted(wanted.turns, start.session))
        if start.searchable:
            new = start.said
            if start.session and len(new) > _FEW_TURNS:
                new = start.new(await self._opening(self._database, start))
            await start.embedded.fill(self._indexer, (each.redacted.text for each in new))
        conversation = await self._begin(start)
        self._jobs.expect_work()
        return conversation

    async def add_turns(self, caller: Caller, conversation_id: str, added: Sequence[TurnInput]) -> Conversation:
        require_notebooks(caller, Permission.WRITE)
        self._limits.check_batch(len(added), "turns")
        known = await conversations.existing(self._database, reach_of(caller), conversation_id)
        said, embedded = await _redacted(added, known.session(caller.organization)), Embedded()
        if known.searchable:
            await embedded.fill(self._indexer, (each.redacted.text for each in said))

        async def work(transaction: Transaction) -> Conversation:
            conversation = await conversations.existing(transaction, reach_of(caller), conversation_id)
            if await repeated(transaction, idempotency_id(caller, "turns", conversation_id, *added)):
                return conversation
            held, last = conversation.still_open(), ""
            if held.turn_count:
                [before] = await turns.stretches(transaction, Reader(caller.org), [(held.id, held.turn_count - 1, 1)])
                last = before[0].text
            held, stored = await self._grown(held, last, said, (held.occurred_at, held.time_zone), transaction.now)
            held = replace(held, due_at=transaction.now + self._idle)
            await conversations.update(transaction, [held])
            await self._store(transaction, held.session(caller.organization), stored, said, embedded)
            return held

        changed = await self._writer.write(caller.org, work)
        return changed if caller.may(Permission.READ) else replace(changed, contact_key=None)

    async def _begin(self, start: _Start) -> Conversation:
        return (await self._writer.write_rows(start.caller.org, self._begin_once, [start], optimistic=True))[0]

    async def _begin_once(self, transaction: Transaction, starts: Sequence[_Start]) -> list[Conversation]:
        async def begin(_: Transaction, fresh: Sequence[_Start]) -> list[Conversation]:
            return [await self._open(transaction, start) for start in fresh]

        rows = [(idempotency_id(each.caller, "conversation", each.wanted), each) for each in starts]
        done = await once_each(transaction, rows, begin, str, lambda c: "" if c.reason == Outcome.RESENT else c.id)
        return [
            await self._retried(transaction, start, each) if isinstance(each, str) else each
            for each, start in zip(done, starts, strict=True)
        ]

    async def _retried(self, transaction: Transaction, start: _Start, stored_id: str) -> Conversation:
        if stored_id:
            return await conversations.existing(transaction, reach_of(start.caller), stored_id)
        return _unstored(self._fresh(start, await self._opening(transaction, start), transaction.now))

    async def _opening(self, runner: Runner, start: _Start) -> sessions.Opening:
        session = start.session if start.whole else None
        return await sessions.opening(runner, reach_of(start.caller), start.agent, start.key, session)

    async def _open(self, transaction: Transaction, start: _Start) -> Conversation:
        opening, moment = await self._opening(transaction, start), transaction.now
        if (
            start.whole
            and start.session
            and not opening.digests
            and await _adopt(transaction, start.caller, start.session)
        ):
            opening = await self._opening(transaction, start)
        agent, latest = opening.agent or Agent(start.agent), opening.latest
        fresh = self._fresh(start, opening, moment)
        when, new = (fresh.occurred_at, fresh.time_zone), await _new(transaction, start, opening, fresh)
        if latest and not new and latest.contact_key == start.key:
            return latest
        if start.said and not new:
            return _unstored(fresh)
        before = latest if latest and _continues(start, latest, fresh, new) else None
        held = before.reopened() if before else fresh
        held, stored = await self._grown(held, opening.last_words or "", new, when, moment)
        held = held.ended(moment) if start.whole else held
        if before:
            await conversations.update(transaction, [held])
        else:
            await conversations.create(transaction, sight_of(start.caller), held, self._bounds.reread)
        await self._store(
            transaction, start.session, stored, new, start.embedded, only_new=0 < len(new) == len(start.said)
        )
        if start.whole and not agent.had_lines and agent.name not in PLATFORM_AGENTS:
            texts = STARTER_LINES[: self._bounds.lines]
            lines = [Line(new_id("line"), agent.name, text, LineSubject.PERSON, moment) for text in texts]
            await agents.save_lines(transaction, Action.CREATED, lines)
        return held

    def _fresh(self, start: _Start, opening: sessions.Opening, moment: datetime) -> Conversation:
        wanted, enabled = start.wanted, (opening.agent or Agent(start.agent)).memory_enabled
        when = placed(wanted.occurred_at, wanted.time_zone, start.caller.organization.time_zone)
        conversation_id = new_id("con")
        return Conversation(
            id=conversation_id,
            agent=start.agent,
            session_key=wanted.session_key or conversation_id,
            audience=opening.latest.audience if opening.latest and wanted.audience is None else start.audience,
            contact_key=start.key,
            identified=start.key is not None and not opening.shared,
            searchable=start.searchable and enabled,
            occurred_at=when[0],
            time_zone=when[1],
            noticing=NoticingState.PENDING if enabled else NoticingState.OFF,
            reason=None if enabled else Outcome.MEMORY_OFF,
            started_at=moment,
            due_at=moment + self._idle,
        )

    async def _grown(
        self,
        held: Conversation,
        last: str,
        said: Sequence[_Said],
        when: tuple[datetime | None, str | None],
        moment: datetime,
    ) -> tuple[Conversation, list[StoredTurn]]:
        """The conversation with these turns after its `last` words, and the turns as they are stored."""
        characters = sum(len(each.turn.text) for each in said)
        check_size(held.turn_count + len(said), held.characters + characters)
        redacted, awaited = await compute(
            characters, lambda: continue_turns([each.redacted for each in said], last, held.card_awaited)
        )
        stored = []
        for position, (each, kept) in enumerate(zip(said, redacted, strict=True), held.turn_count):
            given = each.turn.occurred_at
            own = placed(given, None, when[1]) if given else when
            stored.append(
                held.filed(StoredTurn(held.id, position, each.turn.speaker, kept.text, kept.count, moment, *own))
            )
        grown = replace(
            held,
            turn_count=held.turn_count + len(said),
            characters=held.characters + characters,
            card_awaited=awaited,
            redactions=held.redactions + sum(each.count for each in redacted),
        )
        return grown, stored

    async def _store(
        self,
        transaction: Transaction,
        session: Session | None,
        stored: Sequence[StoredTurn],
        said: Sequence[_Said],
        embedded: Embedded,
        *,
        only_new: bool = False,
    ) -> None:
        # Nothing is left to embed here, unless the turn before these has changed how they are redacted.
        await embedded.fill(self._indexer, (turn.text for turn in stored if turn.searchable))
        await turns.add(transaction, stored, embedded)
        if session and stored:
            digests = [each.digest for each in said]
            await sessions.extend(transaction, session, stored[0].conversation_id, digests, only_new=only_new)


def _start(caller: Caller, wanted: StartConversationInput, *, whole: bool) -> _Start:
    require_notebooks(caller, Permission.WRITE)
    agent, audience = notebook_of(caller, wanted.agent), held_audience(caller, wanted.audience)
    key = wanted.contact_key and contact_key(wanted.contact_key, caller.organization.region)
    secret = caller.organization.session_secret
    session = Session(secret, agent, key, wanted.session_key) if key and wanted.session_key else None
    return _Start(caller, wanted, agent, key, audience, session, whole)


async def _adopt(transaction: Transaction, caller: Caller, session: Session) -> bool:
    """Whether the session's key is a conversation's default one, which is its id. If so, it starts with that."""
    named = [session.session_key] if session.session_key.startswith("con_") else []
    found = await conversations.by_ids(transaction, Reader(caller.org), named) if named else {}
    own = [each for each in found.values() if each.session(caller.organization, unnamed_too=True) == session]
    await sessions.catch_up(transaction, caller.organization, own, unnamed_too=True)
    return bool(own)


async def _new(
    transaction: Transaction, start: _Start, opening: sessions.Opening, fresh: Conversation
) -> Sequence[_Said]:
    """The turns to store. One exchange that looks resent may have been said again."""
    new, digests = start.new(opening), [each.digest for each in start.said]
    kept = set(new)
    known = [each for each in start.said if each not in kept]
    increments = opening.increments and opening.digests != "".join(digests)
    if not known or sum(each.turn.speaker is Speaker.CONTACT for each in known) > 1:
        return new
    sent = [
        Saying(each.redacted.text, placed(each.turn.occurred_at, None, fresh.time_zone)[0] or fresh.occurred_at)
        for each in known
    ]
    if not (increments or any(each.occurred_at for each in sent)) or goes_on(opening.digests, digests):
        return new
    again = said_again(sent, await sessions.sayings(transaction, fresh, sent), increments=increments)
    return start.said if again else new


def _unstored(fresh: Conversation) -> Conversation:
    """The answer to a resend whose conversation is gone. Storing one would bring back an erased contact key."""
    return replace(fresh, noticing=NoticingState.DONE, reason=Outcome.RESENT).ended(fresh.started_at)


def _continues(start: _Start, latest: Conversation, fresh: Conversation, new: Sequence[_Said]) -> bool:
    """A conversation keeps the settings that it started with, so turns that need others go into the next."""

    def settings(each: Conversation) -> tuple[object, ...]:
        off = each.noticing is NoticingState.OFF
        return each.contact_key, each.identified, each.set_aside, each.audience, each.searchable, off

    overdue = start.caller.organization.transcript_days and fresh.started_at - latest.started_at > _CONTINUED_FOR
    return (
        settings(latest) == settings(fresh)
        and not (latest.transcript_expired or overdue)
        and latest.turn_count + len(new) <= MOST_TURNS
        and latest.characters + sum(len(each.turn.text) for each in new) <= MOST_CHARACTERS
    )


async def _redacted(given: Sequence[TurnInput], session: Session | None) -> list[_Said]:
    check_size(len(given), characters := sum(len(turn.text) for turn in given))

    def redacted() -> list[_Said]:
        done = redact_turns(given)
        if session is None:
            return [_Said(turn, each, "") for turn, each in zip(given, done, strict=True)]
        whole = zip(given, continue_turns(done, "", 0)[0], strict=True)
        digests = session.digests((turn.speaker, each.text) for turn, each in whole)
        return list(map(_Said, given, done, digests))

    return await compute(characters, redacted)
