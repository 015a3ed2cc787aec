"""The rules for people: what each field is worth, what shows two people, and what is enough to show one."""

from collections.abc import Collection, Iterable, Mapping

from kith.domain.entities import EntityKind
from kith.domain.matching import addresses, companies, dates, identifiers, names
from kith.domain.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    SIMILAR,
    Agreement,
    Comparison,
    Finding,
    Findings,
    Weights,
    agreements,
    closest,
    compare_fields,
    exactly,
)
from kith.domain.matching.fields import Field
from kith.domain.matching.profiles import Profile
from kith.domain.matching.text import words

WEIGHTS = {
    Field.NATIONAL_ID: Weights(32, 0, 6, -6),
    Field.EMAIL: Weights(30, 13, 10, -3),
    Field.PHONE: Weights(24, 19, 10, -1),
    Field.BIRTH_DATE: Weights(13, 7, 5, -5),
    Field.FIRST_NAME: Weights(7, 5, 2, -6),
    Field.MIDDLE_NAME: Weights(2, 1, 1, -3),
    Field.LAST_NAME: Weights(8, 6, 3, -5),
    Field.SUFFIX: Weights(1, 0, 0, -10),
    Field.GENDER: Weights(0, 0, 0, -6),
    Field.ADDRESS: Weights(12, 9, 7, -2),
    Field.UNIT: Weights(1, 0, 0, -3),
    Field.POSTCODE: Weights(6, 0, 2, -1),
    Field.CITY: Weights(4, 3, 0, -1),
    Field.COMPANY: Weights(5, 3, 0, -1),
}
_COMPARISONS: dict[Field, Comparison] = {
    Field.NATIONAL_ID: identifiers.compare_national_ids,
    Field.EMAIL: identifiers.compare_emails,
    Field.PHONE: identifiers.compare_phones,
    Field.BIRTH_DATE: dates.compare_birth_dates,
    Field.MIDDLE_NAME: names.compare_given_names,
    Field.SUFFIX: exactly,
    Field.GENDER: exactly,
    Field.ADDRESS: addresses.compare_addresses,
    Field.UNIT: exactly,
    Field.POSTCODE: addresses.compare_postcodes,
    Field.CITY: addresses.compare_cities,
    Field.COMPANY: companies.compare_companies,
}
_OF_NAMESAKES = _COMPARISONS | {Field.PHONE: identifiers.compare_mistyped_phones}
_CONTACT_DETAILS = (Field.EMAIL, Field.PHONE, Field.NATIONAL_ID)
_OUTWEIGHING = (Field.ADDRESS, *_CONTACT_DETAILS)
_NAMES = (Field.FIRST_NAME, Field.LAST_NAME)
_CLOSENESS = {SAME: 3, SIMILAR: 2, PARTIAL: 1, DIFFERENT: 0}
_LOCALITY = (Field.POSTCODE, Field.CITY)
_GENERATION = 15


def strangers(profile: Profile, other: Profile) -> bool:
    """A quick test that most candidates end at: born apart, with nothing in common that could outweigh it."""

    def how(field: Field) -> Agreement | None:
        found = closest(profile.values.get(field, ()), other.values.get(field, ()), _COMPARISONS[field])
        return found.agreement if found else None

    return how(Field.BIRTH_DATE) is DIFFERENT and not any(how(field) in ALIKE for field in _OUTWEIGHING)


def compare(profile: Profile, other: Profile) -> Findings:
    named = _compare_names(profile, other)
    namesakes = sum(finding.agreement in CLOSE for finding in named.values()) == len(_NAMES)
    return named | compare_fields(profile.compared, other.compared, _OF_NAMESAKES if namesakes else _COMPARISONS)


