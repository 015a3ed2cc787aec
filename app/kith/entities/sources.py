"""What a source declares about its records, where their field names do not say."""

from dataclasses import dataclass
from typing import Annotated

import pydantic

from kith.core.errors import LimitExceeded
from kith.core.inputs import Id, Input
from kith.entities.matching import Field
from kith.entities.models import MOST_MAPPED, EntityKind, SourceName


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    kind: EntityKind | None
    mapping: dict[str, Field | None]
    """The field behind each key. None means that the key is kept but not matched on."""


class MappedKey(Input):
    key: Id
    field: Field | None = None


class SourceInput(Input):
    name: SourceName
    kind: EntityKind | None = None
    mapping: Annotated[list[MappedKey], pydantic.Field(max_length=MOST_MAPPED)] | None = None

    def applied(self, before: Source | None) -> Source:
        """Omitted fields and keys keep their values, and null clears them."""
        before = before or Source(self.name, None, {})
        kept = {} if self.mapping is None and "mapping" in self.model_fields_set else before.mapping
        mapping = kept | {each.key: each.field for each in self.mapping or ()}
        if len(mapping) > MOST_MAPPED:
            message = f"A source can map at most {MOST_MAPPED} keys. Clear its mapping with null first."
            raise LimitExceeded(message, bound="mapping", limit=MOST_MAPPED, field="mapping")
        return Source(self.name, self.kind if "kind" in self.model_fields_set else before.kind, mapping)
