"""What each feature registers, so that whole-graph work covers it: export, import, checks, merges and erasure.

A feature's `feature.py` has its `FEATURE`, and cypher/FEATURE/kinds/ has the Cypher that finds and checks its nodes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from pydantic import TypeAdapter

from kith.core.changes import Subject
from kith.core.fields import Stored, declared

FEATURES = ("auth", "entities", "notebooks", "entries", "pages", "relations", "search", "feed")
"""Those that store nodes. A kind comes after those that it is found through, and mostly after those it links to."""

Values = Mapping[str, Any]
"""A node's properties."""


@dataclass(frozen=True)
class Kind:
    """One label's nodes."""

    model: type | None = None
    """The class that it is read as, whose fields declare its texts."""
    needs: Mapping[str, type] = field(default_factory=dict)
    """The properties that it must have beyond those."""
    key: str = "id"
    """The property that names it within its organization or, for a part, names what it is part of."""
    part_of: str | None = None
    links: Mapping[str, str] = field(default_factory=dict)
    """The types of the relationships that it carries, each with the label at the other end."""
    incoming: Sequence[str] = ()
    """Those of them that end at it."""
    echoed: Mapping[str, str] = field(default_factory=dict)
    """Those that a property names too. There is one exactly if the property is set."""
    labels: Sequence[str] = ()
    """The labels that it can have beside its own."""
    subject: Subject | None = None
    """What the change feed calls it, if an export follows it by id."""
    summed: bool = False
    """Whether it only sums up others. An export leaves it out, and an import works it out again."""
    keys: Callable[[Values], Values] = lambda _: {}
    """The keys that are looked up across organizations, as they must follow from its other properties."""
    faults: Callable[[Any], Iterable[str]] = lambda _: ()
    """What else is wrong with a `Node` of this kind."""
    blanked: Callable[[Values, Values], Values] = lambda _before, _after: {}
    """What else changes when an erasure has changed its texts, or those of its parts."""
    texts: Callable[[Any], Sequence[str]] | None = None
    """For a memory, given as its model: what search reads of it."""
    metadata: Callable[[Any], Any] | None = None
    """For a memory, given as a `Node`: what its passages say about it."""

    @cached_property
    def fields(self) -> Mapping[str, Stored]:
        """The properties that hold users' text."""
        return {name: each for name, each in declared(self.model).items() if each.form} if self.model else {}

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.model or Any)

    def read(self, values: Values) -> Any:
        return self._adapter.validate_python(values)


@dataclass(frozen=True)
class Unaffected:
    """Stands in for a step that a feature does not need."""

    because: str


@dataclass(frozen=True)
class Feature:
    kinds: Mapping[str, Kind]
    """By label. They are exported, imported, checked and deleted with their organization."""
    regrouping: Callable[..., Any] | Unaffected
    """Its part in merges, undos and changes of records. `kith.entities.service.regrouping` calls it."""
    holdings: Callable[..., Any] | Unaffected
    """Finds what it holds on a person, to export or erase that. `kith.privacy.service.holdings` describes it."""
    forgetting: Callable[..., Any] | None = None
    """Drops what it took from texts that go or change. `kith.search.repository.passages.remove` calls it."""


@cache
def features() -> Mapping[str, Feature]:
    return {name: import_module(f"kith.{name}.feature").FEATURE for name in FEATURES}


@cache
def kinds() -> Mapping[str, Kind]:
    """Every kind of node that an organization has."""
    return {label: kind for feature in features().values() for label, kind in feature.kinds.items()}


def link_types(*, incoming: bool) -> list[str]:
    return sorted({link for kind in kinds().values() for link in kind.links if (link in kind.incoming) == incoming})
