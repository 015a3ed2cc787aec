"""The rules for people: what each field is worth, what shows two people, and what is enough to show one."""

from collections.abc import Collection, Mapping

from kith.core.text.phones import LineType, line_of
from kith.entities.matching.blocking import IDENTIFIERS
from kith.entities.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    SIMILAR,
    Agreement,
    Errors,
    FieldRule,
    Findings,
    agreements,
    compare_fields,
)
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import addresses, companies, dates, full_names, identifiers, names

FIELDS = {
    Field.NATIONAL_ID: FieldRule((32, 0, 6, -6), identifiers.compare_national_ids),
    Field.EMAIL: FieldRule((30, 13, 10, -3), identifiers.compare_emails),
    Field.PHONE: FieldRule((24, 19, 10, -1), identifiers.compare_phones),
    Field.BIRTH_DATE: FieldRule((13, 7, 5, -5), dates.compare_birth_dates),
    Field.FIRST_NAME: FieldRule((7, 5, 2, -6), None),
    Field.MIDDLE_NAME: FieldRule((2, 1, 1, -3), None),
    Field.LAST_NAME: FieldRule((8, 6, 3, -5), None),
    Field.SUFFIX: FieldRule((1, 0, 0, -10)),
    Field.GENDER: FieldRule((0, 0, 0, -6)),
    Field.ADDRESS: FieldRule((12, 9, 7, -2), addresses.compare_addresses),
    Field.UNIT: FieldRule((1, 0, 0, -3)),
    Field.POSTCODE: FieldRule((6, 0, 2, -1), addresses.compare_postcodes),
    Field.CITY: FieldRule((4, 3, 0, -1), addresses.compare_cities),
    Field.COMPANY: FieldRule((5, 3, 0, -1), companies.compare_companies),
}
_OF_NAMESAKES = FIELDS | {Field.PHONE: FIELDS[Field.PHONE]._replace(compare=identifiers.compare_mistyped_phones)}
_NAMES = (Field.FIRST_NAME, Field.LAST_NAME)
_WAYS_TO_REACH = (Field.EMAIL, Field.PHONE, Field.ADDRESS)
_LOCALITY = (Field.POSTCODE, Field.CITY)
_GENERATION = 15


def strangers(profile: Profile, other: Profile) -> bool:
    """A quick test that most candidates end at: born apart, with nothing in common that could outweigh it."""

    def how(*fields: Field) -> set[Agreement]:
        values = {field: profile.values.get(field, ()) for field in fields}
        return {found.agreement for found in compare_fields(values, other.values, FIELDS).values()}

    return how(Field.BIRTH_DATE) == {DIFFERENT} and how(*_WAYS_TO_REACH, Field.NATIONAL_ID) <= {DIFFERENT}


def compare(profile: Profile, other: Profile) -> Findings:
    named = full_names.compare(profile, other)
    namesakes = all(field in named and named[field].agreement in CLOSE for field in _NAMES)
    return named | compare_fields(profile.compared, other.compared, _OF_NAMESAKES if namesakes else FIELDS)


def conflict(profile: Profile, other: Profile, findings: Findings, errors: Errors) -> bool:
    """Whether something shows two people, however much else they share. `errors` excuse some of it."""
    how = agreements(findings)
    if DIFFERENT in (how.get(Field.SUFFIX), how.get(Field.GENDER)):
        return True
    differing = {field for field in (*_NAMES, Field.BIRTH_DATE, Field.NATIONAL_ID) if how.get(field) is DIFFERENT}
    born = how.get(Field.BIRTH_DATE)
    if how.get(Field.NATIONAL_ID) is SAME:
        at_home = how.get(Field.ADDRESS) in ALIKE
        if at_home and Errors.SLIPS in errors:
            return False
        # A child's record may hold a parent's id.
        return len(differing) > 1 + at_home or (Field.FIRST_NAME in differing and born not in ALIKE)
    if born is SAME and how.get(Field.FIRST_NAME) is SAME and how.get(Field.ADDRESS) in ALIKE:
        differing.discard(Field.NATIONAL_ID)
    slips = Errors.SLIPS in errors and postal_only(profile) and postal_only(other)
    if slips and _one_slip(differing, how):
        return Field.NATIONAL_ID in differing and full_names.could_be_relatives(profile, other, findings, True)
    email = findings.get(Field.EMAIL)
    mail = email.agreement if email and not identifiers.is_role_address(email.value) else None
    if how.get(Field.UNIT) is DIFFERENT and Field.FIRST_NAME not in how and mail is not SAME:
        return True
    if born is DIFFERENT:
        if mail not in ALIKE or dates.years_apart(*findings[Field.BIRTH_DATE][1:]) >= _GENERATION:
            return True
        if how.get(Field.FIRST_NAME) is not SAME and not own_email(profile, other, findings):
            return True
        differing.remove(Field.BIRTH_DATE)
    if Field.LAST_NAME in differing and _renamed(profile, other, findings):
        differing.remove(Field.LAST_NAME)
    if differing or (slips and born is SAME):
        return bool(differing)
    return _relatives(profile, other, findings, Errors.TYPOS in errors, slips)


