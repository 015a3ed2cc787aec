"""Who goes by a name or holds an identifier, and which texts hold one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kith.core.graph import Unit
from kith.core.ids import token
from kith.core.organization import Organization
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities import terms
from kith.entities.matching import Field, Profile
from kith.privacy.blanking import Identifier
from kith.relations.mentions import Named, Words, Written, spelt
from kith.search.models import Scope, Spellings
from kith.search.repository import lucene

_MOST_HOLDERS = 20
MOST_CANDIDATES = 1000
"""How many of the texts that hold an entity's names are read for mentions of it."""

_Held = list[tuple[str, str]]
_HOLDERS = Statement("relations/mentions/holders", tuple[list[_Held | None], list[_Held]])
_CANDIDATES = Statement("relations/mentions/candidates", tuple[str, Unit, Written])


async def holders(
    runner: Runner, org: str, lookups: Sequence[Words], keys: Sequence[str]
) -> tuple[dict[Words, list[Named]], dict[str, Named]]:
    """Words that too many entities have are left out, and so are identifiers that several hold."""
    if not (lookups or keys):
        return {}, {}
    queries, identifiers = [terms.holding(org, each) for each in lookups], [token(org, key) for key in keys]
    by_name, by_key = await _HOLDERS.one(runner, org=org, queries=queries, identifiers=identifiers, most=_MOST_HOLDERS)
    profiles = dict(each for held in (*by_name, *by_key) for each in held or ())
    named = {entity_id: Named.of(entity_id, Profile.loads(profile)) for entity_id, profile in profiles.items()}
    return (
        {each: [named[i] for i, _ in held] for each, held in zip(lookups, by_name, strict=True) if held is not None},
        {key: named[held[0][0]] for key, held in zip(keys, by_key, strict=True) if held},
    )


async def candidates(
    runner: Runner,
    organization: Organization,
    entity_id: str,
    names: Collection[str],
    scopes: Sequence[Scope] | None,
    *,
    nobodys: bool,
) -> list[tuple[str, Unit, Written]]:
    """`names` may be identifiers too. `nobodys` leaves out the entries that are linked to a person."""
    org, numbers = organization.id, {name for name in names if name.startswith("+")}
    spellings = Spellings(entity_id, spelt(set(names) - numbers, organization.stemming))
    anywhere = [Scope(())] if scopes is None else scopes
    return await _CANDIDATES.all(
        runner,
        org=org,
        id=entity_id,
        queries=[
            lucene.unscored(lucene.in_scope(replace(s, mentioning=spellings))) for s in anywhere if spellings.terms
        ],
        numbers=[term for number in numbers for term in Identifier(Field.PHONE, number).terms(org)],
        spaces=scopes and [space for scope in scopes for space in scope.spaces],
        nobodys=nobodys or None,
        limit=MOST_CANDIDATES,
    )
