"""Fills an organization from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass, replace
from datetime import timedelta
from importlib.resources import files
from typing import Any

from kith.application import Services
from kith.auth.models import KeyInput
from kith.auth.service.organizations import local_caller
from kith.coordination.models import DeclareIntentInput
from kith.core.caller import Caller
from kith.core.inputs import parse
from kith.core.organization import OrganizationName
from kith.entities.models import ResolveInput
from kith.entries.models import MemorizeInput, StatusInput
from kith.pages.models import WritePageInput
from kith.relations.models import RelateInput
from kith.runtime.demo.notebooks import fill_notebooks

OWNER = "demo-owner"
"""The name of the key that may do anything. It is made last, so it also shows that the filling was finished."""


@dataclass(frozen=True, slots=True)
class Demo:
    org: str
    secret: str
    filled: bool
    """False if an earlier run had done it."""


async def fill_demo(services: Services, name: str = "demo") -> Demo:
    """Fill the organization of this name, unless that was done before, and issue a key that may do anything in it."""
    organization, _ = await services.organizations.ensure(parse(OrganizationName, {"name": name}))
    caller = replace(local_caller(organization), name=OWNER)
    made = {key.name for key in await services.keys.every(caller)}
    if OWNER not in made:
        # With an idempotency key, a run that follows an interrupted one repeats nothing.
        filler, shop = replace(caller, request_key=OWNER), _script("shop")
        entities = await _customers(services, filler, _script("customers"))
        await _entries(services, filler, _script("entries"), entities)
        await fill_notebooks(services, filler, _script("notebooks"))
        for page in shop["pages"]:
            author = replace(filler, named_agent=page.pop("by"))
            await services.pages.writing.write(author, parse(WritePageInput, page))
        for key in shop["keys"]:
            if key["name"] not in made:
                await services.keys.create(caller, parse(KeyInput, key))
    issued = await services.keys.create(caller, KeyInput(name=OWNER))
    return Demo(organization.id, issued.secret, filled=OWNER not in made)


def _script(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


async def _customers(services: Services, caller: Caller, script: dict[str, Any]) -> dict[str, str]:
    """Returns the entity of each record, by the record's `source/id`."""
    entities: dict[str, str] = {}
    for source, rows in script["records"].items():
        records = [
            ResolveInput(source_name=source, external_id=external_id, kind=data.pop("kind", None), data=data)
            for external_id, data in rows.items()
        ]
        filed = await services.entities.resolve_many(caller, records)
        entities |= {f"{source}/{external_id}": each.entity.id for external_id, each in zip(rows, filed, strict=True)}
    for merge in script["merges"]:
        keep, absorb = entities[merge["keep"]], entities[merge["absorb"]]
        if not (await services.identity.merges.counts_of_entities(caller, [keep])).get(keep):
            made = await services.entities.merge(caller, keep, absorb)
            if merge.get("undone"):
                await services.identity.merges.undo(caller, made.id)
    ends = ("subject", "object")
    stated = [each | {end: {"entity_id": entities[each[end]]} for end in ends} for each in script["relations"]]
    await services.relating.relate_many(caller, [parse(RelateInput, each) for each in stated])
    return entities


async def _entries(services: Services, caller: Caller, script: dict[str, Any], entities: dict[str, str]) -> None:
    # The first entity's time is the same for a run that follows an interrupted one, which thus sends the same entries.
    today = min(entity.created_at for entity in (await services.entities.by_ids(caller, entities.values())).values())

    def drafted(slug: str, entry: dict[str, Any]) -> MemorizeInput:
        given = {name: value for name, value in entry.items() if name in MemorizeInput.model_fields}
        about = entry.get("about", [])
        return parse(
            MemorizeInput,
            given
            | {
                "source_id": slug,
                "entity_ids": [entities[record] for record in about],
                "source_names": sorted({record.partition("/")[0] for record in about}),
                "occurred_at": today - timedelta(days=entry["days_ago"]),
            },
        )

    entries = script["entries"]
    stored = await services.memorizing.memorize_many(caller, [drafted(*each) for each in entries.items()])
    ids = {slug: each.entry.id for slug, each in zip(entries, stored, strict=True)}
    for slug, entry in entries.items():
        author = replace(caller, named_agent=entry["author"])
        if "reworded" in entry:
            await services.memorizing.update(author, ids[slug], MemorizeInput(content=entry["reworded"]))
        if "status" in entry:
            wanted = {"id": ids[slug], "status": entry["status"], "superseded_by": ids.get(entry.get("by"))}
            await services.statuses.set(author, parse(StatusInput, wanted))
    for intent in script["intents"]:
        about = [entities[record] for record in intent.pop("about")]
        await services.coordination.intents.declare(caller, parse(DeclareIntentInput, intent | {"entity_ids": about}))
