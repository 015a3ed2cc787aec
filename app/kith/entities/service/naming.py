"""Finds an entity by its name alone, where that takes no guess."""

from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, NotFound
from kith.core.pagination import Window
from kith.core.text.folding import words
from kith.db.database import Runner
from kith.entities import terms
from kith.entities.matching import Field, Profile, things
from kith.entities.matching.values.companies import read_company
from kith.entities.models import EntityFilter, EntityKind
from kith.entities.repository import entities

_COMPARED, _LISTED = 200, 5


async def id_by_name(runner: Runner, caller: Caller, name: str, field: str) -> str:
    """It must be the whole name of one entity, and no part of another person's."""
    caller.require(Permission.READ)
    caller.require(Permission.RECORDS)
    query = terms.holding(caller.org, words(name) or [""])
    alike = await entities.page(runner, caller.org, query, EntityFilter(), Window(_COMPARED))
    pools = await entities.pools(runner, caller.org, [each.id for each in alike.nodes])
    whole = [each for each in alike.nodes if each.id in pools and _is_called(pools[each.id].profile, name)]
    rivals = [each for each in alike.nodes if each.kind is EntityKind.PERSON and each not in whole]
    if len(whole) == 1 and not rivals and not alike.has_next_page:
        return whole[0].id
    near = ", ".join(f"{each.label} ({each.id})" for each in ([*whole, *rivals] or alike.nodes)[:_LISTED])
    if whole or alike.has_next_page:
        raise Conflict(f"Several entities fit this name, such as {near}. Give the id of one.", field=field)
    advice = f"If you mean {near}, give its id." if near else "Give its fields, or resolve a record for it first."
    raise NotFound(f"No entity has this as its whole name. {advice}", field=field)


def _is_called(profile: Profile, name: str) -> bool:
    if profile.kind is EntityKind.ORGANIZATION:
        return read_company(name) in profile.values.get(Field.COMPANY, ())
    return things.folded_name(name) == things.folded_name(profile.label or "")
