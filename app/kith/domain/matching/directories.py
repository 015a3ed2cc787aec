"""Tells a source that lists organizations from one that lists people, for the names that do not tell by themselves.

`Little Acorns` at an address could be anybody. Among academies and clinics it is one more site, and must be matched as
one: as a person, it would be merged with every branch that shares its name and its head office's phone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from kith.domain.entities import EntityKind
from kith.domain.matching import identifiers, names
from kith.domain.matching.fields import Field, recognise
from kith.domain.matching.profiles import Profile

_SAMPLE = 200
_FEWEST_ORGANIZATIONS = 3
_LOWEST_SHARE = 2 / 3
_PERSONAL = {Field.BIRTH_DATE, Field.GENDER, Field.COMPANY}
_NAME_PARTS = {Field.FIRST_NAME, Field.LAST_NAME}


@dataclass(frozen=True, slots=True)
class Sample:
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
    values = profile.values
    return (
        profile.kind is EntityKind.PERSON
        and profile.label is not None
        and _PERSONAL.isdisjoint(values)
        and _NAME_PARTS.isdisjoint(recognise(data).values())
        and not any(map(names.is_usual, values.get(Field.FIRST_NAME, ())))
        and all(map(identifiers.is_role_address, values.get(Field.EMAIL, ())))
    )
