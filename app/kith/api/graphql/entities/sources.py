"""What sources declare about their records."""

from typing import Annotated

import strawberry
from strawberry import Parent

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.entities import sources
from kith.entities.matching import Field
from kith.entities.models import EntityKind

_KEY = "A top-level key of the records' data, exactly as they spell it."
_FIELD = "The field that it holds. Null means that it is kept, but not matched on."


@strawberry.type(description="How one key of a source's records is read.")
class MappedKey:
    key: str = field(_KEY)
    field: Field | None = field(_FIELD)


input_type(
    sources.MappedKey,
    "How one key of a source's records is to be read.",
    named="MappedKeyInput",
    key=_KEY,
    field=_FIELD,
)


@strawberry.type(description="What a system has declared about its records.")
class Source:
    name: str = field("The `sourceName` of its records.")
    kind: EntityKind | None = field("What its records describe, unless one says otherwise.")

    @resolver("The keys that it has mapped. All others are recognised by their usual names.", list[MappedKey])
    @staticmethod
    def mapping(source: Parent[sources.Source]) -> list[sources.MappedKey]:
        return [sources.MappedKey(key=key, field=field) for key, field in source.mapping.items()]


input_type(
    sources.SourceInput,
    "What a system declares about its records. Omitted fields keep their values.",
    name="The `sourceName` of its records.",
    kind="What its records describe. Null has it worked out for each.",
    mapping="Keys to map, beside those mapped before. Null clears them all.",
)


@strawberry.type
class Query:
    @resolver(
        "The sources that have declared anything, by name. Needs `read` or `write`.", list[Source], name="sources"
    )
    async def listed_sources(
        self, info: Info, name: Annotated[str | None, argument("Keep the one with this name.")] = None
    ) -> list[sources.Source]:
        return await info.context.services.identity.sources.find(info.context.caller, name)


@strawberry.type
class Mutation:
    @resolver(
        "Declares how a source's records are read. Records that it sent before are read anew when it sends them "
        "again. Needs `write`.",
        Source,
    )
    async def declare_source(
        self, info: Info, input: Annotated[sources.SourceInput, argument("What it declares.")]
    ) -> sources.Source:
        return await info.context.services.identity.sources.declare(info.context.caller, input)
