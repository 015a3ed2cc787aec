"""Which entity a record belongs to: pure rules, described in docs/matching.md."""

from kith.domain.matching.evidence import Agreement, Reason
from kith.domain.matching.fields import Field, recognise
from kith.domain.matching.keys import MAX_HOLDERS
from kith.domain.matching.profiles import Profile, pool
from kith.domain.matching.reading import read_profile
from kith.domain.matching.verdicts import Match, Verdict, decide

__all__ = [
    "MAX_HOLDERS",
    "Agreement",
    "Field",
    "Match",
    "Profile",
    "Reason",
    "Verdict",
    "decide",
    "pool",
    "read_profile",
    "recognise",
]
