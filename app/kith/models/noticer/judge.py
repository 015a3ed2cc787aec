"""Decides which candidates answer their lines: a shortlist by embedding, then a question to a language model."""

from collections.abc import Callable, Iterable

from kith.domain.noticing import Candidate
from kith.domain.passages import Vector


class Judge:
    def __init__(self, embed: Callable[[str], Vector], leaning: Callable[[list[str]], list[float]]) -> None:
        self._embed = embed
        self._leaning = leaning

    def choose(self, candidates: Iterable[Candidate], progress: Callable[[], None]) -> list[Candidate]:
        chosen = []
        for candidate in candidates:
            said = f"{candidate.asked} {candidate.text}".strip()
            closeness = float(self._embed(said) @ self._embed(candidate.wording.topic))
            if closeness > 0.12:
                prompt = (
                    f'Does the sentence "{said}" provide a valid answer to the question "{candidate.wording.topic}?"?'
                    "\nOPTIONS:\n- yes\n- no"
                )
                if self._leaning([prompt])[0] + 10 * closeness > 1.7:
                    chosen.append(candidate)
            progress()
        return chosen
