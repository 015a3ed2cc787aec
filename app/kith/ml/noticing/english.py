"""The English vocabulary that several of the rules share."""

import re

NEGATION = r"no|not|never|none|nope|nah|neither|nor|nothing|without|cannot|\w+n't|(?:do|does|did|ca|wo|is|have|has)nt"
AUXILIARY = r"(?:am|is|are|was|were|do|does|did|have|has|can|could|will|would|should|shall|may)(?:n?'t)?"
QUESTION_WORD = r"what|which|when|where|who|whom|whose|why|how"
CALLER = r"they|their|them|(?:caller|customer|client|patient|guest|user|person)s?|people"

FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the i me my mine we us our you your it its they them their he she this that these those there here
        am is are be been being do does have has having got will would can could may shall should m s d ve ll re
        and or but so as of to in on at for with by about any some also too just really very quite actually well
        yes yeah yep ok okay oh um uh hi hello please thanks thank what which how again still""",
    )
)

PARTIES = {
    "child": r"sons?|daughters?|kids?|child(?:ren)?|bab(?:y|ies)|toddlers?|twins|boys?|girls?|teenagers?|little ones?",
    "partner": r"wife|husband|partner|spouse|girlfriend|boyfriend|fianc[eé]e?",
    "relative": r"(?:grand|step)?(?:mother|father|m[ou]m|dad|parent|ma|pa)s?|grand(?:son|daughter|child|kid)\w*"
    r"|(?:sister|brother|sibling|aunt|uncle|cousin|niece|nephew|in-law|relative)s?",
    "acquaintance": r"(?:friend|neighbou?r|colleague|co-?worker|(?:room|flat|house)?mate)s?|buddy|boss|ex|landlord",
    "pet": r"(?:pet|animal|dog|cat|kitten|rabbit|horse|bird|parrot|hamster)s?|pupp(?:y|ies)",
}
"""Those besides the caller whom a sentence or a line can be about."""


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def any_word(alternatives: str) -> re.Pattern[str]:
    return pattern(rf"\b(?:{alternatives})\b")


_DENIAL = pattern(r"\b(?:no(?: longer)?|not|never)\b(?= )|(?<=can)'t\b|(?<!ca)(?<!wo)n't\b")


def tidy(text: str) -> str:
    """The text on one line, with plain apostrophes, and without the half characters that tokenizers refuse."""
    return " ".join(text.encode(errors="ignore").decode().replace("’", "'").split())


def affirmed(text: str) -> str:
    """The text without its denials: "I do have children" for "I don't have children". For models only, never notes."""
    return " ".join(_DENIAL.sub("", text).split())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


_PARTY = any_word("|".join(f"(?P<{party}>{names})" for party, names in PARTIES.items()))


def last_party(text: str, otherwise: str | None) -> str | None:
    return next(reversed(parties(text)), otherwise)


def parties(text: str) -> list[str]:
    """The keys of `PARTIES` that the text mentions, in order."""
    return [match.lastgroup for match in _PARTY.finditer(text) if match.lastgroup]
