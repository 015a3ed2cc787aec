"""The rules for organizations. An organization is one site: a chain's branches are separate, whatever they share."""

from collections.abc import Collection
from itertools import product

from kith.domain.matching import addresses, companies, identifiers
from kith.domain.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    SIMILAR,
    Comparison,
    Findings,
    Weights,
    agreements,
    compare_fields,
    exactly,
)
from kith.domain.matching.fields import Field
from kith.domain.matching.keys import IDENTIFIERS
from kith.domain.matching.profiles import Profile

WEIGHTS = {
    Field.NATIONAL_ID: Weights(28, 0, 0, -10),
    Field.EMAIL: Weights(22, 0, 0, 0),
    Field.DOMAIN: Weights(20, 0, 0, -2),
    Field.PHONE: Weights(20, 20, 10, -2),
    Field.COMPANY: Weights(12, 10, 5, -4),
    Field.ADDRESS: Weights(16, 8, -4, -10),
    Field.UNIT: Weights(1, 0, 0, -10),
    Field.POSTCODE: Weights(2, 0, -1, -2),
    Field.CITY: Weights(0, 0, 0, -4),
}
_COMPARISONS: dict[Field, Comparison] = {
    Field.NATIONAL_ID: exactly,
    Field.EMAIL: exactly,
    Field.DOMAIN: exactly,
    Field.PHONE: identifiers.compare_mistyped_phones,
    Field.COMPANY: companies.compare_companies,
    Field.ADDRESS: addresses.compare_addresses,
    Field.UNIT: exactly,
    Field.POSTCODE: addresses.compare_postcodes,
    Field.CITY: addresses.compare_cities,
}


def compare(profile: Profile, other: Profile) -> Findings:
    return compare_fields(profile.compared, other.compared, _COMPARISONS)


def conflict(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether something shows two sites, however much else they share."""
    how = agreements(findings)
    if elsewhere(findings) or how.get(Field.NATIONAL_ID) is DIFFERENT:
        return True
    if how.get(Field.COMPANY) in (SIMILAR, PARTIAL):
        pairs = product(profile.values[Field.COMPANY], other.values[Field.COMPANY])
        if any(companies.numbered_apart(*pair) for pair in pairs):
            return True
    renamed = how.get(Field.COMPANY) in (PARTIAL, DIFFERENT) and how.get(Field.NATIONAL_ID) is not SAME
    return renamed and how.get(Field.ADDRESS) is not SAME


def elsewhere(findings: Findings) -> bool:
    """Whether the two are at different places."""
    how = agreements(findings)
    if how.get(Field.ADDRESS) in (PARTIAL, DIFFERENT) or how.get(Field.UNIT) is DIFFERENT:
        return True
    if how.get(Field.ADDRESS) is SAME:
        return how.get(Field.CITY) is DIFFERENT and how.get(Field.POSTCODE) is not SAME
    return DIFFERENT in (how.get(Field.CITY), how.get(Field.POSTCODE))


def sufficient(findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a site. `shared` identifiers are other sites' too."""
    how = agreements(findings)
    reached = [field for field in IDENTIFIERS if how.get(field) in CLOSE]
    name, address = how.get(Field.COMPANY), how.get(Field.ADDRESS)
    unopposed = DIFFERENT not in (how.get(Field.PHONE), how.get(Field.DOMAIN))
    if address is SAME:
        return bool(reached) or name in CLOSE or (name is PARTIAL and unopposed)
    if address is SIMILAR:
        return name in CLOSE and (bool(reached) or unopposed)
    return any(field not in shared for field in reached) or (bool(reached) and name is SAME)


def doubtful(findings: Findings) -> bool:
    """Whether a conflict may be only a slip, which a person could tell. Other branches of a chain are not."""
    how = agreements(findings)
    return how.get(Field.COMPANY) in CLOSE and how.get(Field.ADDRESS) in ALIKE
