"""Reads a line's wording for what it is after: the line decides whether a wish or a question can answer it."""

from dataclasses import dataclass
from enum import Enum, auto

from kith.domain.noticing.english import CALLER, PARTIES, any_word, parties, pattern, tidy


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
class Wording:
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
        r"want\w*|wish\w*|prefer\w*|ask\w*|request\w*|needs?|(?:would|'d) like|looking for|interest\w*|hop(?:es?|ing)"
        r"|plan(?:s|ning)|goals?|desired?|dreams?|considering|thinking|suggest\w*|intend\w*"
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


def read_line(text: str) -> Wording:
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
    return Wording(topic, aim, frozenset(named), about_callers)
