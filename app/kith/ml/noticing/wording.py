"""Reads a line's wording for what it is after: the line decides whether a wish or a question can answer it."""

from dataclasses import dataclass
from enum import Enum, auto

from kith.ml.noticing.english import AUXILIARY, CALLER, PARTIES, QUESTION_WORD, any_word, parties, pattern, tidy


class Aim(Enum):
    FACTS = auto()
    """What is true of the caller, as in "What pets they have". Wanting a puppy does not answer it."""
    DETAILS = auto()
    """Anything else, as in "Where they are leaving from". A request can carry the answer."""
    WISHES = auto()
    """What the caller wants, as in "The date they want"."""
    OPINIONS = auto()
    """What the caller thinks, as in "Complaints about parking". Asking where to park does not answer it."""
    QUESTIONS = auto()
    """What the caller brings up, as in "Questions about prices"."""


@dataclass(frozen=True)
class LineWording:
    topic: str
    """The line without its opening order ("Notice…") or closing punctuation."""
    aim: Aim
    parties: frozenset[str]
    """Those besides the caller whom it asks about."""
    about_callers: bool
    """Whether only a caller's words can answer it, even as a business line."""


_ORDER = pattern(
    r"^(?:please |always )*(?:(?:make|take|keep) (?:a )?(?:note|track|record)|pay attention|find out|pick up on"
    r"|(?:listen|look|watch)(?: out)? for|write down|notice|note|remember|record|capture|track|log|learn)"
    r"(?: down| of| to)?:? (?=\S)"
)
_AIMS = {
    Aim.QUESTIONS: any_word(r"questions?|ask\w* about|[ei]nquir\w+|concerns?|objections?"),
    Aim.OPINIONS: any_word(r"complain\w*|feedback|opinions?|praise|compliments?"),
    Aim.WISHES: any_word(
        r"want\w*|wish\w*|prefer\w*|ask\w*|request\w*|(?:would|'d) like|looking for|interest\w*|hop(?:es?|ing)"
        r"|plan(?:s|ning)|goals?|desired?|dreams?|considering|thinking|suggest\w*|intend\w*"
        rf"|(?:{CALLER}) (?:(?:may|might|will|would|really|still) )?needs?"  # "Dietary needs" are facts, not wishes.
    ),
    Aim.FACTS: any_word(
        rf"(?:{CALLER}) (?:\w+ )?(?:have|has|had|owns?|lives?|works?|takes?|drives?|speaks?|smokes?|uses?|suffers?)"
        r"|allerg\w+|medic\w+|health|conditions?|diet\w*|insur\w+|family|married|marital|job|occupation|profession"
        rf"|employer|living|age|birthday|current\w*|{'|'.join(PARTIES.values())}"
    ),
}
_YES_OR_NO = pattern(rf"(?:whether|if|do|does|are|is|have|has)(?: or not)?(?: the)? (?:{CALLER})\b")
_FAMILY = any_word("family|household|relatives|dependants|dependents|emergency contact|next of kin")
_MARRIAGE = any_word("married|marital|relationship")
_ABOUT_CALLERS = any_word(rf"{CALLER}|mention\w*|say|said|competitors?")

_THEIR = rf"(?:their|any|(?:the )?(?:{CALLER})'s?)"
_STARTS_WITH_THEIR = pattern(rf"{_THEIR} ")
_LIST = pattern(rf"(?P<shared>\w+ (?:about|on|with) |(?:{_THEIR} )?\w+'s )?(?P<items>.+)")
_BETWEEN_ITEMS = pattern(r"(?: ?(?:[,;/&()]|\b(?:and|or|such as|including|e\.g\.|etc\b\.?)(?!\w)) ?)+")
_SUBJECT = pattern(rf"(?:{_THEIR} )?(?:other )?(?P<name>[\w'-]+(?: [\w'-]+){{0,2}})")
_NOT_IN_A_NAME = any_word(rf"{QUESTION_WORD}|{AUXILIARY}|{CALLER}|whether|if|the|it|to|of|for|about|\w*thing")

_ONE_ANSWER = pattern(rf"(?:where|when|whether|if|how|{AUXILIARY})\b")
_MANY = any_word(r"any|\w*things?|what they|health|history|\w+[^\Wsui]s(?<!has)(?<!was)(?<!does)")


def read_line(text: str) -> LineWording:
    topic = _ORDER.sub("", tidy(text)).rstrip(".?!: ")
    if topic[1:2].islower():
        topic = topic[0].lower() + topic[1:]
    otherwise = Aim.FACTS if _YES_OR_NO.match(topic) else Aim.DETAILS
    aim = next((aim for aim, signs in _AIMS.items() if signs.search(topic)), otherwise)
    named = set(parties(topic))
    if _FAMILY.search(topic):
        named |= {"child", "partner", "relative"}
    if _MARRIAGE.search(topic):
        named.add("partner")
    about_callers = aim not in (Aim.FACTS, Aim.DETAILS) or bool(_ABOUT_CALLERS.search(topic))
    return LineWording(topic, aim, frozenset(named), about_callers)


def subject(topic: str) -> str | None:
    """Gives "diet" for "their diet". None unless the topic only names a subject, in a few words."""
    named = _SUBJECT.fullmatch(topic)
    return named["name"] if named and not _NOT_IN_A_NAME.search(named["name"]) else None


def listed(topic: str) -> list[str]:
    """Gives "their diet" and "their allergies" for "their diet or allergies", and nothing for what is no list."""
    parts = _LIST.fullmatch(topic)
    names = [subject(item) for item in _BETWEEN_ITEMS.split(parts["items"]) if item] if parts else []
    if parts is None or len(names) < 2 or None in names:
        return []
    shared = parts["shared"] or ("their " if _STARTS_WITH_THEIR.match(topic) else "")
    return [f"{shared}{name}" for name in names]


def gathers_many(text: str) -> bool:
    """Whether a line's answers add up, as those of "Their allergies" do, where those of "Their job" replace another."""
    line = read_line(text)
    return not _ONE_ANSWER.match(line.topic) and bool(line.parties or listed(line.topic) or _MANY.search(line.topic))
