"""What may be noted from a conversation, and in which words. A noticer only chooses among what these rules allow."""

from kith.ml.noticing.anonymity import anonymize
from kith.ml.noticing.candidates import Proposal, candidates, write_notes
from kith.ml.noticing.repeats import gist, repeats
from kith.ml.noticing.values import Cue, LineSubject, Noticed, Speaker, Turn

__all__ = [
    "Cue",
    "LineSubject",
    "Noticed",
    "Proposal",
    "Speaker",
    "Turn",
    "anonymize",
    "candidates",
    "gist",
    "repeats",
    "write_notes",
]
