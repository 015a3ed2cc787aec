"""What may be noted from a conversation, and in which words. A noticer only chooses among what these rules allow."""

from kith.domain.noticing.anonymity import anonymize
from kith.domain.noticing.candidates import Candidate, candidates, write_notes
from kith.domain.noticing.repeats import gist, repeats
from kith.domain.noticing.values import Cue, LineSubject, Noticed, Speaker, Turn

__all__ = [
    "Candidate",
    "Cue",
    "LineSubject",
    "Noticed",
    "Speaker",
    "Turn",
    "anonymize",
    "candidates",
    "gist",
    "repeats",
    "write_notes",
]
