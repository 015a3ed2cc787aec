"""Counts by a value."""

import strawberry

from kith.graphql.fields import shown


@strawberry.type(description="How many things share a value.")
class Tally:
    key: str = shown("The value.")
    count: int = shown("How many have it.")
