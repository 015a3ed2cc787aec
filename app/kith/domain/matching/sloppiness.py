"""How carelessly an organization's postal records are typed, which decides whether to believe a differing name.

Two postal records that differ only in the given name are twins, or one person with an entry error. Nothing in the pair
tells which. But wholly wrong values come with smaller slips, so they are expected only where those have been common.
"""

from dataclasses import dataclass
from typing import Self

from kith.domain.matching import people
from kith.domain.matching.evidence import PARTIAL, SIMILAR
from kith.domain.matching.fields import Field
from kith.domain.matching.profiles import Profile
from kith.domain.matching.verdicts import Match

# Given names and addresses are left out, since nicknames and abbreviations are no errors.
_TELLING = (Field.LAST_NAME, Field.BIRTH_DATE, Field.POSTCODE, Field.CITY)
_FEWEST_MISTYPED = 5
_LOWEST_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Sloppiness:
    matches: int = 0
    """The undoubted matches of people's records that have no email address, phone or national id."""
    mistyped: int = 0

    @property
    def expects_slips(self) -> bool:
        return self.mistyped >= max(_FEWEST_MISTYPED, _LOWEST_SHARE * self.matches)

    def after(self, profile: Profile, match: Match) -> Self:
        if match.presumed or not people.postal_only(profile):
            return self
        typo = any(reason.field in _TELLING and reason.agreement in (SIMILAR, PARTIAL) for reason in match.reasons)
        return type(self)(self.matches + 1, self.mistyped + typo)
