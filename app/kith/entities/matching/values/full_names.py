"""Compares two people's names as wholes: in any order, and with an eye for relatives, whose names are much alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial
from itertools import product

from kith.entities.matching.evidence import ALIKE, CLOSE, DIFFERENT, PARTIAL, RANK, SAME, FieldMatch, Findings, closest
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import names

_PARTS = (Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME)
_FEMININE = ("ova", "eva", "ina", "ska", "aya")
_WIFE = re.compile(r"(?i)(?:mrs|mme|madame)\b")
_SHORT = 4
_as_given = partial(closest, compare=names.compare_given_names)
_as_family = partial(closest, compare=names.compare_names)


def compare(profile: Profile, other: Profile) -> Findings:
    given, middle, family, other_given, other_middle, other_family = (
        names.spelt_out(side.values.get(field, ())) for side in (profile, other) for field in _PARTS
    )
    first, between = _as_given(given, other_given), _as_given(middle, other_middle)
    last = _as_family(family, other_family)
    if last and last.agreement is DIFFERENT:
        last = _double_surname(profile, other) or last
    if not (first and last and first.agreement in CLOSE and last.agreement in CLOSE):
        # With the family name first, the given name is read as a middle name or the last.
        for one, two in (
            (_as_given([*family, *middle], other_given), _as_family(given, other_family)),
            (_as_given(given, [*other_family, *other_middle]), _as_family(family, other_given)),
        ):
            if _closeness((one, two)) > max(_closeness((first, last)), 1):
                # Which is the given name is now unknown, so a difference is taken to be there, where it counts most.
                first, last = (two, one) if two and two.agreement is DIFFERENT else (one, two)
                between = None
    if first and last and first.agreement in ALIKE and last.agreement in ALIKE:
        # Each has a word that the other lacks, however they were split: `Tran Van Minh` and `Tran Duc Minh`.
        ours, theirs = [*given, *middle, *family], [*other_given, *other_middle, *other_family]
        if (spare := _spare(ours, theirs)) and (added := _spare(theirs, ours)):
            between = FieldMatch(DIFFERENT, spare, added)
    return {field: finding for field, finding in zip(_PARTS, (first, between, last), strict=True) if finding}


def _closeness(findings: Iterable[FieldMatch | None]) -> int:
    return sum(RANK[DIFFERENT] - RANK[finding.agreement] for finding in findings if finding)


def _double_surname(profile: Profile, other: Profile) -> FieldMatch | None:
    """`Ana Garcia Lopez` is split with Garcia as a middle name, yet is also `Ana Garcia`."""
    for one, two in ((Field.MIDDLE_NAME, Field.LAST_NAME), (Field.LAST_NAME, Field.MIDDLE_NAME)):
        for name in profile.values.get(one, ()):
            if name in other.values.get(two, ()):
                return FieldMatch(PARTIAL, name, name)
    return None


def _spare(parts: list[str], others: list[str]) -> str | None:
    """The first of these parts with a word that the others lack."""
    theirs = " ".join(others)
    return next((part for part in parts if part not in others and names.spare_words(part, theirs, _alike)), None)


def _alike(word: str, other: str) -> bool:
    return names.compare_given_names(word, other) in ALIKE or names.compare_names(word, other) in ALIKE


def given_is_known(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether what agrees as the given name is one. In `Wang Wei` and `Wang Fang` it is the family's."""
    given = findings.get(Field.FIRST_NAME)
    return given is not None and (profile.in_parts or other.in_parts or any(map(names.is_given, given[1:])))


def may_end_in_given_names(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether what differs as the surname shows signs of being the given name."""
    given, family = findings.get(Field.FIRST_NAME), findings.get(Field.LAST_NAME)
    if not (given and family) or family.value == family.other or given_is_known(profile, other, findings):
        return False
    return names.is_family(given.value) or any(len(name) <= _SHORT or names.is_given(name) for name in family[1:])


def could_be_relatives(profile: Profile, other: Profile, findings: Findings, typos: bool) -> bool:
    """Whether names that could be a slip apart could as well be those of two in one family."""
    given, family = findings.get(Field.FIRST_NAME), findings.get(Field.LAST_NAME)
    accents, other_accents = _accents(profile), _accents(other)
    if any(marks != other_accents.get(name, marks) for name, marks in accents.items()):
        return True
    if given and given.agreement is not SAME and names.could_be_two(given.value, given.other, typos):
        # Another of their spellings may settle it.
        pairs = product(profile.values.get(Field.FIRST_NAME, ()), other.values.get(Field.FIRST_NAME, ()))
        if all(names.could_be_two(*pair, typos) for pair in pairs if names.compare_given_names(*pair) in CLOSE):
            return True
    middle = findings.get(Field.MIDDLE_NAME)
    if middle and middle.agreement is not SAME and names.could_be_two(middle.value, middle.other, typos):
        return True
    if not family or family.value == family.other or family.agreement is DIFFERENT:
        return False
    if not may_end_in_given_names(profile, other, findings) or any(map(names.is_initial, family[1:])):
        his, hers = sorted(map(names.latin, family[1:]), key=lambda name: name.endswith("a"))
        return hers.endswith(_FEMININE) and not his.endswith("a")
    is_slip = family.agreement in CLOSE and not names.is_other_gender(family.value, family.other)
    return not is_slip or names.could_be_two(family.value, family.other, typos)


def _accents(profile: Profile) -> dict[str, set[str]]:
    """Those of each name that has any. They are often left out, but `Hùng` is not `Hưng`."""
    written = ((name, text) for part in _PARTS for name, (_, text) in profile.values.get(part, {}).items())
    apart = ((name, unicodedata.normalize("NFD", text)) for name, text in written if not text.isascii())
    return {name: marks for name, text in apart if (marks := set(filter(unicodedata.combining, text)))}


def one_is_titled(profile: Profile, other: Profile) -> bool:
    """Whether one is only a `Mr Okafor`, which says that it is one of the family, and not that it is the other."""
    return any(
        Field.FIRST_NAME not in one.values
        and Field.FIRST_NAME in two.values
        and (Field.GENDER in one.values or (one.label is not None and names.is_titled(one.label)))
        for one, two in ((profile, other), (other, profile))
    )


def one_is_named_after(profile: Profile, other: Profile) -> bool:
    """Whether one always has a `Jr` or the like, or is a `Mrs John Smith`, and the other is named and never is."""
    return any(
        Field.FIRST_NAME in two.values
        and field not in two.values
        and _records(one, field) >= max(_records(one, Field.FIRST_NAME), 1)
        for one, two in ((profile, other), (other, profile))
        for field in (Field.SUFFIX, Field.GENDER)
        if field is Field.SUFFIX or _WIFE.match(one.label or "")
    )


def _records(profile: Profile, field: Field) -> int:
    return sum(records for records, _ in profile.values.get(field, {}).values())
