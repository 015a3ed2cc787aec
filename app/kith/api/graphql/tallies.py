"""Counts by a value."""

import strawberry

from kith.api.graphql.fields import field


@strawberry.type(description="How many things share a value.")
class Tally:
    key: str = field("The value.")
    count: int = field("How many have it.")
