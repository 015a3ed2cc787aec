"""What a phone number in E.164 says of its line."""

import re
from enum import Enum, auto
from functools import lru_cache

import phonenumbers
from phonenumbers import PhoneNumberType

# Mobile numbers that are written with or without a digit, which messaging apps and carriers do not agree on.
_RESPELLINGS = (
    (re.compile(r"^(\+55\d\d)(?=[6-9]\d{7}\b)"), r"\g<1>9"),
    (re.compile(r"^(\+54)9(?=\d{10}\b)"), r"\1"),
    (re.compile(r"^(\+52)1(?=\d{10}\b)"), r"\1"),
)


class LineType(Enum):
    MOBILE = auto()
    FIXED = auto()
    BUSINESS = auto()
    """Toll-free and the like, which is nobody's own."""


_LINES = {
    PhoneNumberType.MOBILE: LineType.MOBILE,
    PhoneNumberType.FIXED_LINE: LineType.FIXED,
    PhoneNumberType.TOLL_FREE: LineType.BUSINESS,
    PhoneNumberType.PREMIUM_RATE: LineType.BUSINESS,
    PhoneNumberType.SHARED_COST: LineType.BUSINESS,
    PhoneNumberType.UAN: LineType.BUSINESS,
}


def canonical_number(number: str) -> str:
    """One spelling for a line that has two: with Brazil's ninth digit, and without Argentina's 9 or Mexico's 1."""
    for pattern, spelling in _RESPELLINGS if number.startswith("+5") else ():
        number = pattern.sub(spelling, number)
    return number


def spellings(number: str) -> list[str]:
    """The number, and the line's other spelling if it has two."""
    line = canonical_number(number)
    others = (line, line[:5] + line[6:], f"{line[:3]}9{line[3:]}", f"{line[:3]}1{line[3:]}") if line[:2] == "+5" else ()
    return list(dict.fromkeys([number, *(each for each in others if canonical_number(each) == line)]))


@lru_cache(maxsize=1 << 14)
def line_of(number: str) -> LineType | None:
    """None for an extension, and where the number does not tell, as most of North America's do not."""
    if not number.startswith("+") or ";" in number:
        return None
    return _LINES.get(phonenumbers.number_type(phonenumbers.parse(number)))
