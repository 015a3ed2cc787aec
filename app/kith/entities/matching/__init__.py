"""Which entity a record belongs to: pure rules, described in docs/matching.md."""

from kith.entities.matching.blocking import MAX_HOLDERS
from kith.entities.matching.evidence import Agreement, Reason
from kith.entities.matching.fields import Field, recognise
from kith.entities.matching.normalize import read_profile
from kith.entities.matching.profiles import Profile, pool
from kith.entities.matching.verdicts import Match, Verdict, decide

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
