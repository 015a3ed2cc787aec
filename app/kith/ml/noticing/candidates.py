"""Pairs each line with the sentences that are allowed to answer it, and words the notes for the pairs that do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from kith.ml.noticing.anonymity import Anonymizer
from kith.ml.noticing.claims import Clause, Mood, clauses, is_dictation, trusted_sentences
from kith.ml.noticing.english import FUNCTION_WORDS, any_word, last_party, parties, pattern, words
from kith.ml.noticing.sentences import Sentence, is_bare, is_short
from kith.ml.noticing.subjects import Subjects
from kith.ml.noticing.values import Cue, LineSubject, Noticed, Speaker, Turn
from kith.ml.noticing.wording import Aim, LineWording, read_line


@dataclass(frozen=True, slots=True)
class Proposal:
    """Words that may be noted under a line, if a model finds that they answer it."""

    line: Cue
    wording: LineWording
    turn: int
    text: str
    """A sentence as it was said, less any clause that may not answer this line."""
    asked: str
    """The agent's question, when the text is a short answer."""
    from_caller: bool

    @property
    def content(self) -> str:
        return f'Asked "{self.asked}": {self.text}' if self.asked else self.text


_MOODS = {
    Aim.FACTS: {Mood.STATEMENT},
    Aim.DETAILS: {Mood.STATEMENT, Mood.REQUEST},
    Aim.WISHES: {Mood.STATEMENT, Mood.REQUEST, Mood.WISH, Mood.ENQUIRY},
    Aim.OPINIONS: {Mood.STATEMENT, Mood.REQUEST, Mood.WISH, Mood.PROTEST},
    Aim.QUESTIONS: set(Mood),
}
_OWNED = pattern(r"\b(?:my|our)((?: \w+){1,3})")
_PERSONAL = any_word(r"i|you|your|sorry|apologi\w+|noted")


def candidates(lines: Sequence[Cue], turns: Sequence[Turn]) -> Iterator[Proposal]:
    """In the order of the conversation."""
    wordings = [(line, read_line(line.text)) for line in lines]
    heard: set[str] = set()
    heard_until = 0
    last_named = None
    subjects = Subjects()
    for sentence in trusted_sentences(turns):
        from_caller = sentence.speaker == Speaker.CONTACT
        parts = clauses(sentence.text, sentence.asked, last_named)
        if sentence.asked:
            subjects.begin_answer(sentence.asked, last_named)
        implied = [subjects.implied(part) for part in parts] if from_caller else []
        last_named = last_party(sentence.text, last_named)
        # An agent that repeats a caller's claim has not confirmed it.
        for turn in turns[heard_until : sentence.turn]:
            heard.update(words(turn.text) if turn.speaker == Speaker.CONTACT else ())
        heard_until = sentence.turn
        topics = set(words(sentence.text)) - FUNCTION_WORDS
        echoed = 2 * len(topics & heard) >= len(topics)
        dictated = {about: is_dictation(sentence.text, allow_own=about == LineSubject.PERSON) for about in LineSubject}
        for line, wording in wordings:
            if dictated[line.about]:
                continue
            if from_caller:
                kept = (part for part, of in zip(parts, implied, strict=True) if _may_answer(part, of, line, wording))
                text = "".join(part.text for part in kept).strip(" ,;:")
            else:
                text = sentence.text if _agent_may_answer(sentence, parts, line, wording) else ""
            asked = sentence.asked if is_short(text) else ""
            if text and (asked or not is_bare(text)):
                yield Proposal(line, wording, sentence.turn, text, asked, from_caller or echoed)


def write_notes(chosen: Iterable[Proposal], turns: Sequence[Turn]) -> list[Noticed]:
    """The notes in the order they were said. Words said twice are noted once, where they were said last."""
    anonymizer = Anonymizer(turns)
    notes: dict[tuple[str, str], Noticed] = {}
    for candidate in sorted(chosen, key=lambda candidate: candidate.turn):
        business = candidate.line.about == LineSubject.BUSINESS
        content = anonymizer.clean(candidate.content) if business else candidate.content
        key = (candidate.line.line_id, content.casefold())
        notes.pop(key, None)
        notes[key] = Noticed(candidate.line.line_id, content, candidate.turn, business and candidate.from_caller)
    return list(notes.values())


def _may_answer(clause: Clause, implied: str | None, line: Cue, wording: LineWording) -> bool:
    if line.about == LineSubject.BUSINESS:
        return clause.mood in _MOODS[wording.aim]
    # Somebody who calls for their mother gives her allergies, but chooses the appointment's time themselves.
    if implied and implied not in wording.parties and wording.aim == Aim.FACTS:
        return False
    # A vet's "Reason for the call" is about the pet, and "Their allergies" is not.
    harmless = clause.party in ("pet", "others") and wording.aim != Aim.FACTS
    if clause.party and clause.party not in wording.parties and not harmless:
        return False
    # "I'd like to book my dog in" takes a fact for granted, which "I'd like a dog" does not.
    if clause.mood == Mood.REQUEST and wording.parties.intersection(parties(" ".join(_OWNED.findall(clause.text)))):
        return True
    return clause.mood in _MOODS[wording.aim]


def _agent_may_answer(sentence: Sentence, parts: Sequence[Clause], line: Cue, wording: LineWording) -> bool:
    return (
        line.about == LineSubject.BUSINESS
        and not wording.about_callers
        and all(part.mood == Mood.STATEMENT for part in parts)
        and not _PERSONAL.search(sentence.text)
    )
