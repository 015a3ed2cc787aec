"""Scores each exchange against the lines, and each note against a question's answers. Runs in the child process."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

import numpy as np

from kith.core.vectors import Vector
from kith.ml.noticer import prompts
from kith.ml.noticer.candidates import Sentence, batches, in_order, sentences
from kith.ml.noticing import Cue, Noticed, Speaker, Turn

WEIGHTS = (0.79, 0.26, 0.39, 0.39, -0.67, 0.6, -0.7, -0.14)
"""For `Pair.features`. `python -m benchmarks.noticing.weigh` fits them."""
AGENTS_MARGIN = 2.0
"""What an agent says reaches other callers unconfirmed, so it must score this much more."""
ANSWER_CLOSENESS = 10.0
"""What the cosine between a note and an answer counts for, beside the model's logit."""

_WORTH_WEIGHING = -2.5
"""The log odds, against none, below which a line is not considered."""
_RUNNERS_UP = 3
_WORTH_ASKING_AGAIN = -0.5
_EXCERPT_BYTES = 350
"""About three sentences. Among more, the model overlooks the one that answers."""
_NOTE_LENGTH = 800
_LINES_BYTES = 1000
_EXCERPTS_A_TURN = 8
"""How many parts of a long turn are read, the closest to a line first."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A line, and the sentences of one turn that may answer it."""

    line: Cue
    said: Sequence[Sentence]
    features: tuple[float, ...]
    """The line's log odds against none, and when it is asked about alone; the log of its chance among all lines; its
    cosine to the exchange; for a line that came after another, the first two again and 1; and 1."""

    def passes(self, weights: Sequence[float]) -> bool:
        return bool(np.dot(weights, self.features) > AGENTS_MARGIN * (self.said[0].speaker == Speaker.AGENT))


class Judge:
    """`choose` gives the language model's logit for each letter of a multiple-choice question, then for yes and no."""

    def __init__(
        self, embed: Callable[[str], Vector], choose: Callable[[str], Vector], progress: Callable[[], None]
    ) -> None:
        self._embed = embed
        self._choose = choose
        self._progress = progress

    def notice(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> list[Noticed]:
        answered = (pair for pair in self.pairs(lines, turns) if pair.passes(WEIGHTS))
        return in_order((sentence, pair.line) for pair in answered for sentence in self.answering(pair))

    def sort(self, question: str, answers: Sequence[str], note: str) -> str | None:
        self._progress()
        logits = self._choose(prompts.which_answer(note[:_NOTE_LENGTH], question, answers))[: len(answers) + 1]
        cosines = [float(self._embed(note) @ self._embed(answer)) for answer in answers]
        scores = logits + ANSWER_CLOSENESS * np.array([*cosines, np.mean(cosines)])
        return [*answers, None][int(scores.argmax())]

    def pairs(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> Iterator[Pair]:
        embed = lru_cache(maxsize=4096)(self._embed)  # For this call only, so that no words outlive their job.

        def closeness(line: Cue, said: Sequence[Sentence]) -> float:
            self._progress()
            texts = [*(each.text for each in said), f"{said[0].before} {_text(said)}"]
            return max(float(embed(line.text) @ embed(text)) for text in texts)

        for _, turn in groupby(sentences(turns), lambda sentence: sentence.turn):
            excerpts = [
                (said, close)
                for said in batches(turn, _EXCERPT_BYTES, lambda sentence: sentence.text)
                if (close := {line: closeness(line, said) for line in lines if any(e.offered(line) for e in said)})
            ]
            for said, close in nlargest(_EXCERPTS_A_TURN, excerpts, lambda excerpt: max(excerpt[1].values())):
                for some in batches(close, _LINES_BYTES, lambda line: line.text):
                    for line, odds, chance, later in self._taken(said, some):
                        alone = self._alone(said, line)
                        yield Pair(
                            line, said, (odds, alone, chance, close[line], later * odds, later * alone, later, 1)
                        )

    def answering(self, pair: Pair) -> list[Sentence]:
        """The sentence that answers best by itself, and any other that clearly does, as far as the rules allow."""
        odds = [-np.diff(self._chances([each], [pair.line]))[0] if len(pair.said) > 1 else 0 for each in pair.said]
        chosen = (sentence for sentence, own in zip(pair.said, odds, strict=True) if own >= min(max(odds), 1.5))
        return [sentence for sentence in chosen if sentence.offered(pair.line)]

    def _taken(self, said: Sequence[Sentence], lines: Sequence[Cue]) -> Iterator[tuple[Cue, float, float, bool]]:
        """An exchange may answer several lines, so the model is asked again without the one that it chose."""
        left, first = list(lines), dict[Cue, float]()
        while left:
            chances = self._chances(said, left)
            first = first or dict(zip(left, chances, strict=False))
            odds = chances[:-1] - chances[-1]
            best, last = np.argsort(-odds), odds.max() < _WORTH_ASKING_AGAIN
            for place in best[: _RUNNERS_UP if last else 1]:
                if odds[place] > _WORTH_WEIGHING:
                    yield left[place], odds[place], first[left[place]], len(left) < len(lines)
            left = [] if last else [line for line in left if line is not left[best[0]]]

    def _alone(self, said: Sequence[Sentence], line: Cue) -> float:
        self._progress()
        *_, yes, no = self._choose(prompts.answers_line(said[0].speaker, _text(said), said[0].before, line.text))
        return float(yes - no)

    def _chances(self, said: Sequence[Sentence], lines: Sequence[Cue]) -> Vector:
        """The log of the chance of each line, and last of none."""
        self._progress()
        prompt = prompts.which_line(said[0].speaker, _text(said), said[0].before, [line.text for line in lines])
        logits = self._choose(prompt)[: len(lines) + 1]
        return np.asarray(logits - np.logaddexp.reduce(logits))


def _text(said: Sequence[Sentence]) -> str:
    return " ".join(sentence.text for sentence in said)
