"""Street addresses. The normal form is `number|direction|street|type`."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kith.core.text.folding import letters_changed, spellings, squash, transposed, words
from kith.entities.matching.evidence import DIFFERENT, PARTIAL, SAME, SIMILAR, Agreement
from kith.entities.matching.fields import Field

_TYPES = spellings(
    """st/street/str ave/avenue/av rd/road blvd/boulevard/blv dr/drive ln/lane ct/court pl/place pkwy/parkway/pky
    hwy/highway ter/terr/terrace cir/circle/circuit cres/crescent close sq/square way trl/trail plz/plaza"""
)
_DIRECTIONS = spellings("n/north/no s/south/so e/east w/west ne/northeast nw/northwest se/southeast sw/southwest")
_SPELLINGS = spellings(
    """st/saint mt/mount ft/fort dr/doctor jr/junior 1/first 2/second 3/third 4/fourth 5/fifth 6/sixth 7/seventh
    8/eighth 9/ninth 10/tenth martinlutherking/mlk"""
)
_UNIT = re.compile(
    r"(?i)(?:\b(?:apt|apartment|unit|suite|ste|flat|room|rm)\b\.?\s*#?|#)\s*([a-z]?-?\d[\w-]*|[a-z]\b)|^(\d+[a-z]?)$"
)
_FLOOR = re.compile(r"(?i)\b\d+(?:st|nd|rd|th) (?:floor|fl)\b|\b(?:floor|fl)\.? \d{1,3}\b|\(.*?\)")
_POSTCODE = re.compile(r"(?i)\b(\d{4,6}(?:-\d{4})?|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)\b")
_RANGE = re.compile(r"^(\d+)\s*(?:[-–/&]\s*\d+\b|1/2)")
_RUN_ON_DIRECTION = re.compile(r"(?i)(?<= [nsew])(?=\d)|(?<=\d)(?=(?:[nsew]|north|south|east|west)\W+\w+ \w)")
_HOUSE = re.compile(r"\d+[a-z]?")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_STATE = re.compile(r"\b[A-Z]{2,3}\s*$")
_NUMBERS = re.compile(r"\d+")
_NEXT_DOOR = 8
_BOXES = ("box", "pob")


class Address(NamedTuple):
    number: str
    direction: str
    street: str
    type: str = ""

    @classmethod
    def of(cls, normal: str) -> "Address":
        return cls(*normal.split("|"))


def read_addresses(lines: Sequence[str], number: str, unit: str) -> Iterator[tuple[Field, str, str]]:
    """The streets in these lines, and any unit, city and postcode, each in its normal and its written form."""
    for line in lines:
        if found := _UNIT.search(line):
            unit = unit or found[1] or found[2]
    yield Field.UNIT, squash(_UNIT.sub(r"\1\2", unit)), unit
    for line in lines:
        pieces = [piece.strip() for piece in re.split("[,\n]", _FLOOR.sub("", _UNIT.sub("", line))) if piece.strip()]
        if len(pieces) > 1 and pieces[0].isdigit():
            pieces[:2] = [" ".join(pieces[:2])]
        if not pieces:
            continue
        start = next((at for at, piece in enumerate(pieces[:2]) if piece[0].isdigit() and at < len(pieces) - 1), 0)
        house, direction, street, type_ = _read_street(pieces[start])
        if street:
            normal = "|".join((house or squash(number), direction, street, type_))
            yield Field.ADDRESS, normal, line if house else f"{number} {line}".strip()
        yield from _read_locality(pieces[start + 1 :])


def _read_street(text: str) -> Address:
    parts = words(_RUN_ON_DIRECTION.sub(" ", _RANGE.sub(r"\1 ", text)))
    house = next((parts.pop(at) for at in (0, -1) if parts and _HOUSE.fullmatch(parts[at])), "")
    direction = ""
    if len(parts) > 1 and parts[0] in _DIRECTIONS and (parts[1] not in _TYPES or _type_begins_name(parts)):
        direction = _DIRECTIONS[parts.pop(0)]
    if len(parts) > 1 and parts[0] in _TYPES and len(parts[1]) == 1:
        return Address(house, direction, parts[1], _TYPES[parts[0]])
    end = next((at for at in range(1, len(parts)) if parts[at] in _TYPES), len(parts))
    if not direction and end + 1 < len(parts):
        direction = _DIRECTIONS.get(parts[end + 1], "")
    street = "".join(_SPELLINGS.get(part) or _ORDINAL.sub("", part) for part in parts[:end])
    # A type may be part of the name, as in `Oak Court Road`.
    types = list(takewhile(_TYPES.__contains__, parts[end:]))
    return Address(house, direction, street, _TYPES[types[-1]] if types else "")


def _type_begins_name(parts: Sequence[str]) -> bool:
    """Whether a direction leads to a name, as in `W St Charles Rd` and `S Avenue L`, or is one, as in `West St`."""
    if len(parts) < 3 or parts[2] in _DIRECTIONS:
        return False
    return len(parts[0]) <= 2 or len(parts[2]) == 1 or not _TYPES.keys().isdisjoint(parts[3:])


def _read_locality(pieces: Sequence[str]) -> Iterator[tuple[Field, str, str]]:
    if found := _POSTCODE.search(" ".join(pieces)):
        yield Field.POSTCODE, read_postcode(found[1]), found[1]
    if pieces and (city := _STATE.sub("", _POSTCODE.sub("", pieces[0])).strip()):
        yield Field.CITY, squash(city), city


def read_postcode(text: str) -> str:
    """Spreadsheets drop leading zeros, and a ZIP code's last four digits come and go."""
    return squash(re.sub(r"^(\d{5})[- ]?\d{4}$", r"\1", text)).lstrip("0")


