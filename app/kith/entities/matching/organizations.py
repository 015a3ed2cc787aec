"""The rules for organizations. An organization is one site: a chain's branches are separate, whatever they share."""

from collections.abc import Collection
from itertools import product

from kith.entities.matching.blocking import IDENTIFIERS
from kith.entities.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    SIMILAR,
    Comparison,
    Errors,
    Findings,
    Weights,
    agreements,
    compare_fields,
    exactly,
)
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import addresses, companies, identifiers

WEIGHTS = {
    Field.NATIONAL_ID: Weights(28, 0, 0, -10),
    Field.EMAIL: Weights(22, 0, 0, 0),
    Field.DOMAIN: Weights(20, 0, 6, -2),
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
    Field.DOMAIN: identifiers.compare_domains,
    Field.PHONE: identifiers.compare_mistyped_phones,
    Field.COMPANY: companies.compare_companies,
    Field.ADDRESS: addresses.compare_addresses,
    Field.UNIT: exactly,
    Field.POSTCODE: addresses.compare_postcodes,
    Field.CITY: addresses.compare_cities,
}


def compare(profile: Profile, other: Profile) -> Findings:
    return compare_fields(profile.compared, other.compared, _COMPARISONS)


def conflict(profile: Profile, other: Profile, findings: Findings, errors: Errors) -> bool:
    """Whether something shows two sites, however much else they share, and whatever `errors` there may be."""
    how = agreements(findings)
    if elsewhere(findings) or how.get(Field.NATIONAL_ID) is DIFFERENT:
        return True
    if how.get(Field.COMPANY) in (SIMILAR, PARTIAL):
        pairs = product(profile.values[Field.COMPANY], other.values[Field.COMPANY])
        if any(companies.numbered_apart(*pair) for pair in pairs):
            return True
    # A registered agent, a serviced office or a landlord lends one address and phone to many.
    return how.get(Field.COMPANY) in (PARTIAL, DIFFERENT) and how.get(Field.NATIONAL_ID) is not SAME


def elsewhere(findings: Findings) -> bool:
    """Whether the two are at different places."""
    how = agreements(findings)
    if how.get(Field.ADDRESS) in (PARTIAL, DIFFERENT) or how.get(Field.UNIT) is DIFFERENT:
        return True
    if how.get(Field.ADDRESS) is SAME:
        return how.get(Field.CITY) is DIFFERENT and how.get(Field.POSTCODE) is not SAME
    return DIFFERENT in (how.get(Field.CITY), how.get(Field.POSTCODE))


def sufficient(profile: Profile, other: Profile, findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a site. `shared` identifiers are other sites' too."""
    how = agreements(findings)
    reached = [field for field in IDENTIFIERS if how.get(field) in CLOSE]
    name, address = how.get(Field.COMPANY), how.get(Field.ADDRESS)
    unopposed = DIFFERENT not in (how.get(Field.PHONE), how.get(Field.DOMAIN))
    if address is SAME:
        return bool(reached) or name in CLOSE
    if address is SIMILAR:
        return name in CLOSE and (bool(reached) or unopposed)
    own = [field for field in reached if field not in shared]
    if all(how.get(field) in (None, *CLOSE) for field in IDENTIFIERS):
        return bool(own) or (name is SAME and bool(reached))
    # They differ in one detail, so another is not enough alone.
    return Field.NATIONAL_ID in own or len(own) + (name in CLOSE) > 1 or (name is SAME and _is_named_host(findings))


def _is_named_host(findings: Findings) -> bool:
    domain, name = findings.get(Field.DOMAIN), findings[Field.COMPANY]
    return domain is not None and domain.agreement in ALIKE and companies.is_host_of(domain.value, name.value)


def doubtful(findings: Findings) -> bool:
    """Whether a conflict may be only a slip, which a person could tell. Other branches of a chain are not."""
    how = agreements(findings)
    if how.get(Field.COMPANY) in CLOSE:
        return how.get(Field.ADDRESS) in ALIKE
    reached = any(how.get(field) in CLOSE for field in IDENTIFIERS)
    return not elsewhere(findings) and (reached or how.get(Field.COMPANY) is PARTIAL)
