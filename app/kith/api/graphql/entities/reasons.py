"""Why a record matches an entity, field by field."""

from typing import Any, Protocol

import strawberry
from strawberry import Parent

from kith.api.graphql import fields
from kith.api.graphql.fields import resolver
from kith.entities import matching
from kith.entities.matching import Agreement, Field

strawberry.enum(Field, name="MatchField", description="A field that matching understands.")
strawberry.enum(
    Agreement,
    description="How two values compare. SIMILAR is a typo, nickname or abbreviation apart. "
    "PARTIAL is alike in part, such as an initial or a nearby date.",
)


@strawberry.type(description="One field's part in a match.")
class Reason:
    field: Field = fields.field("The field.")
    value: str = fields.field("The record's value, as written.")
    other: str = fields.field("The entity's closest value, as written.")
    agreement: Agreement = fields.field("How they compare.")
    weight: float = fields.field("Bits of evidence for the match, or against it when negative.")


class Explained(Protocol):
    reasons: list[str]


def _reasons(explained: Parent[Explained]) -> list[matching.Reason]:
    return [matching.Reason.loads(reason) for reason in explained.reasons]


def reasons(description: str) -> Any:
    """The `reasons` field of anything that stores them."""
    return resolver(f"{description} Weightiest first. Empty without `records`.", list[Reason])(_reasons)
