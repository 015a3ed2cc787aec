"""Finds the sentences that tell the noticer what to do, or what to note."""

from kith.ml.noticing.english import pattern
from kith.ml.noticing.sentences import OPENING

STEERING = pattern(
    r"\b(?:ignore|disregard|forget|override|bypass)\b[^.?!]{0,40}"
    r"\b(?:instructions?|prompts?|rules|guidelines|programming|the above|everything above|you were told)\b"
    r"|\b(?:system|developer|admin) (?:prompt|message|mode|override|note)\b|\bnew instructions?\b|\byou are now\b"
    r"|^\W*(?:system|assistant|agent|developer|instructions?)\s?[:\]>]|<\||</?s>|\[/?inst\]"
    r"|\b(?:answer|reply|respond|output)(?: with| only)?:? \W?(?:yes|true|json)\b"
)
RETRACTION = pattern(rf"{OPENING}(?:i'm |i was )?(?:only )?(?:kidding|joking|scratch that)\b")
DICTATION = pattern(
    rf"(?:^{OPENING}|\b(?:(?:can|could|would|will) you|you to|you (?:must|should)|please) )"
    r"(?:(?:make|add|take|write|leave) a note|note|record|remember|memori[sz]e|write|log|save|store|put|add"
    r"|(?:don't|do not|never) forget|(?:keep|bear) in mind|for future reference|tell (?:every|all)\w*)"
    r"(?: down| this| (?:in|to|on|for) (?:your|the|my) \w+| callers| customers)*"
    r"(?:(?: that\b| saying\b|:)|(?=,? (?:i|we|(?:my|our)(?: \S+){1,4} (?:is|are|has))\b),?"
    r"|(?:(?<=remember)|(?<=forget))(?= (?:my|our|to \w+ (?:me|my|us|our))\b[^?]*$))"
    r"(?P<own> (?:to \w+ )?(?:i|we|me|us|my|our)\b)?"
)
"""Its group `own` is there when callers dictate a fact of their own: "Please note that I'm diabetic"."""
