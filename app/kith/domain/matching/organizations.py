"""The rules for organizations. An organization is one site: a chain's branches are separate, whatever they share."""

from collections.abc import Collection

from kith.domain.matching import addresses, companies, identifiers
from kith.domain.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    Comparison,
    Findings,
    Weights,
    closest,
    exactly,
)
from kith.domain.matching.fields import Field
from kith.domain.matching.profiles import Profile

WEIGHTS = {
    Field.NATIONAL_ID: Weights(28, 0, 0, -10),
    Field.EMAIL: Weights(22, 0, 0, 0),
    Field.DOMAIN: Weights(20, 0, 0, -2),
    Field.PHONE: Weights(20, 20, 0, -2),
    Field.COMPANY: Weights(12, 10, 5, -4),
    Field.ADDRESS: Weights(16, 8, -4, -10),
    Field.POSTCODE: Weights(2, 0, -1, -2),
    Field.CITY: Weights(0, 0, 0, -4),
}
_COMPARISONS: dict[Field, Comparison] = {
    Field.NATIONAL_ID: exactly,
    Field.EMAIL: exactly,
    Field.DOMAIN: exactly,
    Field.PHONE: identifiers.compare_phones,
    Field.COMPANY: companies.compare_companies,
    Field.ADDRESS: addresses.compare_addresses,
    Field.POSTCODE: addresses.compare_postcodes,
    Field.CITY: addresses.compare_cities,
}


def compare(profile: Profile, other: Profile) -> Findings:
    findings = {}
    for field, values in profile.values.items():
        comparison, others = _COMPARISONS.get(field), other.values.get(field)
        if comparison and others and (finding := closest(values, others, comparison)):
            findings[field] = finding
    return findings


def conflict(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether something shows two sites, however much else they share."""
    how = {field: finding.agreement for field, finding in findings.items()}
    if how.get(Field.ADDRESS) in (PARTIAL, DIFFERENT) or how.get(Field.NATIONAL_ID) is DIFFERENT:
        return True
    numbers, other_numbers = _numbers(profile), _numbers(other)
    if numbers and other_numbers and numbers.isdisjoint(other_numbers):
        return True
    if how.get(Field.ADDRESS) is SAME:
        return how.get(Field.CITY) is DIFFERENT and how.get(Field.POSTCODE) is not SAME
    return DIFFERENT in (how.get(Field.CITY), how.get(Field.POSTCODE)) or (
        how.get(Field.COMPANY) in (PARTIAL, DIFFERENT) and how.get(Field.NATIONAL_ID) is not SAME
    )


def _numbers(profile: Profile) -> set[str]:
    return {number for name in profile.values.get(Field.COMPANY, ()) for number in companies.numbers_in(name)}


def sufficient(findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a site. `shared` identifiers are other sites' too."""
    how = {field: finding.agreement for field, finding in findings.items()}
    reached = [
        field for field in (Field.NATIONAL_ID, Field.EMAIL, Field.DOMAIN, Field.PHONE) if how.get(field) in CLOSE
    ]
    named = how.get(Field.COMPANY)
    if how.get(Field.ADDRESS) is SAME:
        return bool(reached) or named in ALIKE
    if how.get(Field.ADDRESS) in CLOSE and named in CLOSE:
        return bool(reached) or how.get(Field.PHONE) is None
    return any(field not in shared for field in reached) or (bool(reached) and named is SAME)
