"""Which messages a briefing holds."""

import re
from collections import Counter

from benchmarks.recall.datasets import Chat

RUN = 8


def runs(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[start : start + RUN]) for start in range(max(len(words) - RUN + 1, 1))}


class Evidence:
    """A message is found by a run of eight words that no other has, or by any of its runs if it has no such."""

    def __init__(self, chat: Chat) -> None:
        every = [runs(message.text) for message in chat.messages]
        counts = Counter(run for own in every for run in own)
        self._telling = [{run for run in own if counts[run] == 1} or own for own in every]

    def recall(self, briefing: str, places: list[int]) -> float:
        text = " ".join(re.findall(r"\w+", briefing[:4000].lower()))
        return sum(any(run in text for run in self._telling[place]) for place in places) / len(places)


def remembered(briefing: str) -> float:
    """The share of its characters that are quoted from memory, less the dates that are put beside them."""
    quoted = (re.sub(r" \[[^][]*\d{4}[^][]*\]", "", words) for words in re.findall(r'"(.*)"$', briefing, re.MULTILINE))
    return sum(map(len, quoted)) / len(briefing)
