"""The English vocabulary that several of the rules share."""

import re

NEGATION = r"no|not|never|none|nope|nah|neither|nor|nothing|without|cannot|\w+n't|(?:do|does|did|ca|wo|is|have|has)nt"

FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the i me my mine we us our you your it its they them their he she this that these those there here
        am is are be been being do does have has having got will would can could may shall should m s d ve ll re
        and or but so as of to in on at for with by about any some also too just really very quite actually well
        yes yeah yep ok okay oh um uh hi hello please thanks thank what which how again still""",
    )
)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def any_word(alternatives: str) -> re.Pattern[str]:
    return pattern(rf"\b(?:{alternatives})\b")


def tidy(text: str) -> str:
    """The text on one line, with plain apostrophes, and without the half characters that tokenizers refuse."""
    return " ".join(text.encode(errors="ignore").decode().replace("’", "'").split())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
