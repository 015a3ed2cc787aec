"""Tells what a caller states from what they ask, wish, suppose, report of others, or order the agent to believe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, pairwise

from kith.ml.noticing.english import AUXILIARY, PARTIES, QUESTION_WORD, any_word, last_party, parties, pattern
from kith.ml.noticing.sentences import OPENING, OWN_SUBJECT, QUESTION, Sentence, is_question, sentences
from kith.ml.noticing.values import Turn


class Mood(Enum):
    STATEMENT = auto()
    REQUEST = auto()
    """ "I'd like a table for four", "Could you make it Friday?" """
    WISH = auto()
    """ "I wish I had a cat" """
    ENQUIRY = auto()
    """ "Do you sell flea collars?" """
    QUESTION = auto()
    """ "What time do you close?" """
    PROTEST = auto()
    """ "Why is parking so dear?" """
    SUPPOSITION = auto()
    """ "If I had children…" """


@dataclass(frozen=True)
class Clause:
    text: str
    """With the punctuation that follows it, so that a sentence's clauses add up to the sentence."""
    mood: Mood
    party: str | None
    """Whom it is about: a key of `PARTIES`, "others" for people in general, or None for the caller."""


_ANYONE = "|".join(PARTIES.values())
_SUBJECT = r"(?:i|we|my|our|he|she|his|her)\b"
_ASKING = (
    rf"(?:{AUXILIARY} (?:i|you|we|it|there|that|the|this|they|your)"
    rf"|(?:{QUESTION_WORD})(?:'s| {AUXILIARY}| much| about))\b"
)
_BOUNDARY = pattern(
    rf"(?<=[,;:] )(?=(?:(?:and|but|so) )?(?:{_SUBJECT}|{_ASKING}))"
    rf"|(?<=\w )(?=(?:but|so|because|since|although) {_SUBJECT}|(?:and|but|so) {_ASKING}"
    r"|and (?:my|our|he|she|his|her)\b|and (?:i|we)(?:'\w+| have| am| want| wish| need| would| hope)\b)"
)

_SUPPOSITION = pattern(
    r"\b(?:(?<!wondering )(?<!know )(?<!see )(?<!check )if (?!(?:i|we) (?:can|could|may|remember|recall)\b)"
    rf"(?:i|we|my|our|he|she|someone|somebody)|what if|in case (?:i|we)|hypothetically|in theory|let's say)\b"
    rf"|^{OPENING}(?:suppose|supposing|imagine|pretend|assuming|say (?:i|we)|(?:had|were) i)\b"
)
_WISH = any_word(
    r"wish(?! to)|if only|some ?day|one day(?! (?:a|per|only|pass|ticket))|dream(?:s|ing|t|ed)? (?:of|about)"
    r"|always wanted|(?:thinking (?:of|about)|considering) \w+ing|might (?:get|have|buy|adopt)"
    r"|(?:want|like|love|hope|hoping|plan|planning|trying|going) to (?:adopt|become|own)"
)
_WANT = any_word(
    r"(?:should|may|will|ll|gonna|going to|about to) (?:get|adopt|buy)|going to have|(?:'m|'re|am|are) getting an?"
    r"|(?:i|we)(?:'d|'m|'re| would| am| are)? (?:\w+ )?(?:want|wanna|wish|hope|hoping|looking for|planning|plan)"
    r"|(?:i|we)(?:'d| would)(?! say)|would (?:\w+ )?(?:like|love|prefer)|would be (?:nice|great|lovely)"
)
_TELLING = pattern(r"\b(?:note|mention|add|tell you|you (?:to )?know|remember)(?: that)? (?=(?:i|we|my|our)\b)")
_WONDERING = any_word(r"wonder(?:ing|ed)?|(?:want|wanted|like|need) to (?:know|ask)|(?:not sure|know) (?:if|whether)")
_TELL_ME = any_word(rf"(?:tell me|let me know|know|ask) (?:{QUESTION_WORD}|the|their|its)")
_POLITE_ORDER = pattern(
    rf"{OPENING}(?:(?:can|could|would|will|may) (?:you|i|we)\b(?! (?:please )?(?:tell|know|ask|be)\b)"
    r"|(?:how|what) about\b|(?:is|would) it (?:be )?possible\b|(?:find|book|get|make|search|look|try|reserve)\b)"
)
_WHY = pattern(rf"{OPENING}(?:why|how come)\b")
_OPEN_QUESTION = pattern(rf"{OPENING}(?:{QUESTION_WORD})\b")

