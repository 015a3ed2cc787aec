"""Decides which candidates answer their lines: a shortlist by embedding, then a question to a language model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

from kith.domain.noticing import Candidate
from kith.domain.noticing.english import affirmed
from kith.domain.noticing.sentences import is_bare
from kith.domain.noticing.wording import Aim, Wording
from kith.domain.passages import Vector
from kith.models.noticer.question import as_question

MIN_CLOSENESS = 0.12
"""Below this cosine between a line and a sentence, the language model is not asked."""
SAME_QUESTION = 0.55
"""A bare yes or no is noted when the agent's question is at least this close to the line."""
MAX_PER_TURN = 10
"""How many sentences of one turn are tried against one line, the closest first."""

# These were fitted to labelled turns. Measure again after changing them, the prompt or either model.
_CLOSENESS_WEIGHT = 12
_BASELINE_WEIGHT = 0.8
_PASS_MARKS = {Aim.DETAILS: 5.5, Aim.WISHES: 5.5, Aim.FACTS: 4.8, Aim.OPINIONS: 4.0, Aim.QUESTIONS: 4.0}
"""People state facts and opinions indirectly, while the details of a request are easily taken for one another."""

_ANSWERS_NOTHING = ("That sounds great.", "I need to check something first.", "We came by last week.")
_BATCH = 8


class Judge:
    """`leaning` gives, for each prompt, the log of the odds that the language model answers yes."""

    def __init__(
        self,
        embed: Callable[[str], Vector],
        leaning: Callable[[list[str]], list[float]],
        progress: Callable[[], None],
    ) -> None:
        self._embed = embed
        self._leaning = leaning
        self._progress = progress
        self._baseline = lru_cache(maxsize=1024)(self._measure_baseline)

    def choose(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        shortlist = list(self._shortlist(candidates))
        leanings = self._ask(
            prompt
            for candidate, _ in shortlist
            if not is_bare(candidate.text)
            for said in _readings(candidate)
            for prompt in _prompts(said, candidate.wording)
        )

        def answers(candidate: Candidate, closeness: float) -> bool:
            line = candidate.wording
            leaning = max(sum(leanings[prompt] for prompt in _prompts(said, line)) for said in _readings(candidate))
            score = leaning - _BASELINE_WEIGHT * self._baseline(line) + _CLOSENESS_WEIGHT * closeness
            return score > _PASS_MARKS[line.aim]

        return [
            candidate for candidate, closeness in shortlist if is_bare(candidate.text) or answers(candidate, closeness)
        ]

    def _shortlist(self, candidates: Iterable[Candidate]) -> Iterator[tuple[Candidate, float]]:
        @lru_cache(maxsize=4096)  # It lasts for this call, so no conversation's words outlive their job.
        def embed(text: str) -> Vector:
            self._progress()
            return self._embed(text)

        for _, turn in groupby(candidates, lambda candidate: candidate.turn):
            close: dict[Candidate, float] = {}
            for candidate in turn:
                topic = candidate.wording.topic
                if is_bare(candidate.text):
                    asked = embed(candidate.asked)
                    closeness, bar = max(asked @ embed(topic), asked @ embed(as_question(topic))), SAME_QUESTION
                else:
                    line = embed(topic)
                    closeness, bar = max(line @ embed(candidate.text), line @ embed(_said(candidate))), MIN_CLOSENESS
                if closeness >= bar:
                    close[candidate] = float(closeness)
            yield from _closest(close)

    def _ask(self, prompts: Iterable[str]) -> dict[str, float]:
        waiting = sorted(dict.fromkeys(prompts), key=len)
        leanings: dict[str, float] = {}
        for start in range(0, len(waiting), _BATCH):
            batch = waiting[start : start + _BATCH]
            leanings.update(zip(batch, self._leaning(batch), strict=True))
            self._progress()
        return leanings

    def _measure_baseline(self, line: Wording) -> float:
        """The model leans to yes for some lines and to no for others, whatever the sentence."""
        leanings = self._ask(prompt for said in _ANSWERS_NOTHING for prompt in _prompts(said, line))
        return sum(leanings.values()) / len(_ANSWERS_NOTHING)


def _closest(close: dict[Candidate, float]) -> list[tuple[Candidate, float]]:
    """Each line's best few, still in the order they were said."""
    by_line = defaultdict(list)
    for candidate in close:
        by_line[candidate.line].append(candidate)
    kept = {best for rivals in by_line.values() for best in nlargest(MAX_PER_TURN, rivals, key=close.__getitem__)}
    return [(candidate, closeness) for candidate, closeness in close.items() if candidate in kept]


def _said(candidate: Candidate) -> str:
    return f"{candidate.asked} {candidate.text}".strip()


def _readings(candidate: Candidate) -> tuple[str, str]:
    """The model takes a denial for no answer at all, so it is also shown what is being denied."""
    return _said(candidate), affirmed(_said(candidate))


def _prompts(said: str, line: Wording) -> list[str]:
    """The first is in a form that the model was taught the QNLI task in."""
    question = as_question(line.topic)
    prompts = [
        f'Does the sentence "{said}" provide a valid answer to the question "{question}"?\nOPTIONS:\n- yes\n- no'
    ]
    if line.aim in (Aim.OPINIONS, Aim.QUESTIONS):  # Such a line names a subject, and makes a poor question.
        prompts.append(f'"{said}"\nIs this about {line.topic}? Yes or no?')
    return prompts
