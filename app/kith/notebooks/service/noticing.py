"""Turns a finished conversation into notes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from kith.core.concurrency.offload import compute
from kith.core.redaction import redact
from kith.core.time import now
from kith.core.vectors import Vector
from kith.db.writer import Transaction
from kith.ml.noticer import Noticer, requested
from kith.ml.noticing import LineSubject, Noticed, Turn, repeats
from kith.notebooks.models.conversations import Conversation, Outcome
from kith.notebooks.models.notes import Note, NoteScope, new_note
from kith.notebooks.models.readers import EVERYONE, Reader
from kith.notebooks.models.turns import StoredTurn
from kith.notebooks.repository import agents, note_lists, notes, turns
from kith.notebooks.service.anonymity import anonymous
from kith.search.models import Passage
from kith.search.service.backend import SearchBackend, SearchService

_MOST_SOURCES = 50


@dataclass(frozen=True, slots=True)
class NoticedNote:
    note: Note
    turn: StoredTurn
    passages: Sequence[Passage]

    @property
    def generation(self) -> int:
        return min(self.passages[0].vectors)

    @property
    def vector(self) -> Vector:
        return self.passages[0].vectors[self.generation]


@dataclass(frozen=True, slots=True)
class NoticedNotes:
    found: Sequence[NoticedNote]
    otherwise: Outcome
    """What to say if there are none."""


class Noticing(SearchService):
    def __init__(self, backend: SearchBackend, noticer: Noticer) -> None:
        super().__init__(backend)
        self._noticer = noticer

    async def read(self, org: str, conversation: Conversation) -> NoticedNotes:
        """The slow part, which holds no lock and changes nothing."""
        database, agent = self._database, conversation.agent
        every = (await agents.lines(database, org, [agent]))[agent]
        lines = {line.id: line for line in every if conversation.identified or line.about is LineSubject.BUSINESS}
        otherwise = Outcome.NO_ANSWER if len(lines) == len(every) else Outcome.UNIDENTIFIED
        if not conversation.turn_count:
            return NoticedNotes((), Outcome.NO_TURNS if every else Outcome.NO_LINES)
        # Of a conversation that was continued, the last turn that was noticed is only read as the question.
        first = max(conversation.noticed_turns - 1, 0)
        [said] = await turns.stretches(
            database, Reader(org), [(conversation.id, first, conversation.turn_count - first)]
        )
        heard = [Turn(turn.speaker, turn.text) for turn in said]
        noticed = await self._noticer.notice([line.cue() for line in lines.values()], heard) if lines else []
        if conversation.identified:
            noticed += await compute(conversation.characters, lambda: list(requested(heard)))
        noticed = [each for each in noticed if said[each.turn].position >= conversation.noticed_turns]
        general = {line.id for line in every if line.about is LineSubject.BUSINESS}
        noticed = _widened(sorted(noticed, key=lambda each: each.turn), general)

        business = [each.content for each in noticed if each.line_id in general]
        cleaned = dict(zip(business, await anonymous(database, org, conversation, business), strict=True))
        drafts = []
        for each in noticed:
            personal = each.line_id not in general
            scope = NoteScope.PER_CONTACT if personal else NoteScope.AGENT_GLOBAL
            content = redact(each.content if personal else cleaned[each.content]).text
            note = new_note(org, agent, scope, conversation.contact_key, EVERYONE, content, now())
            note = note.answering({each.line_id: lines[each.line_id].text} if each.line_id else {})
            drafts.append(replace(note, conversation_id=conversation.id, hearsay=each.hearsay))
        made = await self._indexer.split_passages([note.content for note in drafts])
        return NoticedNotes(
            [NoticedNote(note, said[each.turn], p) for note, each, p in zip(drafts, noticed, made, strict=True)],
            otherwise if every else Outcome.NO_LINES,
        )

    async def write(
        self, transaction: Transaction, conversation: Conversation, findings: NoticedNotes
    ) -> Outcome | None:
        """Store what is still wanted, now that the conversation has been read again under the lock.

        Returns why nothing was noted, if nothing was.
        """
        lines = (await agents.lines(transaction, transaction.org, [conversation.agent]))[conversation.agent]
        followed = [each for each in findings.found if each.note.line_id in {None, *(line.id for line in lines)}]
        places = [(conversation.id, each.turn.position, 1) for each in followed]
        sources = await turns.stretches(transaction, Reader(transaction.org), places)
        wanted = [
            replace(each, note=_dated(each.note, conversation, turn, transaction))
            for each, [turn] in zip(followed, sources, strict=True)
            if conversation.allows(each.note, turn.position) and not turn.withdrawn
        ]
        generation = wanted[0].generation if wanted else 0
        known = await note_lists.alike(
            transaction, Reader(transaction.org), generation, [(each.note, each.vector) for each in wanted]
        )
        scale = self._embedders.current.embedder.calibration.passages
        fresh: list[NoticedNote] = []
        again: dict[str, Note] = {}
        for each in wanted:
            if same := next(
                (old for i, old, near in known if i == each.note.id and _same_fact(each.note, old, scale(near))), None
            ):
                # A fact that is said again is the latest once more, ahead of any that had changed it.
                again[same.id] = _joined(again.get(same.id, same), each.note)
                continue
            for other in fresh:
                if _same_fact(each.note, other.note, scale(float(each.vector @ other.vector))):
                    fresh = [kept for kept in fresh if kept is not other]
                    # It takes the later id, which orders the notes of turns that have one time.
                    each = replace(other, note=replace(_joined(other.note, each.note), id=each.note.id))
                    break
            fresh.append(each)
        await notes.create(transaction, [(each.note, each.passages) for each in fresh])
        await notes.update(transaction, list(again.values()))
        if fresh:
            return None
        return Outcome.KNOWN if wanted else Outcome.FORGOTTEN if followed else findings.otherwise


def _dated(note: Note, conversation: Conversation, turn: StoredTurn, transaction: Transaction) -> Note:
    """A fact dates from its turn, so one whose job was retried does not outrank what was said since."""
    if note.scope is NoteScope.PER_CONTACT:
        note = replace(note, holders=conversation.holders, set_aside=conversation.set_aside)
    return replace(
        note,
        audience=conversation.audience,
        unconfirmed=note.scope is NoteScope.AGENT_GLOBAL,
        created_at=transaction.now,
        learned_at=turn.occurred_at or turn.at,
        time_zone=turn.time_zone,
        turn_ids=[turn.id],
    )


def _widened(noticed: Sequence[Noticed], general: Collection[str]) -> list[Noticed]:
    """Where one line takes a clause and another its whole sentence, both take the sentence, and so make one note."""
    widened = []
    for _, turn in groupby(noticed, lambda each: each.turn):
        found = list(turn)
        for each in found:
            rivals = (other.content for other in found if (other.line_id in general) == (each.line_id in general))
            widened.append(replace(each, content=max((text for text in rivals if each.content in text), key=len)))
    return widened


def _joined(old: Note, new: Note) -> Note:
    """One note for a fact that is said twice, or that answers two lines."""
    said_in = list(dict.fromkeys([*(old.turn_ids or ()), *(new.turn_ids or ())]))[-_MOST_SOURCES:]
    return replace(old.answering(new.lines_answered), learned_at=max(old.learned_at, new.learned_at), turn_ids=said_in)


def _same_fact(new: Note, old: Note, cosine: float) -> bool:
    alike = (new.space, new.audience, new.gist, new.set_aside) == (old.space, old.audience, old.gist, old.set_aside)
    return alike and repeats(new.content, old.content, cosine)
