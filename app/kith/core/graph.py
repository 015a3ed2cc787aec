"""The graph as plain nodes and links, for the work that treats all of it alike: copying, deleting and exporting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kith.core.registry import Kind, kinds


class Unit(NamedTuple):
    """A node together with its parts, named as links name it."""

    label: str
    key: str


class Link(NamedTuple):
    """A relationship, as the node that carries it sees it."""

    type: str
    key: str
    """The id of the node at the other end, or its name if that is an agent."""
    properties: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Node:
    labels: Sequence[str]
    properties: Mapping[str, Any]
    """Times are `datetime`s in UTC, and vectors are float32 arrays."""
    links: Sequence[Link] = ()

    @property
    def kind(self) -> str | None:
        """Its registered label, if it belongs to an organization."""
        return next((label for label in self.labels if label in kinds()), None)

    @property
    def rules(self) -> Kind:
        return kinds()[self.kind or ""]

    @property
    def is_memory(self) -> bool:
        """A part is one only while it has that label, as a turn has while it can be searched."""
        return self.rules.texts is not None and (self.rules.part_of is None or "Memory" in self.labels)

    @property
    def unit(self) -> Unit:
        """What an export follows it as."""
        return Unit("Memory", str(self.properties.get("id"))) if self.is_memory else self.whole

    @property
    def whole(self) -> Unit:
        """What it is, or is a part of."""
        label = self.rules.part_of or ("Memory" if self.is_memory else self.kind or "")
        return Unit(label, str(self.properties.get(self.rules.key)))

    def read(self) -> Any:
        """As its kind's model."""
        return self.rules.read(self.properties)

    def texts(self) -> Sequence[str]:
        """What search reads of it."""
        return self.rules.texts(self.read()) if self.rules.texts and self.is_memory else ()

    def metadata(self) -> Any:
        """What a memory's passages should say about it."""
        return self.rules.metadata and self.rules.metadata(self)

    def linked(self, *types: str) -> list[str]:
        """The keys at the other end of its links of these types."""
        return [link.key for link in self.links if link.type in types]
