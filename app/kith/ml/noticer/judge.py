"""Decides which candidates answer their lines: a shortlist by embedding, then a question to a language model."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nlargest
from itertools import groupby

from kith.core.vectors import Vector
from kith.ml.noticer.question import as_question
from kith.ml.noticing import LineSubject, Proposal
from kith.ml.noticing.english import affirmed
from kith.ml.noticing.sentences import is_bare
from kith.ml.noticing.wording import Aim, LineWording, listed, subject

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
_WORTH_ASKING_AGAIN = 1.5
_SUBJECT_WEIGHT = 1.5
_SUBJECT_PASS_MARK = 7.0
"""Much that is about "their family" does not answer "What is your family?", so a near miss is asked again."""

_ANSWERS_NOTHING = ("That sounds great.", "I need to check something first.", "We came by last week.")
_BATCH = 8

_Prompts = Callable[[str, LineWording], list[str]]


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

    def choose(self, candidates: Iterable[Proposal]) -> list[Proposal]:
        """A candidate comes once for each part of its line that it answers."""
        close = dict(self._shortlist(part for candidate in candidates for part in _by_part(candidate)))
        leanings = self._leanings([candidate for candidate in close if not is_bare(candidate.text)], _prompts)
        scores = {candidate: leaning + _CLOSENESS_WEIGHT * close[candidate] for candidate, leaning in leanings.items()}
        missed = {candidate for candidate, score in scores.items() if score <= _PASS_MARKS[candidate.wording.aim]}
        near = [each for each in scores if each in missed and scores[each] > _WORTH_ASKING_AGAIN and _is_open(each)]
        for candidate, leaning in self._leanings(near, _subject_prompts).items():
            if scores[candidate] + _SUBJECT_WEIGHT * leaning > _SUBJECT_PASS_MARK:
                missed.remove(candidate)
        return [candidate for candidate in close if candidate not in missed]

    def _leanings(self, candidates: Sequence[Proposal], prompts: _Prompts) -> dict[Proposal, float]:
        """How much more the model leans to yes for each than it does for sentences that answer nothing."""
        asked = self._ask(
            prompt for each in candidates for said in _readings(each) for prompt in prompts(said, each.wording)
        )
        return {
            each: max(sum(asked[prompt] for prompt in prompts(said, each.wording)) for said in _readings(each))
            - _BASELINE_WEIGHT * self._baseline(each.wording, prompts)
            for each in candidates
        }

    def _shortlist(self, candidates: Iterable[Proposal]) -> Iterator[tuple[Proposal, float]]:
        @lru_cache(maxsize=4096)  # It lasts for this call, so no conversation's words outlive their job.
        def embed(text: str) -> Vector:
            self._progress()
            return self._embed(text)

        for _, turn in groupby(candidates, lambda candidate: candidate.turn):
            close: dict[Proposal, float] = {}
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

    def _measure_baseline(self, line: LineWording, prompts: _Prompts) -> float:
        """The model leans to yes for some lines and to no for others, whatever the sentence."""
        leanings = self._ask(prompt for said in _ANSWERS_NOTHING for prompt in prompts(said, line))
        return sum(leanings.values()) / len(_ANSWERS_NOTHING)


def _closest(close: dict[Proposal, float]) -> list[tuple[Proposal, float]]:
    """Each line's best few, still in the order they were said."""
    by_line = defaultdict(list)
    for candidate in close:
        by_line[candidate.line, candidate.wording].append(candidate)
    kept = {best for rivals in by_line.values() for best in nlargest(MAX_PER_TURN, rivals, key=close.__getitem__)}
    return [(candidate, closeness) for candidate, closeness in close.items() if candidate in kept]


def _by_part(candidate: Proposal) -> list[Proposal]:
    """A sentence that answers one item of a list is far from the list as a whole, so each item is tried too."""
    line = candidate.wording
    return [candidate, *(replace(candidate, wording=replace(line, topic=item)) for item in listed(line.topic))]


def _is_open(candidate: Proposal) -> bool:
    """Whether the line only names a side of the caller's life."""
    line = candidate.wording
    personal = candidate.line.about is LineSubject.PERSON and line.aim in (Aim.FACTS, Aim.DETAILS)
    return personal and subject(line.topic) is not None


def _said(candidate: Proposal) -> str:
    return f"{candidate.asked} {candidate.text}".strip()


def _readings(candidate: Proposal) -> tuple[str, str]:
    """The model takes a denial for no answer at all, so it is also shown what is being denied."""
    return _said(candidate), affirmed(_said(candidate))


def _prompts(said: str, line: LineWording) -> list[str]:
    """The first is in a form that the model was taught the QNLI task in."""
    question = as_question(line.topic)
    prompts = [
        f'Does the sentence "{said}" provide a valid answer to the question "{question}"?\nOPTIONS:\n- yes\n- no'
    ]
    if line.aim in (Aim.OPINIONS, Aim.QUESTIONS):  # Such a line names a subject, and makes a poor question.
        prompts.append(f'"{said}"\nIs this about {line.topic}? Yes or no?')
    return prompts


def _subject_prompts(said: str, line: LineWording) -> list[str]:
    hypothesis = f"I am talking about my {subject(line.topic)}."
    return [f"Premise: {said}\nHypothesis: {hypothesis}\nDoes the premise entail the hypothesis? Yes or no?"]
