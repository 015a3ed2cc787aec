"""The rules for organizations. An organization is one site: a chain's branches are separate, whatever they share."""

from collections.abc import Collection

from kith.entities.matching.blocking import IDENTIFIERS
from kith.entities.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    SIMILAR,
    Errors,
    FieldRule,
    Findings,
    agreements,
    compare_fields,
)
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import addresses, companies, identifiers

FIELDS = {
    Field.NATIONAL_ID: FieldRule((28, 0, 0, -10)),
    Field.EMAIL: FieldRule((22, 0, 0, 0)),
    Field.DOMAIN: FieldRule((20, 0, 6, -2), identifiers.compare_domains),
    Field.PHONE: FieldRule((20, 20, 10, -2), identifiers.compare_mistyped_phones),
    Field.COMPANY: FieldRule((12, 10, 5, -4), companies.compare_companies),
    Field.ADDRESS: FieldRule((16, 8, -4, -10), addresses.compare_addresses),
    Field.UNIT: FieldRule((1, 0, 0, -10)),
    Field.POSTCODE: FieldRule((2, 0, -1, -2), addresses.compare_postcodes),
    Field.CITY: FieldRule((0, 0, 0, -4), addresses.compare_cities),
}


def compare(profile: Profile, other: Profile) -> Findings:
    return compare_fields(profile.compared, other.compared, FIELDS)


def conflict(profile: Profile, other: Profile, findings: Findings, errors: Errors) -> bool:
    """Whether something shows two sites, however much else they share, and whatever `errors` there may be."""
    how = agreements(findings)
    if elsewhere(findings) or how.get(Field.NATIONAL_ID) is DIFFERENT:
        return True
    if how.get(Field.COMPANY) in (None, SAME) or how.get(Field.NATIONAL_ID) is SAME:
        return False
    # A registered agent, a serviced office or a landlord lends one address and phone to many.
    agreement, name, theirs = findings[Field.COMPANY]
    sides = ((name, theirs, profile), (theirs, name, other))
    return agreement is not SIMILAR or any(
        companies.named_apart(one, two, side.values[Field.COMPANY][one][1]) for one, two, side in sides
    )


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
    host, company = findings.get(Field.DOMAIN), findings.get(Field.COMPANY)
    named_host = host and company and host.agreement in ALIKE and companies.is_host_of(host.value, company.value)
    return len(own) + (name in CLOSE) > 1 or (name is SAME and bool(named_host))


def doubtful(findings: Findings) -> bool:
    """Whether a conflict may be only a slip, which a person could tell. Other branches of a chain are not."""
    how = agreements(findings)
    if how.get(Field.COMPANY) in CLOSE:
        return how.get(Field.ADDRESS) in ALIKE
    reached = any(how.get(field) in CLOSE for field in IDENTIFIERS)
    return not elsewhere(findings) and (reached or how.get(Field.COMPANY) is PARTIAL)