def _compare_names(profile: Profile, other: Profile) -> Findings:
    given, family, other_given, other_family = (
        names.spelt_out(side.values.get(field, ())) for side in (profile, other) for field in _NAMES
    )
    first = closest(given, other_given, names.compare_given_names)
    last = closest(family, other_family, names.compare_names)
    if last and last.agreement is DIFFERENT:
        last = _double_surname(profile, other) or last
    if not (first and last and first.agreement in CLOSE and last.agreement in CLOSE):
        swapped = (
            closest(family, other_given, names.compare_given_names),
            closest(given, other_family, names.compare_names),
        )
        if _closeness(swapped) > max(_closeness((first, last)), 1):
            # Which is the given name is now unknown, so a difference is taken to be there, where it counts most.
            first, last = swapped[::-1] if swapped[1] and swapped[1].agreement is DIFFERENT else swapped
    return {field: finding for field, finding in zip(_NAMES, (first, last), strict=True) if finding}


def _closeness(findings: Iterable[Finding | None]) -> int:
    return sum(_CLOSENESS[finding.agreement] for finding in findings if finding)


def _double_surname(profile: Profile, other: Profile) -> Finding | None:
    """`Ana Garcia Lopez` is split with Garcia as a middle name, yet is also `Ana Garcia`."""
    for one, two in ((Field.MIDDLE_NAME, Field.LAST_NAME), (Field.LAST_NAME, Field.MIDDLE_NAME)):
        for name in profile.values.get(one, ()):
            if name in other.values.get(two, ()):
                return Finding(PARTIAL, name, name)
    return None


