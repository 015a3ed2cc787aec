"""Agents."""

from dataclasses import dataclass

import strawberry

from kith.graphql.fields import shown


@dataclass(frozen=True, slots=True)
class Named:
    """An agent of which only the name is known yet."""

    name: str


@strawberry.type(description="Something that writes to Kith. It comes into being at its first write.")
class Agent:
    name: str = shown("Its name, unique in the organization and compared exactly.")
