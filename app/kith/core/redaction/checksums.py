"""Numbers whose shape and check digits give them away, with no cue word: cards, IBANs and some national ids."""

import re
from collections.abc import Iterator, Set
from functools import cache
from importlib import import_module

from stdnum import ean, luhn, numdb
from stdnum.iso7064 import mod_97_10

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
# Each with the modules of stdnum that check it.
_NATIONAL_IDS = {
    r"\d{3}-\d\d-\d{4}": "us.ssn us.itin",
    r"\d{3}\.\d{3}\.\d{3}-\d\d": "br.cpf",
    r"756\.\d{4}\.\d{4}\.\d\d": "ch.ssn",
    r"\d{6}(?:19|20)\d{9}[\dx]": "cn.ric",
    r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]": "it.codicefiscale",
    r"[a-z]{4}\d{6}[hm][a-z]{5}[a-z\d]\d": "mx.curp",
}
_NATIONAL_ID = re.compile(
    rf"(?=[a-z]{{0,6}}+\d){_NOT_INSIDE_WORD}(?:{'|'.join(f'({shape})' for shape in _NATIONAL_IDS)}){_WORD_ENDS}"
)
_ID_CHECKS = list(_NATIONAL_IDS.values())

# These names are also ordinary words or name other things, so the number has to bear them out.
_SHORT_IDS = {
    name[-3:]: name
    for name in [
        "ca.sin",
        "in_.pan",
        "us.ein",
        "fr.nir",
        "dk.cpr",
        "cl.rut",
        "ro.cnp",
        "hr.oib",
        "ie.pps",
        "gb.nhs",
        "nz.ird",
    ]
}
_SHORT_IDS |= {"tin": "us.ssn us.itin us.ein", "nie": "es.nif", "nif": "es.nif", "ahv": "ch.ssn"}
_ANY_ID = "za.idnr cn.ric es.nif fi.hetu"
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
    numbers = (digits, *(digits[:size] for size in (16, 15) if _GLUED_EXPIRY.fullmatch(digits, size)))
    return any(_ISSUER.fullmatch(number) and luhn.is_valid(number) for number in numbers)


def is_national_id(name: str, number: str) -> bool:
    """Whether a number passes the check of the id with this short name."""
    return len(number) >= 9 if name[:3] == "nin" else _is_valid(number, _SHORT_IDS.get(name[:3], _ANY_ID))


def _is_valid(number: str, modules: str) -> bool:
    return any(import_module(f"stdnum.{name}").is_valid(number) for name in modules.split())


def is_borne_out(view: str, start: int, end: int, asked: Set[CueKind]) -> bool:
    """Whether a number that passes for a card is one: something says so, or it is shaped like nothing else."""
    written, reach = view[start:end], max(0, start - _NEARBY)
    if _is_called(CueKind.CARD, view, start, asked) or _EXPIRY.match(view, end):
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
        if _is_called(CueKind.CARD, view, begin, asked) if in_row else is_borne_out(view, begin, end, asked):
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
        valid = _is_valid(found[0], _ID_CHECKS[(found.lastindex or 0) - 1])
        if valid and not _is_reference(view, found.start(), asked, CueKind.NATIONAL_ID):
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


def _is_called(kind: CueKind, view: str, start: int, asked: Set[CueKind]) -> bool:
    return kind in asked or any(cue is kind for cue, _ in cues_in(view, max(0, start - _NEARBY), start))


def _is_reference(view: str, start: int, asked: Set[CueKind], own: CueKind, *, in_groups: bool = False) -> bool:
    """Whether the number here is called an order number or the like, and nothing nearby says otherwise."""
    reach = max(0, start - _NEARBY)
    if _is_called(own, view, start, asked) or _PURPOSE.search(view, reach, start):
        return False
    if not in_groups and _OTHER_NUMBER.search(view, reach, start):
        return True
    if not (cues := cues_in(view, reach, start)):
        return asked == {CueKind.REFERENCE} and not in_groups and len(view) < _NEARBY
    cue, found = cues[-1]
    labelled = cue is CueKind.REFERENCE and LABEL_LINK.fullmatch(view, found.end(), start) is not None
    # A number printed like a card takes a plainer label: `order no. …` is an order, `my order: …` is a card.
    return labelled and (not in_groups or _NAMES_NUMBER.search(view, found.start(), start) is not None)
