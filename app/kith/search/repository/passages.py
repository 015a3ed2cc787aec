"""Storing passages: the vectors, words and filter values of every kind of memory."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache

import numpy as np
from neo4j.vector import Vector

from kith.core.concurrency.offload import compute
from kith.core.errors import Unavailable
from kith.core.ids import token
from kith.core.registry import features
from kith.core.text.words import ENGLISH, terms
from kith.core.time import micros
from kith.core.vectors import Vector as Embedding
from kith.db.database import Runner
from kith.db.statements import Command
from kith.db.writer import Transaction
from kith.search.models import Facet, Passage, PassageMetadata
from kith.search.repository import replacements
from kith.search.repository.vectors import VectorStatement, property_of

NEVER = 2**62
"""The end of what never ends. The vector index cannot ask for "null or later"."""

_BEFORE_YEAR_ONE = 10**17

_ADD = Command("search/passages/add")
_STORED = VectorStatement("search/passages/stored", tuple[str, int, str, str, list[float]])
_REFILE = Command("search/passages/refile")
_MOVE = Command("search/passages/move")
_REMOVE = Command("search/passages/remove")


@lru_cache(maxsize=4096)
def value_token(value: str) -> str:
    """A filter value in the form that the indexes hold: one term, whatever characters it had."""
    return token(value)


def time_term(space: str, moment: datetime) -> str:
    """A term that sorts by time. The space comes first, so that a range never walks other spaces' terms."""
    return f"{space}{micros(moment) + _BEFORE_YEAR_ONE:018d}"


async def stemmed(texts: Iterable[str], language: str) -> dict[str, str]:
    """Each text's terms, as a passage holds them."""
    distinct = set(texts)
    return await compute(sum(map(len, distinct)), lambda: {text: " ".join(terms(text, language)) for text in distinct})


async def add(transaction: Transaction, indexed: Sequence[tuple[PassageMetadata, Sequence[Passage]]]) -> None:
    """Index memories that have no passages yet. Each owner must be a node labelled `Memory`."""
    sizes: Counter[str] = Counter()
    rows, words = [], {each.text: each.words for _, own in indexed for each in own}
    if transaction.language != ENGLISH:
        words = await stemmed(words, transaction.language)
    for metadata, passages in indexed:
        sizes[metadata.space] += len(passages)
        present = {name: value for name, value in _properties(metadata).items() if value is not None}
        parts = [[words[each.text], {property_of(n): Vector(v) for n, v in each.vectors.items()}] for each in passages]
        rows.append({"metadata": present | {"org": transaction.org}, "passages": parts})
    if not +sizes:
        return
    if not all(number in each.vectors for _, own in indexed for each in own for number in transaction.generations):
        raise Unavailable("The embedding model is being changed. Try again shortly.")
    await transaction.defer(_ADD, org=transaction.org, rows=rows, sizes=dict(+sizes), queued=micros(transaction.now))


async def stored(runner: Runner, org: str, texts: Mapping[str, Sequence[str]], generation: int) -> dict[str, Embedding]:
    """One generation's vectors of the texts that some memories had. `texts` are by owner."""
    rows = await _STORED.all(runner, org=org, owners=list(texts), generation=generation) if texts else []
    words = await stemmed((text for own in texts.values() for text in own), rows[0][3]) if rows else {}
    # One may have been rewritten since it was read. With the same terms, it means much the same.
    return {
        texts[owner][n]: np.array(vector, np.float32)
        for owner, n, held, _, vector in rows
        if n < len(texts[owner]) and words[texts[owner][n]] == held
    }


async def refile(transaction: Transaction, owners: Sequence[PassageMetadata]) -> None:
    """Change what passages say about their owners, keeping their words and vectors."""
    if owners:
        await _REFILE.run(transaction, org=transaction.org, owners=[_properties(metadata) for metadata in owners])
        await replacements.review(transaction, [metadata.owner for metadata in owners])


async def move(transaction: Transaction, owners: Sequence[PassageMetadata]) -> None:
    """Before `refile` puts passages in other spaces."""
    await _MOVE.run(
        transaction, org=transaction.org, owners=[{"owner": each.owner, "space": each.space} for each in owners]
    )


async def remove(transaction: Transaction, owners: Collection[str], *, reworded: bool = False) -> None:
    """Call before the memories go or, if they are `reworded`, once they have their new words."""
    if owners:
        for forget in filter(None, (each.forgetting for each in features().values())):
            await forget(transaction, owners, reworded)
        await replacements.review(transaction, owners, unlink=True)
        await _REMOVE.run(transaction, org=transaction.org, owners=list(owners))


def _days(metadata: PassageMetadata) -> list[datetime]:
    """The days that it mentions, by which the index of words finds it. A month or a year has its first week."""
    return [
        each.start + timedelta(days=day)
        for each in metadata.dates
        for day in range(min((each.end - each.start).days or 1, 7))
    ]


def _properties(metadata: PassageMetadata) -> dict[str, object]:
    facets = {facet.value: metadata.facets.get(facet) for facet in Facet}
    return {name: None if value is None else value_token(value) for name, value in facets.items()} | {
        "owner": metadata.owner,
        "space": metadata.space,
        "at": micros(metadata.at),
        "at_term": time_term(metadata.space, metadata.at),
        "ends": micros(metadata.ends_at) if metadata.ends_at else NEVER,
        "ends_term": metadata.ends_at and time_term(metadata.space, metadata.ends_at),
        "marks": [*map(value_token, metadata.marks), *(time_term(metadata.space, day) for day in _days(metadata))]
        or None,
        "dates": [micros(moment) for each in metadata.dates for moment in (each.start, each.end)] or None,
        "entities": list(metadata.entities),
        "position": metadata.position,
        "replaced_by": metadata.replaced_by,
    }
