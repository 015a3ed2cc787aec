"""The arguments that name one entity."""

from typing import Annotated

from strawberry import ID
from strawberry.scalars import JSON

from kith.api.graphql.fields import model_argument
from kith.coordination.expertise import AboutWhom

EntityId = Annotated[ID | None, model_argument(AboutWhom, "entity_id")]
Fields = Annotated[JSON | None, model_argument(AboutWhom, "fields")]
UserId = Annotated[ID | None, model_argument(AboutWhom, "user_id")]
