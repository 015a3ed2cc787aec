"""What matching knows of one record, or of all the records of one entity."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import orjson

from kith.entities.matching.blocking import IDENTIFIERS, counted_keys, lookup_keys
from kith.entities.matching.fields import Field
from kith.entities.matching.values.addresses import spelt_out
from kith.entities.models import EntityKind

MOST_IDENTIFIERS = 32
MOST_VALUES = 6
_FIELDS = {field.value: field for field in Field}
_FLAGS = ("declared", "in_parts")

Sighting = tuple[int, str]
"""How many records hold a value, and how the newest of them wrote it."""


@dataclass(frozen=True)
class Profile:
    kind: EntityKind
    label: str | None
    """The name that most records give, and among those the newest, as written."""
    values: Mapping[Field, Mapping[str, Sighting]]
    """Each field's normalised values: the most often seen first, and among those the newest."""
    declared: bool = False
    """Whether a record was said to be a person's, by its kind, a name in parts or a birth date."""
    in_parts: bool = False
    """Whether a record said which name is the given one. A whole name may start with the family's."""
    references: Mapping[str, Sequence[str]] = dataclasses.field(default_factory=dict)
    """What a record calls its employer, manager or parent, by the field. An empty list says that it has none."""

    @cached_property
    def compared(self) -> Mapping[Field, Collection[str]]:
        """The values that others are compared with."""
        if len(addresses := self.values.get(Field.ADDRESS, ())) < 2:
            return self.values
        return {**self.values, Field.ADDRESS: spelt_out(addresses)}

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The keys by which this profile finds candidates, and is found."""
        return lookup_keys(self.kind, self._listed())

    @cached_property
    def counted(self) -> tuple[str, ...]:
        """Further keys whose holders are counted, but never looked up."""
        return counted_keys(self.kind, self._listed())

    @property
    def type(self) -> str | None:
        """A thing's."""
        names = self.values.get(Field.NAME, ()) if self.kind is EntityKind.THING else ()
        return next((name.partition(":")[0] for name in names), None)

    def keyed_as(self, other: Self) -> bool:
        """Whether the two are sure to have the same keys, which is quicker to tell than to list them."""
        return self.kind is other.kind and self._listed() == other._listed()

    def _listed(self) -> dict[Field, list[str]]:
        return {field: list(values) for field, values in self.values.items()}

    def canonical(self) -> dict[str, str]:
        """The best value of each field, for display."""
        best = {field.value: next(iter(values.values()))[1] for field, values in self.values.items()}
        return best | {"type": self.type} if self.type else best

    def written(self) -> set[str]:
        """Every value, as a `Reason` would quote it."""
        return {written for values in self.values.values() for _, written in values.values()}

    def dumps(self) -> str:
        """The stored form: `{"kind", "label", "values": {field: [[normal, records, written], ...]}}` and set flags."""
        values = {f.value: [(normal, *each) for normal, each in seen.items()] for f, seen in self.values.items()}
        stored: dict[str, object] = {"kind": self.kind, "label": self.label, "values": values}
        if self.references:
            stored["references"] = {str(field): texts for field, texts in self.references.items()}
        return orjson.dumps(stored | {flag: True for flag in _FLAGS if getattr(self, flag)}).decode()

    @classmethod
    def loads(cls, text: str) -> Self:
        stored = orjson.loads(text)
        values = {
            _FIELDS[field]: {normal: (records, written) for normal, records, written in seen}
            for field, seen in stored["values"].items()
        }
        declared, in_parts = (flag in stored for flag in _FLAGS)
        references = stored.get("references", {})
        return cls(EntityKind(stored["kind"]), stored["label"], values, declared, in_parts, references)


def pool(profiles: Sequence[Profile]) -> Profile:
    """One profile for all of these, given oldest first. It has the oldest one's kind, and a bounded size."""
    pooled: dict[Field, dict[str, Sighting]] = {}
    for profile in reversed(profiles):
        for field, values in profile.values.items():
            seen = pooled.setdefault(field, {})
            for normal, (records, written) in values.items():
                before, newest = seen.get(normal, (0, written))
                seen[normal] = (before + records, newest)
    kind, best = profiles[0].kind, {field: _best(field, seen) for field, seen in pooled.items()}
    named = [profile for profile in reversed(profiles) if profile.label]
    label = max(named, key=partial(_agreement, kind, best)).label if named else None
    return Profile(kind, label, best, any(each.declared for each in profiles), any(each.in_parts for each in profiles))


def _agreement(kind: EntityKind, best: Mapping[Field, Mapping[str, Sighting]], profile: Profile) -> int:
    """How many parts of a profile's name are the usual ones, so that one record's typo does not become the label."""
    parts = (Field.FIRST_NAME, Field.LAST_NAME) if kind is EntityKind.PERSON else (Field.COMPANY,)
    return sum(next(iter(profile.values[part])) == next(iter(best[part])) for part in parts if part in profile.values)


def _best(field: Field, seen: dict[str, Sighting]) -> dict[str, Sighting]:
    """The most often seen values, and always the newest, which could otherwise never gain a place."""
    room = MOST_IDENTIFIERS if field in IDENTIFIERS else MOST_VALUES
    ranked = sorted(seen, key=lambda normal: -seen[normal][0])[:room]
    if (newest := next(iter(seen))) not in ranked:
        ranked[-1] = newest
    return {normal: seen[normal] for normal in ranked}
