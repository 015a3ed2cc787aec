"""Numbers whose shape and check digits give them away, with no cue word: cards, IBANs and some national ids."""

import re
from collections.abc import Callable, Iterator, Set
from functools import cache

from stdnum import ean, luhn, numdb
from stdnum.br import cpf
from stdnum.ca import sin
from stdnum.ch import ssn as ahv
from stdnum.cl import rut
from stdnum.cn import ric
from stdnum.dk import cpr
from stdnum.es import nif
from stdnum.fi import hetu
from stdnum.fr import nir
from stdnum.gb import nhs
from stdnum.hr import oib
from stdnum.ie import pps
from stdnum.in_ import pan
from stdnum.iso7064 import mod_97_10
from stdnum.it import codicefiscale
from stdnum.mx import curp
from stdnum.nz import ird
from stdnum.ro import cnp
from stdnum.us import ein, itin, ssn
from stdnum.za import idnr

from kith.core.redaction.cues import LABEL_LINK, CueKind, cues_in
from kith.core.redaction.figures import are_figures
from kith.core.redaction.spans import Marker, Span

_ISSUER = re.compile(
    r"4\d{12}(?:\d{3}){0,2}"  # Visa
    r"|(?:5[0-8]|2[2-7]|35|6\d|8[12])\d{14}"  # Mastercard, Mir, JCB, Discover, Maestro, RuPay
    r"|(?:3[47]\d\d|1800|2131)\d{11}"  # American Express, early JCB
    r"|3[0689]\d{12}"  # Diners Club
    r"|62\d{15,17}"  # UnionPay
)
_SELDOM_ISSUED = re.compile(r"4\d{12}(?:\d{6})?|[12]\d{14}|62\d{15,16}")
"""Far more barcodes, phone numbers and ids have these shapes than cards do."""
_GLUED_EXPIRY = re.compile(r"(?:0[1-9]|1[0-2])(?:20)?[2-4]\d\d{3,4}")

_NOT_INSIDE_WORD = r"(?:(?<![a-z\d_+])|(?<=\\[nt]))(?<![a-z\d]-)(?<!\d\.)"
_WORD_ENDS = r"(?![a-z\d]|-[a-z\d])"
_GAP = r"(?: ?[.,_/-] ?| {1,3}|\t| ?\r?\n)"
_CARD = re.compile(
    rf"(?=\d{{4}}){_NOT_INSIDE_WORD}(?:\d{{13,23}}(?!(?!exp|cv[vc])[a-z\d]|\.\d|-[a-f][a-f\d]{{3}})"
    rf"|\d{{4}}(?P<gap>{_GAP})(?:\d{{6}}{_GAP}\d{{4,5}}|\d{{4}}{_GAP}\d{{4}}{_GAP}\d{{1,4}})"
    rf"(?P<more>[ -]\d{{3}}\b)?(?![a-z\d]))"
)
_GROUP = re.compile(r"(?<![\d/])\d{4}")
_IBAN = re.compile(r"(?<![a-z\d])([a-z]{2}) ?\d\d(?=[ .-]?[a-z\d]{3})")
_NATIONAL_IDS: dict[str, Callable[[str], bool]] = {
    r"\d{3}-\d\d-\d{4}": lambda number: ssn.is_valid(number) or itin.is_valid(number),
    r"\d{3}\.\d{3}\.\d{3}-\d\d": cpf.is_valid,
    r"756\.\d{4}\.\d{4}\.\d\d": ahv.is_valid,
    r"\d{6}(?:19|20)\d{9}[\dx]": ric.is_valid,
    r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]": codicefiscale.is_valid,
    r"[a-z]{4}\d{6}[hm][a-z]{5}[a-z\d]\d": curp.is_valid,
}
_NATIONAL_ID = re.compile(
    rf"(?=[a-z]{{0,6}}+\d){_NOT_INSIDE_WORD}(?:{'|'.join(f'({shape})' for shape in _NATIONAL_IDS)}){_WORD_ENDS}"
)
_ID_CHECKS = list(_NATIONAL_IDS.values())

# These names are also ordinary words or name other things, so the number has to bear them out.
_SHORT_IDS: dict[str, tuple[Callable[[str], bool], ...]] = {
    "sin": (sin.is_valid,),
    "pan": (pan.is_valid,),
    "tin": (ssn.is_valid, itin.is_valid, ein.is_valid),
    "ein": (ein.is_valid,),
    "nin": (lambda number: len(number) >= 9,),
    "nie": (nif.is_valid,),
    "nif": (nif.is_valid,),
    "nir": (nir.is_valid,),
    "cpr": (cpr.is_valid,),
    "rut": (rut.is_valid,),
    "cnp": (cnp.is_valid,),
    "oib": (oib.is_valid,),
    "pps": (pps.is_valid,),
    "ahv": (ahv.is_valid,),
    "nhs": (nhs.is_valid,),
    "ird": (ird.is_valid,),
}
_ANY_ID = (idnr.is_valid, ric.is_valid, nif.is_valid, hetu.is_valid)
_NEARBY = 60
_PAYING = re.compile(r"\b(?:pay|charge|paid (?:with|by|using)|payment (?:method|details|info))\b[^\n.]*\Z")
_EXPIRY = re.compile(r"[ ,;|(]{1,3}(?:exp|cv[vc]|valid thru|(?:0[1-9]|1[0-2])/(?:20)?[2-4]\d(?![\d/]))")
# `For the order: …` says what a number is for, and not what it is.
_PURPOSE = re.compile(
    r"\bfor (?:the|this|that|my|your|our|his|her|their) (?:[a-z]+ )?(?!number|no|id|code)[a-z]+ ?[:,-] *\Z"
)
_NAMES_NUMBER = re.compile(r"id\b|n(?:umber|um|o|r)\b|#|code|card|tracking|serial|imei|isbn|ean|upc|gtin|sku|号")
_OTHER_NUMBER = re.compile(
    r"\b(?!(?:my|the|your|our|his|her|their|its|this|that|an?|and|with|use|using|is|on|to|for|new|old|long|full|digit"
    r"|correct|right|other|following|account|acct|payment|credit|debit|bank|social|security|tax)\b)"
    rf"[a-z]+[ _-](?:number|no\.?|nr\.?|#|code|key){LABEL_LINK.pattern}\Z"
)


