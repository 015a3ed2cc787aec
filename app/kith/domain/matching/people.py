"""The rules for people: what each field is worth, what shows two people, and what is enough to show one."""

from collections.abc import Collection

from kith.domain.matching import addresses, companies, dates, identifiers, names
from kith.domain.matching.evidence import (
    ALIKE,
    CLOSE,
    DIFFERENT,
    PARTIAL,
    SAME,
    Agreement,
    Comparison,
    Finding,
    Findings,
    Weights,
    closest,
    exactly,
)
from kith.domain.matching.fields import Field
from kith.domain.matching.profiles import Profile

WEIGHTS = {
    Field.NATIONAL_ID: Weights(32, 0, 6, -6),
    Field.EMAIL: Weights(30, 12, 7, -3),
    Field.PHONE: Weights(24, 19, 0, -1),
    Field.BIRTH_DATE: Weights(13, 6, 2, -5),
    Field.FIRST_NAME: Weights(7, 5, 2, -6),
    Field.MIDDLE_NAME: Weights(2, 1, 1, -3),
    Field.LAST_NAME: Weights(8, 6, 3, -5),
    Field.SUFFIX: Weights(1, 0, 0, -10),
    Field.GENDER: Weights(0, 0, 0, -6),
    Field.ADDRESS: Weights(12, 9, 7, -2),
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
    Field.POSTCODE: addresses.compare_postcodes,
    Field.CITY: addresses.compare_cities,
    Field.COMPANY: companies.compare_companies,
}
_CONTACT_DETAILS = (Field.EMAIL, Field.PHONE, Field.NATIONAL_ID)
_GENERATION = 15


def compare(profile: Profile, other: Profile) -> Findings:
    findings = _compare_names(profile, other)
    for field, values in profile.values.items():
        comparison, others = _COMPARISONS.get(field), other.values.get(field)
        if comparison and others and (finding := closest(values, others, comparison)):
            findings[field] = finding
    return findings


def _compare_names(profile: Profile, other: Profile) -> Findings:
    given, family = _spelt_out(profile, Field.FIRST_NAME), _spelt_out(profile, Field.LAST_NAME)
    other_given, other_family = _spelt_out(other, Field.FIRST_NAME), _spelt_out(other, Field.LAST_NAME)
    first = closest(given, other_given, names.compare_given_names)
    last = closest(family, other_family, names.compare_names)
    if (first and first.agreement in CLOSE) or (last and last.agreement in CLOSE):
        if last and last.agreement is DIFFERENT:
            last = _double_surname(profile, other) or last
    else:
        swapped = (
            closest(family, other_given, names.compare_given_names),
            closest(given, other_family, names.compare_names),
        )
        agreements = [finding.agreement for finding in swapped if finding]
        if any(agreement in CLOSE for agreement in agreements):
            # Which is the given name is now unknown, so a difference is taken to be there, where it counts most.
            first, last = swapped[::-1] if agreements[-1] is DIFFERENT else swapped
    return {field: finding for field, finding in ((Field.FIRST_NAME, first), (Field.LAST_NAME, last)) if finding}


def _spelt_out(profile: Profile, field: Field) -> Collection[str]:
    """Once `J` is known to be John, it no longer stands for Jane."""
    values = profile.values.get(field, ())
    return values if len(values) < 2 else [name for name in values if not names.is_initial(name)] or values


def _double_surname(profile: Profile, other: Profile) -> Finding | None:
    """`Ana Garcia Lopez` is split with Garcia as a middle name, yet is also `Ana Garcia`."""
    for one, two in ((Field.MIDDLE_NAME, Field.LAST_NAME), (Field.LAST_NAME, Field.MIDDLE_NAME)):
        for name in profile.values.get(one, ()):
            if name in other.values.get(two, ()):
                return Finding(PARTIAL, name, name)
    return None


def conflict(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether something shows two people, however much else they share."""
    how = _agreements(findings)
    if DIFFERENT in (how.get(Field.SUFFIX), how.get(Field.GENDER)):
        return True
    differing = [
        field
        for field in (Field.FIRST_NAME, Field.LAST_NAME, Field.BIRTH_DATE, Field.NATIONAL_ID)
        if how.get(field) is DIFFERENT
    ]
    if how.get(Field.NATIONAL_ID) is SAME:
        return len(differing) > 2 or (len(differing) == 2 and how.get(Field.ADDRESS) not in ALIKE)
    if _postal_only(profile) and _postal_only(other) and _one_slip(differing, how):
        return False
    same_email = how.get(Field.EMAIL) in CLOSE and not identifiers.is_role_address(findings[Field.EMAIL].value)
    if how.get(Field.MIDDLE_NAME) is DIFFERENT and not same_email:
        return True
    if differing == [Field.LAST_NAME]:
        return not same_email and how.get(Field.BIRTH_DATE) is not SAME
    if born := findings.get(Field.BIRTH_DATE):
        if born.agreement not in CLOSE and dates.years_apart(born.value, born.other) >= _GENERATION:
            return True
        if differing == [Field.BIRTH_DATE]:
            return not same_email
    return bool(differing)


def _postal_only(profile: Profile) -> bool:
    return not any(field in profile.values for field in _CONTACT_DETAILS)


def _one_slip(differing: list[Field], how: dict[Field, Agreement]) -> bool:
    """Registers that hold only names, birth dates and addresses often have one of them entered wrongly."""
    if sum(how.get(field) in ALIKE for field in (Field.ADDRESS, Field.POSTCODE, Field.CITY)) < 2:
        return False
    if Field.FIRST_NAME in differing:
        return how.get(Field.BIRTH_DATE) is SAME
    if Field.LAST_NAME in differing and Field.BIRTH_DATE in differing:
        return False
    return Field.BIRTH_DATE in how and (Field.BIRTH_DATE not in differing or how.get(Field.FIRST_NAME) in CLOSE)


def sufficient(findings: Findings, shared: Collection[Field]) -> bool:
    """Whether the evidence is of a kind that can single out a person. `shared` identifiers are other people's too."""
    how = _agreements(findings)
    if any(how.get(field) is SAME and field not in shared for field in (Field.EMAIL, Field.NATIONAL_ID)):
        return True
    given, family = how.get(Field.FIRST_NAME), how.get(Field.LAST_NAME)
    named = given in CLOSE or (given is PARTIAL and family in CLOSE)
    other_email = how.get(Field.EMAIL) is DIFFERENT
    if how.get(Field.PHONE) in CLOSE and (named or not (Field.PHONE in shared or other_email)):
        return True
    born, lives = how.get(Field.BIRTH_DATE), how.get(Field.ADDRESS)
    if born in CLOSE and (given in ALIKE or family in ALIKE or lives in ALIKE or how.get(Field.EMAIL) in ALIKE):
        return True
    if how.get(Field.EMAIL) in ALIKE and named:
        return True
    if lives in ALIKE and (named or (family in CLOSE and not other_email)):
        return True
    in_full = given in CLOSE and family in CLOSE
    if in_full and born in ALIKE:
        return True
    reached_elsewhere = other_email or DIFFERENT in (how.get(Field.PHONE), lives)
    return in_full and SAME in (how.get(Field.COMPANY), how.get(Field.POSTCODE)) and not reached_elsewhere


def _agreements(findings: Findings) -> dict[Field, Agreement]:
    return {field: finding.agreement for field, finding in findings.items()}
