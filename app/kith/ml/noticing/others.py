"""Keeps other people's facts, and suppositions, from becoming the caller's."""

from collections.abc import Iterator

import regex

from kith.ml.noticing.english import any_word, pattern
from kith.ml.noticing.sentences import OPENING

_PARTIES = {
    "child": r"sons?|daughters?|kids?|child(?:ren)?|bab(?:y|ies)|toddlers?|twins|boys?|girls?",
    "partner": r"wife|husband|partner|spouse|girlfriend|boyfriend|fianc[eé]e?|married|marital",
    "relative": r"(?:(?:grand)?(?:mother|father|m[ou]m|dad|parent)|sister|brother|aunt|uncle|cousin|niece|nephew)s?",
    "stranger": r"(?:friend|neighbou?r|colleague|co-?worker|(?:room|flat)?mate|guest)s?|boss",
    "pet": r"(?:pet|animal|dog|cat|kitten|rabbit|horse)s?|pupp(?:y|ies)",
}
_PARTY = "|".join(f"(?P<{party}>{names})" for party, names in _PARTIES.items())
_SUBJECT = pattern(
    rf"(?:(?:^{OPENING}|\b(?:think|that|says|said) |one of )(?:my|our|a)|(?:for|about|behalf of|after) my"
    rf"|(?:does|is|has) your) (?:[\w'-]+ ){{0,2}}?(?:{_PARTY})\b(?! and (?:i|me)\b)"
    r"|(?P<somebody>\b(?:he|she|his|her)\b)"
)
_CLAUSE = regex.compile(
    r"(?i)(?:(?<=[,;] )|(?<=\w )(?<!\bmy \w+ )(?=and |but ))(?=(?:and |but )?(?:i|we|my|our|he|she|his|her)\b)"
)
_NOBODY = pattern(
    rf"^{OPENING}(?:if (?:i|we) (?:had|were)|suppose|(?:am|do) i|(?-i:(?!It|That|This|He\b|She\b)[A-Z][a-z]+) has)\b"
    r"|\bpeople (?:are|have)\b|\bthinking (?:of|about) (?:getting|having)"
    r"|\b(?:i|we) (?:wish|hope to|would (?!like|prefer)|(?:may|might) get)"
)
"""A wish, a supposition, or a fact of somebody who is nothing known to the caller."""
_OWN_FACT = pattern(r"allerg|diet|^(?=.*\b(?:their|they|caller's)\b).*\b(?:medic\w+|health|have|job|live|pets)\b")


def clauses(sentence: str, about: str | None) -> Iterator[tuple[str, str | None]]:
    """Each clause, with whom it is about: None for the caller. One that does not say is still `about` the same."""
    for clause in filter(None, _CLAUSE.split(sentence)):
        named = _SUBJECT.search(clause)
        if named and named.lastgroup != "somebody":
            about = named.lastgroup
        elif _NOBODY.search(clause):
            about = "nobody"
        elif any_word(rf"(?:{_PARTY}) who").search(clause):
            about = _named(clause)[0]
        elif any_word("i|me|my|myself|we|us|you|your|yourself").search(clause):
            about = None
        elif named:
            about = about or "somebody"
        yield clause, about


def may_answer(line: str, about: str | None) -> bool:
    """A line that asks what is true of the caller takes only their own facts, and those of anyone whom it names."""
    named = _named(line)
    allowed = {None, *named, "somebody" if named else None}
    return about in allowed or not _OWN_FACT.search(line) or bool(any_word("family|household").search(line))


def _named(text: str) -> list[str | None]:
    return [match.lastgroup for match in any_word(_PARTY).finditer(text)]