def holds_card(digits: str) -> bool:
    """Whether these are a card's digits, alone or run together with its expiry date and security code."""
    return _is_card(digits) or any(_GLUED_EXPIRY.fullmatch(digits, n) and _is_card(digits[:n]) for n in (16, 15))


def _is_card(digits: str) -> bool:
    return _ISSUER.fullmatch(digits) is not None and luhn.is_valid(digits)


def is_national_id(name: str, number: str) -> bool:
    """Whether a number passes the check of the id with this short name."""
    return any(check(number) for check in _SHORT_IDS.get(name[:3], _ANY_ID))


def is_borne_out(view: str, start: int, end: int, asked: Set[CueKind]) -> bool:
    """Whether a number that passes for a card is one: something says so, or it is shaped like nothing else."""
    written, reach = view[start:end], max(0, start - _NEARBY)
    if (
        CueKind.CARD in asked
        or _EXPIRY.match(view, end)
        or any(cue is CueKind.CARD for cue, _ in _cues_before(view, start))
    ):
        return True
    if _is_reference(view, start, asked, CueKind.CARD, in_groups=not written.isdigit()):
        return False
    if _PAYING.search(view, reach, start) or _PURPOSE.search(view, reach, start):
        return True
    if _SELDOM_ISSUED.fullmatch(written) or (len(written) == 14 and ean.is_valid(written)):
        return any(cue is CueKind.CARD for cue, _ in cues_in(view, end, end + _NEARBY // 2))
    return not are_figures(view, start, end)


def cards(view: str, start: int, asked: Set[CueKind]) -> Iterator[Span]:
    last_end = -1
    while found := _CARD.search(view, start):
        begin, gap = found.start(), found["gap"]
        start = begin + 4
        ends = (found.start("more"), found.end()) if found["more"] else (found.end(),)
        end = next((end for end in ends if holds_card(re.sub(r"\D", "", view[begin:end]))), None)
        if end is None:
            continue
        # One stretch in ten of a long row of groups passes the check by chance.
        joint = begin - len(gap or "")
        in_row = gap and joint != last_end and view.startswith(gap, joint) and _GROUP.match(view, joint - 4, joint)
        if (
            in_row
            and CueKind.CARD not in asked
            and not any(cue is CueKind.CARD for cue, _ in _cues_before(view, begin))
        ):
            continue
        if is_borne_out(view, begin, end, asked):
            yield Span(begin, end, Marker.CARD)
            start = last_end = end


def ibans(view: str, start: int, asked: Set[CueKind]) -> Iterator[Span]:
    for head in _IBAN.finditer(view, start):
        shape = _iban_shape(head[1])
        found = shape.match(view, head.end()) if shape and head.start() >= start else None
        if found:
            number = re.sub(r"[^a-z\d]", "", found[0] + head[0]).upper()
            mistyped = CueKind.IBAN in asked or "iban" in view[max(0, head.start() - _NEARBY) : head.start()]
            if mistyped or mod_97_10.is_valid(number):
                start = found.end()
                yield Span(head.start(), start, Marker.IBAN)


def national_ids(view: str, start: int, asked: Set[CueKind]) -> Iterator[Span]:
    for found in _NATIONAL_ID.finditer(view, start):
        valid = _ID_CHECKS[(found.lastindex or 0) - 1]
        if valid(found[0]) and not _is_reference(view, found.start(), asked, CueKind.NATIONAL_ID):
            yield Span(*found.span(), Marker.NATIONAL_ID)


@cache
def _iban_shape(country: str) -> re.Pattern[str] | None:
    """What follows the check digits in that country's IBANs, whose length is fixed."""
    layout = numdb.get("iban").info(country.upper())[0][1].get("bban")
    if not layout:
        return None
    classes = {"n": r"\d", "a": "[a-z]", "c": r"[a-z\d]"}
    fields = (rf"(?:[\s.-]{{0,2}}{classes[kind]}){{{size}}}" for size, kind in re.findall(r"(\d+)!([nac])", layout))
    return re.compile("".join(fields) + r"(?![a-z\d])")


def _cues_before(view: str, start: int) -> list[tuple[CueKind, re.Match[str]]]:
    return cues_in(view, max(0, start - _NEARBY), start)


def _is_reference(view: str, start: int, asked: Set[CueKind], own: CueKind, *, in_groups: bool = False) -> bool:
    """Whether the number here is called an order number or the like, and nothing nearby says otherwise."""
    cues = _cues_before(view, start)
    reach = max(0, start - _NEARBY)
    if own in asked or any(cue is own for cue, _ in cues) or _PURPOSE.search(view, reach, start):
        return False
    if not in_groups and _OTHER_NUMBER.search(view, reach, start):
        return True
    if not cues:
        return asked == {CueKind.REFERENCE} and not in_groups and len(view) < _NEARBY
    cue, found = cues[-1]
    labelled = cue is CueKind.REFERENCE and LABEL_LINK.fullmatch(view, found.end(), start) is not None
    # A number printed like a card takes a plainer label: `order no. …` is an order, `my order: …` is a card.
    return labelled and (not in_groups or _NAMES_NUMBER.search(view, found.start(), start) is not None)