def conflict(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether something shows two people, however much else they share, and even if records are sloppy."""
    return _conflict(findings, slips=postal_only(profile) and postal_only(other))


def strict_conflict(findings: Findings) -> bool:
    """Whether something shows two people, if no name or birth date is taken for an entry error."""
    return _conflict(findings, slips=False)


def _conflict(findings: Findings, slips: bool) -> bool:
    how = agreements(findings)
    if DIFFERENT in (how.get(Field.SUFFIX), how.get(Field.GENDER)):
        return True
    differing = {field for field in (*_NAMES, Field.BIRTH_DATE, Field.NATIONAL_ID) if how.get(field) is DIFFERENT}
    if how.get(Field.NATIONAL_ID) is SAME:
        return len(differing) > 2 or (len(differing) == 2 and how.get(Field.ADDRESS) not in ALIKE)
    if how.get(Field.BIRTH_DATE) is SAME and how.get(Field.FIRST_NAME) is SAME and how.get(Field.ADDRESS) in ALIKE:
        differing.discard(Field.NATIONAL_ID)
    if slips and _one_slip(differing, how):
        return False
    email = findings.get(Field.EMAIL)
    mail = email.agreement if email and not identifiers.is_role_address(email.value) else None
    if how.get(Field.UNIT) is DIFFERENT and Field.FIRST_NAME not in how and mail is not SAME:
        return True
    born = findings.get(Field.BIRTH_DATE)
    if born and born.agreement is DIFFERENT:
        if mail not in ALIKE or dates.years_apart(born.value, born.other) >= _GENERATION:
            return True
        differing.remove(Field.BIRTH_DATE)
    in_touch = mail in ALIKE or any(how.get(field) in CLOSE for field in (Field.PHONE, Field.ADDRESS, Field.POSTCODE))
    if mail is SAME or (how.get(Field.BIRTH_DATE) is SAME and in_touch):
        # People change their surnames.
        differing.discard(Field.LAST_NAME)
    return bool(differing) or (mail is not SAME and _other_given_name(findings))


def _other_given_name(findings: Findings) -> bool:
    """Whether given names that could be a slip apart are more likely two names."""
    how = agreements(findings)
    if how.get(Field.MIDDLE_NAME) is DIFFERENT:
        return True
    given, email = findings.get(Field.FIRST_NAME), findings.get(Field.EMAIL)
    if not given or given.agreement is SAME or names.is_initial(given.value) or names.is_initial(given.other):
        return False
    if email and not names.is_variant(given.value, given.other):
        # Nobody makes the same typo in their name and in their address.
        mailboxes = (words(address.rpartition("@")[0]) for address in (email.value, email.other))
        if all(name in mailbox for name, mailbox in zip((given.value, given.other), mailboxes, strict=True)):
            return True
    return given.agreement is PARTIAL and (how.get(Field.BIRTH_DATE) not in ALIKE or how.get(Field.PHONE) in ALIKE)


def postal_only(profile: Profile) -> bool:
    return profile.kind is EntityKind.PERSON and not any(field in profile.values for field in _CONTACT_DETAILS)


def _one_slip(differing: set[Field], how: Mapping[Field, Agreement]) -> bool:
    """Registers that hold only names, birth dates and addresses often have one of them entered wrongly.

    The price is that twins, or a parent and child of one name, are taken for one person if they live together and
    their records hold nothing else. So such a match is only `presumed`, and only where records are sloppy.
    """
    places = [how.get(field) for field in (Field.ADDRESS, *_LOCALITY)]
    if DIFFERENT in (places[0], how.get(Field.UNIT)) or sum(place in ALIKE for place in places) < 2:
        return False
    if Field.FIRST_NAME in differing:
        return how.get(Field.BIRTH_DATE) is SAME or (how.get(Field.BIRTH_DATE) is SIMILAR and len(differing) == 1)
    return len(differing) == 1 and how.get(Field.FIRST_NAME) in CLOSE and places[0] in ALIKE


def sufficient(findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a person. `shared` identifiers are other people's too."""
    how = agreements(findings)
    if any(how.get(field) is SAME and field not in shared for field in (Field.EMAIL, Field.NATIONAL_ID)):
        return True
    given, family, born = how.get(Field.FIRST_NAME), how.get(Field.LAST_NAME), how.get(Field.BIRTH_DATE)
    email, phone, postcode = how.get(Field.EMAIL), how.get(Field.PHONE), how.get(Field.POSTCODE)
    address = DIFFERENT if how.get(Field.UNIT) is DIFFERENT else how.get(Field.ADDRESS)
    in_full = given in ALIKE and family in ALIKE and (given in CLOSE or family in CLOSE)
    named = in_full or given in CLOSE
    half_named = named or family in CLOSE
    places = [how[field] for field in _LOCALITY if field in how]
    local = any(place in ALIKE for place in places)
    elsewhere = bool(places) and not local
    unopposed = DIFFERENT not in (email, phone, address) and not elsewhere
    mistyped_email = email in (SIMILAR, PARTIAL)
    one_email = email is None or (email is SIMILAR and identifiers.surely_mistyped(*findings[Field.EMAIL][1:]))
    ways = (
        # A number of their own, or a shared identifier and a name to go with it.
        phone in CLOSE and Field.PHONE not in shared and one_email,
        named and (phone in ALIKE or email is SAME or how.get(Field.NATIONAL_ID) is SAME),
        mistyped_email and (born in ALIKE or (in_full and (email is SIMILAR or born is not None))),
        # A birth date: the less exact it is, the more must agree beside it.
        born is SAME and (in_full or address in ALIKE or phone in ALIKE),
        born is SAME and (given in ALIKE or family in ALIKE) and DIFFERENT not in (phone, address, postcode),
        born is SAME and half_named and postcode is SAME and phone is not DIFFERENT,
        born in ALIKE and half_named and address in ALIKE and (local or address in CLOSE),
        born in ALIKE and in_full and unopposed,
        born is SIMILAR and in_full and postcode is SAME,
        born is SIMILAR and half_named and local and unopposed,
        # A name at one home, or at one employer.
        address in CLOSE and not elsewhere and (named or (half_named and unopposed)),
        address is PARTIAL and in_full and local and DIFFERENT not in (email, phone, postcode),
        how.get(Field.COMPANY) in CLOSE and given in CLOSE and family in CLOSE and unopposed,
    )
    return any(ways)


def doubtful(findings: Findings) -> bool:
    """Whether a conflict may be only a slip, which a person could tell. Ordinary housemates and namesakes are not."""
    how = agreements(findings)
    email = findings.get(Field.EMAIL)
    if email and email.agreement is SAME and not identifiers.is_role_address(email.value):
        return True
    together = how.get(Field.PHONE) in CLOSE or how.get(Field.ADDRESS) in CLOSE
    alike = how.get(Field.FIRST_NAME) in ALIKE or how.get(Field.BIRTH_DATE) in CLOSE
    return how.get(Field.NATIONAL_ID) is SAME or (together and alike)
