"""Why a record matches an entity, field by field."""

from typing import Any

import strawberry

from kith.api.graphql import fields
from kith.api.graphql.relations import computed
from kith.entities import matching
from kith.entities.matching import Agreement, Field

strawberry.enum(
    Field,
    name="MatchField",
    description="A field that matching understands. WORKS_AT, REPORTS_TO and PART_OF are not matched on: they hold the "
    "name, address or id of another entity, which the record's own is then related to.",
)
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


def reasons(description: str) -> Any:
    """The `reasons` field of anything that stores them."""
    description += " Weightiest first. Empty without `records`."
    return computed(description, list[Reason], lambda explained: list(map(matching.Reason.loads, explained.reasons)))
