"""The graph as plain nodes and links, for the work that treats all of it alike: copying, deleting and exporting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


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
        """Its label in `KINDS`, if it belongs to an organization."""
        return next((label for label in self.labels if label in KINDS), None)

    def linked(self, *types: str) -> list[str]:
        """The keys at the other end of its links of these types."""
        return [link.key for link in self.links if link.type in types]


@dataclass(frozen=True, slots=True)
class Kind:
    key: str = "id"
    """The property that names it within its organization or, for a part, names what it is part of."""
    links: Mapping[str, str] = field(default_factory=dict)
    """The types of the relationships that it carries, each with the label at the other end."""
    part_of: str | None = None


KINDS: Mapping[str, Kind] = {
    "Organization": Kind(),
    "Sequence": Kind("org"),
    "Key": Kind(links={"OPENS": "Organization"}),
    "Agent": Kind("name"),
    "Line": Kind(links={"FOLLOWS": "Agent"}),
    "Source": Kind("name"),
    "Identifier": Kind(),
    "Entity": Kind(links={"HAS": "Identifier", "MERGED_INTO": "Entity", "APART_FROM": "Entity"}),
    "Record": Kind(links={"DESCRIBES": "Entity"}),
    "Merge": Kind(links={"KEPT": "Entity", "ABSORBED": "Entity"}),
    "Review": Kind(links={"CONCERNS": "Entity"}),
    "Contact": Kind(),
    "Entry": Kind(links={"WROTE": "Agent", "ABOUT": "Entity", "WAS_ABOUT": "Entity", "SUPERSEDES": "Memory"}),
    "Note": Kind(links={"NOTED": "Agent", "PRODUCED": "Line", "ABOUT": "Contact", "LEARNED_IN": "Conversation"}),
    "Page": Kind(),
    "Revision": Kind(links={"REVISION_OF": "Memory"}, part_of="Memory"),
    "PageRevision": Kind(links={"REVISION_OF": "Memory"}, part_of="Memory"),
    "Passage": Kind("owner", {"OF": "Memory"}, part_of="Memory"),
    "Conversation": Kind(links={"HELD": "Agent", "WITH": "Contact", "REREAD": "Memory"}),
    "Turn": Kind("conversation_id", {"SAID_IN": "Conversation"}, part_of="Conversation"),
    "Sheet": Kind("space", {"ON": "Contact"}),
    "Space": Kind(),
    "Tombstone": Kind(),
    "AuditEvent": Kind(),
    "Receipt": Kind(),
    "Change": Kind("seq"),
}
"""Every kind of node that an organization has. Links mostly lead to earlier kinds, and never to parts.

A new kind also needs its line in cypher/copy/_of_organization.cypher, and a new link its place in copy/nodes.cypher.
"""

INCOMING = frozenset({"WROTE", "NOTED", "HELD", "FOLLOWS", "PRODUCED", "SUPERSEDES"})
"""The relationships that their end carries. Any other is carried by its start."""

MEMORIES = ("Entry", "Note", "Page")
SECOND_LABELS: Mapping[str, Sequence[str]] = {"Memory": MEMORIES, "Exclusive": ("Entry",)}
"""The labels that these kinds can have beside their own."""

DERIVED = ("Sheet", "Space")
"""The kinds that only sum up others. An export leaves them out, and an import works them out again."""