def _renamed(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether another surname is a married name, which takes two details, one of them the person's own."""
    how = agreements(findings)
    reached = sum(how.get(field) in CLOSE for field in _WAYS_TO_REACH)
    if Field.FIRST_NAME in how and not full_names.given_is_known(profile, other, findings):
        return False
    if how.get(Field.BIRTH_DATE) is SAME:
        return bool(reached) or how.get(Field.EMAIL) in ALIKE or how.get(Field.POSTCODE) in CLOSE
    return reached + (how.get(Field.BIRTH_DATE) in ALIKE) > 1 and own_email(profile, other, findings)


def _relatives(profile: Profile, other: Profile, findings: Findings, typos: bool, slips: bool) -> bool:
    """Whether names that are alike are more likely those of two people, who share what a household does."""
    how = agreements(findings)
    given, family, email, phone = map(findings.get, (*_NAMES, Field.EMAIL, Field.PHONE))
    born_together = how.get(Field.BIRTH_DATE) in CLOSE
    titled = not born_together and how.get(Field.GENDER) is not SAME and full_names.one_is_titled(profile, other)
    if titled or how.get(Field.MIDDLE_NAME) is DIFFERENT:
        return True
    # One detail that others could share is too little to take a name for another's misspelling.
    details = sum(how.get(field) in ALIKE for field in (*_WAYS_TO_REACH, Field.COMPANY))
    twice = slips or details > 1 or how.get(Field.BIRTH_DATE) in ALIKE
    # Colleagues are seldom siblings.
    typos = (typos and twice) or (how.get(Field.COMPANY) in CLOSE and Field.ADDRESS not in how)
    singled_out = born_together or (phone and phone.agreement in CLOSE and line_of(phone.value) is LineType.MOBILE)
    unsure = full_names.could_be_relatives(profile, other, findings, typos)
    unsure |= not singled_out and full_names.one_is_named_after(profile, other)
    unsure |= not twice and family is not None and not names.is_slip(family.value, family.other)
    if given and given.agreement is not SAME and not any(map(names.is_initial, given[1:])):
        # Nobody makes the same typo in their name and in their address, and few go by two forms of it.
        one, two = (address.rpartition("@")[0] for address in email[1:]) if email else ("", "")
        if given.value in one and given.other in two and not (given.value in two and given.other in one):
            return not (singled_out and names.is_variant(given.value, given.other))
        if given.agreement is PARTIAL:
            unsure |= how.get(Field.BIRTH_DATE) not in ALIKE or (how.get(Field.PHONE) in ALIKE and not typos)
    return unsure and not own_email(profile, other, findings)


def own_email(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether the two agree in an address that is one person's."""
    email = findings.get(Field.EMAIL)
    if email is None or email.agreement not in ALIKE:
        return False
    given, family = (_both(profile, other, field) for field in _NAMES)
    if full_names.may_end_in_given_names(profile, other, findings):
        # `wang@` is the whole family's.
        given = list(findings[Field.LAST_NAME][1:])
    return any(identifiers.is_own_address(address, given, family) for address in set(email[1:]))


def postal_only(profile: Profile) -> bool:
    return Field.EMAIL not in profile.values and Field.PHONE not in profile.values


def _one_slip(differing: set[Field], how: Mapping[Field, Agreement]) -> bool:
    """Registers that hold only names, birth dates and addresses often have one of them entered wrongly.

    The price is that twins, or a parent and child of one name, are taken for one person if they live together and
    their records hold nothing else. So such a match is only `presumed`, and only where typos are common.
    """
    places = [how.get(field) for field in (Field.ADDRESS, *_LOCALITY)]
    if DIFFERENT in (places[0], how.get(Field.UNIT)) or sum(place in ALIKE for place in places) < 2:
        return False
    if Field.NATIONAL_ID in how and (Field.FIRST_NAME in differing or how.get(Field.BIRTH_DATE) not in ALIKE):
        return False
    if Field.FIRST_NAME in differing:
        return how.get(Field.BIRTH_DATE) is SAME or (how.get(Field.BIRTH_DATE) is SIMILAR and len(differing) == 1)
    return len(differing) == 1 and how.get(Field.FIRST_NAME) in CLOSE and places[0] in ALIKE


def sufficient(profile: Profile, other: Profile, findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a person. `shared` identifiers are other people's too."""
    how = agreements(findings)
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
    opposed = sum(how.get(field) is DIFFERENT for field in _WAYS_TO_REACH)
    reached_apart = sum(how.get(field) is DIFFERENT for field in (Field.EMAIL, Field.PHONE))
    agreeing = [field for field in IDENTIFIERS if how.get(field) is SAME or (field is Field.PHONE and phone in CLOSE)]
    own = {field for field in agreeing if field not in shared and (field is not Field.PHONE or one_email)}
    ways = (
        # An identifier of their own. Beside a detail that differs it may be a stand-in, so it takes something more.
        own and not opposed,
        Field.EMAIL in own and own_email(profile, other, findings),
        own - {Field.PHONE} and (len(agreeing) > 1 or born in ALIKE),
        Field.NATIONAL_ID in own and half_named,
        # Any identifier, and a name to go with it.
        (agreeing or phone in ALIKE) and named and not opposed,
        (agreeing or phone in ALIKE) and in_full and _is_real_name(profile, other, bool(reached_apart)),
        mistyped_email and (born in ALIKE or (in_full and (email is SIMILAR or born is not None))),
        # A birth date: the less exact it is, the more must agree beside it.
        born is SAME and (in_full or address in ALIKE or phone in ALIKE),
        born is SAME and (given in ALIKE or family in ALIKE) and DIFFERENT not in (phone, address, postcode),
        born is SAME and half_named and postcode is SAME and phone is not DIFFERENT,
        born in ALIKE and half_named and address in ALIKE and (local or address in CLOSE),
        born in ALIKE and in_full and unopposed,
        born is SIMILAR and in_full and (postcode is SAME or how.get(Field.COMPANY) in CLOSE),
        born is SIMILAR and half_named and local and unopposed,
        # A name at one home, or at one employer.
        address in CLOSE and not elsewhere and half_named and unopposed,
        address in CLOSE and not elsewhere and named and given is SAME and reached_apart < 2,
        address is PARTIAL and in_full and local and DIFFERENT not in (email, phone, postcode),
        how.get(Field.COMPANY) in CLOSE and given in CLOSE and family in CLOSE and unopposed,
    )
    return any(ways)


def _is_real_name(profile: Profile, other: Profile, surely: bool) -> bool:
    """Whether it is no role, such as `Walk-in Customer`. It `surely` is if it is known, or their email spells it."""
    given, family, emails = (_both(profile, other, field) for field in (*_NAMES, Field.EMAIL))
    if any(identifiers.is_own_address(email, given, family) for email in emails):
        return True
    known = any(map(names.is_personal, given + family))
    return (known or not surely) and not any(identifiers.is_role_address(f"{name}@") for name in family)


def _both(profile: Profile, other: Profile, field: Field) -> list[str]:
    return [*profile.values.get(field, ()), *other.values.get(field, ())]


def doubtful(findings: Findings) -> bool:
    """Whether a conflict may be only a slip, which a person could tell. Ordinary housemates and namesakes are not."""
    how = agreements(findings)
    email, given = findings.get(Field.EMAIL), findings.get(Field.FIRST_NAME)
    if email and email.agreement is SAME and not identifiers.is_role_address(email.value):
        return True
    together = any(how.get(field) in CLOSE for field in _WAYS_TO_REACH)
    # Transliteration is too loose to show for certain that two names differ.
    alike = given is None or given.agreement in ALIKE or given.value.isascii() != given.other.isascii()
    return how.get(Field.NATIONAL_ID) is SAME or (together and (alike or how.get(Field.BIRTH_DATE) in CLOSE))
