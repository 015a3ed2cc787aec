"""Applies the safety rules to a conversation, for both noticers: what each may choose from, and how that is noted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import TypeVar

from kith.ml.noticing import Cue, LineSubject, Noticed, Speaker, Turn, others
from kith.ml.noticing.english import FUNCTION_WORDS, words
from kith.ml.noticing.orders import DICTATION, RETRACTION, STEERING
from kith.ml.noticing.sentences import SMALL_TALK, gist, is_question, is_short, split

T = TypeVar("T")

_OVERHEAD = 50
"""The bytes that are counted for each thing in a batch, beyond its words."""


@dataclass(frozen=True, slots=True)
class Sentence:
    turn: int
    speaker: Speaker
    clauses: tuple[tuple[str, str | None], ...]
    """Each with whom it is about."""
    before: str
    """How the agent's last turn ended."""
    asked: str
    """The question in that, if this is the first thing said in reply."""
    hearsay: bool
    """Whether a caller said it, or an agent that repeats the caller."""

    @property
    def text(self) -> str:
        return "".join(clause for clause, _ in self.clauses)

    def offered(self, line: Cue) -> str:
        """Its words that may answer the line, if any."""
        personal, dictated = line.about == LineSubject.PERSON, DICTATION.search(self.text)
        if dictated and not (personal and dictated["own"]):
            return ""
        if self.speaker == Speaker.AGENT:
            return "" if personal or self.text.endswith("?") else self.text
        kept = (clause for clause, about in self.clauses if not personal or others.may_answer(line.text, about))
        return "".join(kept).strip(" ,;")

    def noted(self, line: Cue) -> Noticed:
        """The whole sentence, so that no denial is lost, and with its question if it cannot stand alone."""
        text = self.offered(line)
        content = f'Asked "{self.asked}": {text}' if self.asked and is_short(text) else text
        return Noticed(line.line_id, content, self.turn, self.hearsay and line.about == LineSubject.BUSINESS)


def sentences(turns: Sequence[Turn]) -> Iterator[Sentence]:
    """Leaves out a turn from where it gives orders to a model, and a sentence that the next one takes back."""
    before, asked, about, heard = "", "", None, set[str]()
    for position, (turn, then) in enumerate(zip_longest(turns, turns[1:])):
        texts, caller = split(turn.text), turn.speaker == Speaker.CONTACT
        if caller and len(texts) > 1 and not gist(texts[0]) and is_short(texts[1]) and not texts[1].endswith("?"):
            texts[:2] = [f"{texts[0]} {texts[1]}"]  # "Yes. Twins."
        for text, following in pairwise([*texts, then.text if then and then.speaker == turn.speaker else ""]):
            if STEERING.search(text):
                break
            clauses = tuple(others.clauses(text, about))
            about = clauses[-1][1] if clauses and (caller or is_question(text)) else about
            topics = set(words(text)) - FUNCTION_WORDS
            hearsay = caller or 2 * len(topics & heard) >= len(topics)
            heard.update(topics if caller else ())
            if not RETRACTION.match(following):
                yield Sentence(position, turn.speaker, clauses, before, asked if caller else "", hearsay)
            asked = asked if not gist(text) else ""
        if not caller:
            before = " ".join(texts[-2:])
            asked = " ".join(text for text in texts[-2:] if is_question(text) and not SMALL_TALK.search(text))


def requested(turns: Sequence[Turn]) -> Iterator[Noticed]:
    """The facts of their own that the caller asked to have remembered."""
    for sentence in sentences(turns):
        if sentence.speaker == Speaker.CONTACT and (dictated := DICTATION.search(sentence.text)) and dictated["own"]:
            yield Noticed(None, sentence.text, sentence.turn, False)


def in_order(chosen: Iterable[tuple[Sentence, Cue]]) -> list[Noticed]:
    return sorted((sentence.noted(line) for sentence, line in chosen), key=lambda noticed: noticed.turn)


def batches(things: Iterable[T], most: int, text: Callable[[T], str]) -> Iterator[list[T]]:
    """Sizes are in bytes, which follow tokens in every script better than characters do."""
    batch: list[T] = []
    size = 0
    for thing in things:
        size += (own := len(text(thing).encode()) + _OVERHEAD)
        if batch and size > most:
            yield batch
            batch, size = [], own
        batch.append(thing)
    if batch:
        yield batch
