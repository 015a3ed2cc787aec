"""How carelessly an organization's records are typed, which decides whether to believe a differing name.

Two records that differ only in the given name are twins, or one person with an entry error. Nothing in the pair tells
which. But errors in given names come with errors elsewhere, so they are expected only where those have been common.
"""

from dataclasses import dataclass
from typing import Self

from kith.entities.matching import people
from kith.entities.matching.evidence import PARTIAL, SIMILAR, Errors
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.verdicts import Match
from kith.entities.models import EntityKind

# Given names and addresses are left out, since nicknames and abbreviations are no errors.
_TELLING = (Field.LAST_NAME, Field.BIRTH_DATE, Field.POSTCODE, Field.CITY)
_FEWEST_MISTYPED = 5
_SHARE_FOR_TYPOS, _SHARE_FOR_SLIPS = 0.05, 0.2


@dataclass(frozen=True, slots=True)
class TypoRate:
    postal_matches: int = 0
    """The undoubted matches of people's records that have no email address or phone."""
    mistyped_matches: int = 0
    person_matches: int = 0
    """Those of all people's records."""
    mistyped_person_matches: int = 0

    @property
    def expected(self) -> Errors:
        typos = self.mistyped_person_matches >= max(_FEWEST_MISTYPED, _SHARE_FOR_TYPOS * self.person_matches)
        slips = self.mistyped_matches >= max(_FEWEST_MISTYPED, _SHARE_FOR_SLIPS * self.postal_matches)
        return (Errors.TYPOS if typos else Errors.NONE) | (Errors.SLIPS if slips else Errors.NONE)

    def after(self, profile: Profile, match: Match) -> Self:
        if match.presumed or profile.kind is not EntityKind.PERSON:
            return self
        typo = any(reason.field in _TELLING and reason.agreement in (SIMILAR, PARTIAL) for reason in match.reasons)
        postal = people.postal_only(profile)
        return type(self)(
            self.postal_matches + postal,
            self.mistyped_matches + (postal and typo),
            self.person_matches + 1,
            self.mistyped_person_matches + typo,
        )
