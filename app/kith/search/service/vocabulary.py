"""How common words are in each space, remembered between searches."""

from collections import OrderedDict
from collections.abc import Sequence

from kith.db.database import Runner
from kith.search.repository import indexes

_REMEMBERED = 100_000
_DRIFT = 0.05
"""A count is taken again once its space has grown or shrunk by this share."""


class Vocabulary:
    """Counts only weigh words, and never decide what is found, so slightly stale ones are harmless."""

    def __init__(self, database: Runner) -> None:
        self._database = database
        self._counts: OrderedDict[tuple[str, str], tuple[int, int]] = OrderedDict()

    async def frequencies(
        self, org: str, spaces: Sequence[str], terms: Sequence[str], size: int | None = None
    ) -> tuple[int, dict[str, int]]:
        """The size of some spaces, and how many of their passages hold each term. Pass the size if it is known."""
        space = " ".join(spaces)
        known = {term: counted for term in terms if (counted := self._counts.get((space, term)))}
        if size is None:
            size = max((size_then for _, size_then in known.values()), default=0)
        counts = {term: count for term, (count, size_then) in known.items() if abs(size - size_then) <= size * _DRIFT}
        if missing := [term for term in terms if term not in counts]:
            size, fresh = await indexes.frequencies(self._database, org, spaces, missing)
            counts |= fresh
            self._counts.update({(space, term): (count, size) for term, count in fresh.items()})
            while len(self._counts) > _REMEMBERED:
                self._counts.popitem(last=False)
        return size, counts