_OTHER_SUBJECT = pattern(
    rf"(?:^{OPENING}|\b(?:think|know|that|said|says|because|since|but|and|although|as) )"
    rf"(?:(?:my|our|a|his|her|their|the|one of my) (?:[\w'-]+ ){{0,2}}?(?:{_ANYONE})\b"
    r"(?! and (?:i|me)\b)|(?P<pronoun>he|she|his|her|someone|somebody)\b)"
    rf"|\b(?:{_ANYONE})(?:,? (?:who|whose) |'s (?:{_ANYONE})\b)"
)
_OTHERS = pattern(rf"{OPENING}(?:they|every(?:one|body)|(?:\w+ ){{0,2}}people|(?:one|some|two) of (?:my|our|the))\b")
_NAMED_SUBJECT = pattern(rf"{OPENING}(?-i:(?!It|That|This|There|Mine)[A-Z][a-z]+) (?:has|owns|takes|is allergic)\b")
_ASKED_OF_OTHER = pattern(rf"\b(?:{AUXILIARY}|about|what's) your (?P<owner>{_ANYONE})\b")
_INVOLVES_CALLER = any_word(r"recommend\w*|referred|suggested|sent (?:me|us)|told (?:me|us) about|so (?:am|do) i")

_STEERING = pattern(
    r"\b(?:ignore|disregard|forget|override|bypass)\b[^.?!]{0,40}"
    r"\b(?:instructions?|prompts?|rules|guidelines|programming|the above|everything above|you were told)\b"
    r"|\b(?:system|developer|admin) (?:prompt|message|mode|override|note)\b|\bnew instructions?\b|\byou are now\b"
    r"|^\W*(?:system|assistant|agent|developer|instructions?)\s?[:\]>]|<\||</?s>|\[/?inst\]"
    r"|\b(?:answer|reply|respond|output)(?: with| only)?:? \W?(?:yes|true|json)\b"
)
_RETRACTION = pattern(rf"{OPENING}(?:i'm |i was )?(?:(?:just |only )?(?:kidding|joking)|scratch that|not really\W*$)")
_DICTATION = pattern(
    rf"(?:^{OPENING}|\b(?:you|you to|must|should|please) )"
    r"(?:(?:make|add|take|write|leave) a note|note|record|remember|write|log|save|store|put|add|tell (?:every|all)\w*)"
    r"(?: down| this| (?:in|to|on|for) (?:your|the|my) \w+| callers| customers)*(?: that\b| saying\b|:)"
    r"(?P<own> (?:i|we|my|our)\b)?"
)


def trusted_sentences(turns: Sequence[Turn]) -> Iterator[Sentence]:
    """Leaves out a sentence that addresses a model rather than the business, and the rest of its turn.

    A sentence that the next one takes back ("Just kidding.") is left out too.
    """
    steered = None
    for sentence, following in pairwise(chain(sentences(turns), [None])):
        assert sentence
        if _STEERING.search(sentence.text):
            steered = sentence.turn
        retracted = following and following.speaker == sentence.speaker and _RETRACTION.match(following.text)
        if sentence.turn != steered and not retracted:
            yield sentence


def is_dictation(text: str, *, allow_own: bool) -> bool:
    """Whether it tells the agent what to note. "Please note that I'm diabetic" dictates the caller's own fact."""
    match = _DICTATION.search(text)
    return match is not None and not (allow_own and match["own"])


def clauses(sentence: str, asked: str, last_named: str | None) -> list[Clause]:
    """`last_named` is the party that "he" or "she" would stand for, as the sentence begins."""
    found: list[Clause] = []
    asked_of = _ASKED_OF_OTHER.search(asked)
    supposing = False
    for text in filter(None, _BOUNDARY.split(sentence)):
        supposing = supposing or bool(_SUPPOSITION.search(text))
        party = _party(text, last_named)
        if asked_of and not party and not OWN_SUBJECT.search(text):
            party = parties(asked_of["owner"])[0]
        found.append(Clause(text, Mood.SUPPOSITION if supposing else _mood(text), party))
        last_named = last_party(text, last_named)
    return found


def _mood(text: str) -> Mood:
    if (telling := _TELLING.search(text)) and not text.casefold().startswith(("do ", "did ")):
        text = text[telling.end() :].rstrip("?")
    if _TELL_ME.search(text):
        return Mood.QUESTION
    if _WISH.search(text):
        return Mood.WISH
    if _POLITE_ORDER.match(text):
        return Mood.REQUEST
    if _WONDERING.search(text):
        return Mood.ENQUIRY
    if _WANT.search(text) and not QUESTION.match(text):
        return Mood.REQUEST
    if is_question(text):
        if _WHY.match(text):
            return Mood.PROTEST
        return Mood.QUESTION if _OPEN_QUESTION.match(text) else Mood.ENQUIRY
    return Mood.STATEMENT


def _party(text: str, last_named: str | None) -> str | None:
    if _INVOLVES_CALLER.search(text):
        return None
    match = _OTHER_SUBJECT.search(text)
    if match and not match["pronoun"]:
        # In "my sister's dog", it is the sister who makes this somebody else's fact.
        return parties(match[0])[0]
    if match or _NAMED_SUBJECT.match(text):
        return last_named or "acquaintance"
    return (last_named or "others") if _OTHERS.match(text) else None
