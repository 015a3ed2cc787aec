"""Source records, as relations are derived from them, and the index of what they refer to."""

from collections.abc import Collection, Mapping

from kith.core.ids import token
from kith.db.database import Runner
from kith.db.statements import Command, Statement
from kith.db.writer import Transaction
from kith.relations.references import MOST_NAMESAKES, Described, Key, Referrers

_DESCRIBED = Statement("relations/records/described", Described)
_HOLDERS = Statement("relations/records/holders", tuple[int, list[str]])
_REFERRING = Statement("relations/records/referring", str)
_INDEX = Command("relations/records/index")
_NEWEST = Statement("relations/records/newest", tuple[str, str])

_TERMS_A_QUERY = 1000
"""Lucene takes no more than 1,024."""
_MOST_CLOSE = 100


async def described(runner: Runner, org: str, ids: Collection[str]) -> dict[str, Described]:
    return {each.id: each for each in await _DESCRIBED.all(runner, org=org, ids=list(ids))} if ids else {}


async def holders(runner: Runner, org: str, keys: Collection[Key]) -> dict[Key, list[str]]:
    """The ids of the entities that may answer to each key."""
    listed = list(keys)
    rows = [[None, token(org, held)] if (held := key.identifier) else [key.value, None] for key in listed]
    found = await _HOLDERS.all(runner, org=org, rows=rows, most=MOST_NAMESAKES) if rows else []
    return {listed[place]: ids for place, ids in found}


async def referring(runner: Runner, org: str, wanted: Collection[Referrers]) -> list[str]:
    """The ids of these entities."""

    def query(key: Key, close: Collection[Key], far: Collection[Key]) -> list[str]:
        term = token(org, *key)
        if not far or len(close) > _MOST_CLOSE:
            return [term]
        among = [f"(+{term} +(", *(token(org, *each) for each in close), "))"]
        return [*among, f"(+{term}", *(f"-{token(org, *each)}" for each in far), ")"]

    batches = [list[str]()]
    for terms in (query(*each) for each in wanted):
        if len(batches[-1]) + len(terms) > _TERMS_A_QUERY:
            batches.append([])
        batches[-1] += terms
    queries = [" ".join(terms) for terms in batches if terms]
    return await _REFERRING.all(runner, org=org, queries=queries) if queries else []


async def index(transaction: Transaction, entities: Mapping[str, Described]) -> None:
    org = transaction.org
    terms = {i: " ".join(sorted(token(org, *key) for key in each.indexed)) or None for i, each in entities.items()}
    if rows := [[i, each] for i, each in terms.items() if each != entities[i].terms]:
        await _INDEX.run(transaction, org=org, rows=rows)


async def newest(runner: Runner, org: str, entity_id: str, most: int) -> list[tuple[str, str]]:
    """The stored profile and the data of an entity's source records, newest first."""
    return await _NEWEST.all(runner, org=org, id=entity_id, most=most)
