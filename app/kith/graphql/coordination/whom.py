"""The arguments that name one entity."""

from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from kith.domain.expertise import AboutWhom
from kith.graphql.described import argument

EntityId = Annotated[ID | None, argument(AboutWhom, "entity_id")]
Fields = Annotated[JSON | None, argument(AboutWhom, "fields")]
UserId = Annotated[ID | None, argument(AboutWhom, "user_id")]
