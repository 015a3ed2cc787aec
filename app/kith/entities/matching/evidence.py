"""How two values agree, and what that is worth."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Flag, StrEnum, auto
from typing import NamedTuple, Self

import orjson

from kith.entities.matching.fields import Field


class Agreement(StrEnum):
    SAME = "same"
    SIMILAR = "similar"
    """A typo, nickname or abbreviation apart."""
    PARTIAL = "partial"
    """Alike in part: an initial, a nearby date, another house in the street."""
    DIFFERENT = "different"


SAME, SIMILAR, PARTIAL, DIFFERENT = Agreement
CLOSE = (SAME, SIMILAR)
ALIKE = (SAME, SIMILAR, PARTIAL)
RANK = {agreement: rank for rank, agreement in enumerate(Agreement)}


@dataclass(frozen=True)
class Reason:
    """One field's part in a match."""

    field: Field
    value: str
    """The record's value, as written."""
    other: str
    """The entity's closest value, as written."""
    agreement: Agreement
    weight: float
    """Bits of evidence for the match, or against it when negative."""

    def dumps(self) -> str:
        return orjson.dumps((self.field, self.value, self.other, self.agreement, self.weight)).decode()

    @classmethod
    def loads(cls, text: str) -> Self:
        field, value, other, agreement, weight = orjson.loads(text)
        return cls(Field(field), value, other, Agreement(agreement), weight)


class Errors(Flag):
    """The entry errors to allow for."""

    NONE = 0
    TYPOS = auto()
    """Names a letter apart."""
    SLIPS = auto()
    """One wholly wrong value in a postal record."""


class FieldMatch(NamedTuple):
    """The closest pair among two profiles' normalised values of one field."""

    agreement: Agreement
    value: str
    other: str


Values = Mapping[Field, Collection[str]]
Findings = dict[Field, FieldMatch]
Comparison = Callable[[str, str], Agreement | None]
"""Compares two unequal normalised values. None means that they say nothing about each other."""


def closest(values: Collection[str], others: Collection[str], compare: Comparison) -> FieldMatch | None:
    for value in values:
        if value in others:
            return FieldMatch(SAME, value, value)
    found = [FieldMatch(how, value, other) for value in values for other in others if (how := compare(value, other))]
    return min(found, key=lambda each: RANK[each.agreement]) if found else None


def compare_fields(values: Values, others: Values, rules: Mapping[Field, "FieldRule"]) -> Findings:
    both = ((field, rules[field].compare) for field in values if field in others and field in rules)
    return {
        field: found for field, compare in both if compare and (found := closest(values[field], others[field], compare))
    }


def agreements(findings: Findings) -> dict[Field, Agreement]:
    return {field: finding.agreement for field, finding in findings.items()}


def exactly(_value: str, _other: str) -> Agreement:
    return DIFFERENT


class FieldRule(NamedTuple):
    weights: tuple[float, float, float, float]
    """Bits of evidence for each way in which the field can agree, in the order of `Agreement`."""
    compare: Comparison | None = exactly
    """None for the parts of a name, which are compared together."""