def spelt_out(addresses: Collection[str]) -> Collection[str]:
    """One entity's addresses without the vague forms: once `12 63rd` is on 63rd Street, it is not on 63rd Place."""
    parts = {normal: {each for each in enumerate(Address.of(normal)) if each[1]} for normal in addresses}
    return [normal for normal, said in parts.items() if not any(said < fuller for fuller in parts.values())]


def compare_addresses(value: str, other: str) -> Agreement:
    """Similar is the same street with the number missing, mistyped or next door; partial is any other door in it."""
    one, two = Address.of(value), Address.of(other)
    if not _same_street(one.street, two.street):
        return DIFFERENT
    if one.type and two.type and one.type != two.type:
        # A grid has both `63rd St` and `63rd Pl`. After a name, the type may also be misremembered.
        return DIFFERENT if one.street.isdecimal() else PARTIAL
    if one.direction and two.direction and one.direction != two.direction:
        return PARTIAL
    if not one.number or not two.number:
        return SIMILAR
    if one.number == two.number:
        return SAME
    if one.number.isdecimal() and two.number.isdecimal() and not one.street.endswith(_BOXES):
        gap = abs(int(one.number) - int(two.number))
        mistyped = len(one.number) > 2 and transposed(one.number, two.number)
        return SIMILAR if mistyped or (gap <= _NEXT_DOOR and gap % 2 == 0) else PARTIAL
    return PARTIAL


def _same_street(street: str, other: str) -> bool:
    if street == other:
        return True
    short, long = (street, other) if len(street) <= len(other) else (other, street)
    if len(short) < 4:
        return False
    # The longer may have its type run on, as in `kentstreet`.
    slips = min(OSA.distance(short, long[: len(short) + extra], score_cutoff=2) for extra in (0, 1))
    alike = short in long or slips <= 1 + (len(short) > 7)
    return alike and _NUMBERS.findall(short)[:1] in ([], _NUMBERS.findall(long)[:1])


def compare_postcodes(postcode: str, other: str) -> Agreement:
    return PARTIAL if OSA.distance(postcode, other, score_cutoff=1) == 1 else DIFFERENT


def compare_cities(city: str, other: str) -> Agreement:
    slips = min(len(city), len(other)) // 3
    mistyped = OSA.distance(city, other, score_cutoff=slips) <= slips
    return SIMILAR if mistyped or (slips > 1 and letters_changed(city, other) <= 1) else DIFFERENT
