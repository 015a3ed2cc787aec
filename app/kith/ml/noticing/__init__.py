"""The safety rules on what may be noted from a conversation. A noticer only chooses among what they allow."""

from kith.ml.noticing.anonymity import anonymize
from kith.ml.noticing.repeats import gist, repeats
from kith.ml.noticing.values import Cue, LineSubject, Noticed, Speaker, Turn

__all__ = ["Cue", "LineSubject", "Noticed", "Speaker", "Turn", "anonymize", "gist", "repeats"]
