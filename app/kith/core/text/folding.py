"""The spelling-blind form of text, and the values that only stand in for a missing one."""

import re
import unicodedata

from anyascii import anyascii
from rapidfuzz.distance import OSA, Indel

_RUN_ON_NUMBER = re.compile(r"(?<=[A-Za-z]{3})(?=\d)")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_LATIN = re.compile(r"[\u0080-\u036f\u1e00-\u1eff]+")
_PLACEHOLDER = re.compile(
    r"|n ?a|nil|nan|null|none|undefined|unknown|unk|unspecified|unavailable|missing|blank|empty|tb[acd]|x{2,}|0+"
    r"|anon(ymous)?|withheld|restricted|redacted|private|refused|declined|deleted( user)?|guest|test( user| test)?"
    r"|no ?(name|e ?mail|phone|address|company|data|value)"
    r"|not ?(available|applicable|provided|given|known|set|specified)"
    r"|unknown (unknown|caller|user|customer|name|address)|self employed|no fixed (abode|address)|[fl]nu"
)


def words(text: str) -> list[str]:
    """The words of a text in lower case, with Latin letters unaccented and other scripts as they are."""
    text = text.replace("'", "").replace("’", "").replace("`", "")
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    text = _LATIN.sub(lambda run: anyascii(run[0]), unicodedata.normalize("NFKC", text)).casefold()
    # `\w` leaves out the vowel marks of Indic scripts, and so would split their words.
    return "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text).split()


def squash(text: str) -> str:
    """The words of a text run together, so that a stray or missing space changes nothing."""
    return "".join(words(text))


def letters_changed(text: str, other: str) -> int:
    """How many letters one has and the other lacks, whatever their order."""
    return Indel.distance(sorted(text), sorted(other))


def transposed(text: str, other: str) -> bool:
    """Whether two neighbouring characters changed places, and nothing else did."""
    return OSA.distance(text, other, score_cutoff=1) == 1 and not letters_changed(text, other)


def numbers_apart(name: str) -> str:
    """`Unit301` as `Unit 301`."""
    return _RUN_ON_NUMBER.sub(" ", name)


def is_placeholder(text: str) -> bool:
    return _PLACEHOLDER.fullmatch(" ".join(words(text))) is not None


def vocabulary(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def spellings(listing: str) -> dict[str, str]:
    """From groups such as `st/street/str`, each spelling's first one."""
    return {spelling: group.partition("/")[0] for group in listing.split() for spelling in group.split("/")}
