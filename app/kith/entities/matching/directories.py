"""Tells a source that lists organizations from one that lists people, for the names that do not tell by themselves.

`Little Acorns` at an address could be anybody. Among academies and clinics it is one more site, and must be matched as
one. In any other source it is filed as a person, but is not taken to have moved: that may be another branch.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from kith.core.text.phones import LineType, line_of
from kith.entities.matching import organizations
from kith.entities.matching.evidence import CLOSE, SAME, Findings
from kith.entities.matching.fields import Field, recognise
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import companies, identifiers, names
from kith.entities.models import EntityKind

_SAMPLE = 200
_FEWEST_ORGANIZATIONS = 3
_LOWEST_SHARE = 2 / 3
_SHOP_SIGN = re.compile(r"(?i)\w['’]s\b|&|\band\b")
"""`Wendy's` and `Ben & Jerry` only start like people."""
_PERSONAL = {Field.BIRTH_DATE, Field.GENDER, Field.COMPANY}
_OF_A_BUSINESS = (Field.EMAIL, Field.NATIONAL_ID)


@dataclass(frozen=True, slots=True)
class SourceSample:
    """A source's first records that came with an address and without a kind."""

    records: int = 0
    organizations: int = 0
    """Those that read as organizations by themselves."""

    @property
    def is_directory(self) -> bool:
        return self.organizations >= max(_FEWEST_ORGANIZATIONS, _LOWEST_SHARE * self.records)

    def after(self, profile: Profile) -> Self:
        if self.records >= _SAMPLE:
            return self
        return type(self)(self.records + 1, self.organizations + (profile.kind is EntityKind.ORGANIZATION))


def could_be_site(profile: Profile, data: Mapping[str, object]) -> bool:
    """Whether a record was read as a person's only for want of any sign."""
    return (
        profile.label is not None
        and _undeclared(profile)
        and not _has_given_name(profile)
        and {Field.FIRST_NAME, Field.LAST_NAME}.isdisjoint(recognise(data).values())
        and all(map(identifiers.is_role_address, profile.values.get(Field.EMAIL, ())))
    )


def could_be_branches(profile: Profile, other: Profile, findings: Findings) -> bool:
    """Whether what reads as one person at two places may as well be a chain, whose branches share a detail."""
    label = profile.label or other.label
    if not (label and _undeclared(profile) and _undeclared(other) and organizations.elsewhere(findings)):
        return False
    email, phone = findings.get(Field.EMAIL), findings.get(Field.PHONE)
    if email and email.agreement in CLOSE and not identifiers.is_role_address(email.value):
        mailbox, _, host = email.value.rpartition("@")
        name = companies.read_company(label)
        return companies.is_host_of(host, name) and not any(word in mailbox for word in name.split())
    # People take a mobile number with them. At two street addresses, any other may be a head office's.
    mobile = (LineType.MOBILE,) if Field.ADDRESS in findings else (LineType.MOBILE, None)
    moves = phone and phone.agreement in CLOSE and line_of(phone.value) in mobile
    businesslike = any(findings[field].agreement is SAME for field in _OF_A_BUSINESS if field in findings)
    return not moves or businesslike or not any(map(_has_given_name, (profile, other)))


def _undeclared(profile: Profile) -> bool:
    return profile.kind is EntityKind.PERSON and not profile.declared and _PERSONAL.isdisjoint(profile.values)


def _has_given_name(profile: Profile) -> bool:
    usual = any(map(names.is_given, profile.values.get(Field.FIRST_NAME, ())))
    return usual and not _SHOP_SIGN.search(profile.label or "")
