"""The operations on relations, which both REST and MCP offer."""

from datetime import datetime

from pydantic import Field

from kith.api.operations import ById, Paging, operation
from kith.api.operations.arguments import ArgumentAliases
from kith.api.operations.responses import Paged, Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.inputs import Input, Moment
from kith.core.pagination import Slice
from kith.entities.models import EntityKind
from kith.relations import models
from kith.relations.models import RelateInput, RelationEnd, RelationFilter

_END = "An entity's id, whole name or email, or `user:ID`."


class _Ends(Input):
    subject: str | RelationEnd = Field(description=_END)
    object: str | RelationEnd = Field(description="Likewise.")


class _Of(Input):
    of: RelationEnd


class _OfText(Input):
    of: str = Field(description=_END)


class _Until(ById):
    until: Moment | None = Field(None, description="When it stopped being true. The default is now.")


class Entity(Response):
    id: str
    kind: EntityKind
    label: str | None = Field(description="Null without `records`.")


class Relation(Response):
    """How one entity, the subject, is or was related to another."""

    id: str
    subject: Entity | None = None
    type: str
    object: Entity | None = None
    role: str | None
    valid_from: datetime
    valid_until: datetime | None
    origin: models.Origin
    stated_by: str
    confirmed: bool = Field(description="False if somebody may have said it of themselves.")
    record_id: str | None
    memory_id: str | None
    quotation: str | None


class Relations(Paged):
    relations: list[Relation] = Field([], description="Newest first.")


async def _shown(services: Services, caller: Caller, *found: models.Relation) -> list[Relation]:
    ids = {end for each in found for end in (each.subject_id, each.object_id)}
    ends = {id_: Entity.of(entity) for id_, entity in (await services.entities.by_ids(caller, ids)).items()}
    return [Relation.of(each, subject=ends.get(each.subject_id), object=ends.get(each.object_id)) for each in found]


@operation(Permission.WRITE, "State a relation, such as Bo works_at Acme.", ArgumentAliases(shown=_Ends))
async def relate(services: Services, caller: Caller, given: RelateInput) -> Relation:
    return (await _shown(services, caller, await services.relating.relate(caller, given)))[0]


@operation(Permission.READ, "List who and what an entity is related to.", ArgumentAliases(shown=_OfText))
async def list_relations(
    services: Services, caller: Caller, named: _Of, wanted: RelationFilter, paging: Paging
) -> Relations:
    entity_id = await services.relations.entity_at(caller, named.of)
    pages = await services.relations.of_entities(caller, [entity_id], wanted, paging.window(services))
    page = pages.get(entity_id, Slice())
    return Relations.of(page, relations=await _shown(services, caller, *page.nodes))


@operation(Permission.WRITE, "Say that a relation is no longer true.")
async def end_relation(services: Services, caller: Caller, given: _Until) -> Relation:
    return (await _shown(services, caller, await services.relating.end(caller, given.id, given.until)))[0]
