"""Tells a row of figures from a card's groups. One such row in ten passes the Luhn check by chance."""

import re

from stdnum import luhn

_MEASURES = (
    r"unit|sale|revenue|profit|cost|price|total|amount|budget|spend|count|quantit(?:y|ie)|qty|volume|output|stock|score"
    r"|reading|figure|value|result|target|forecast|actual|average|traffic|usage|port|year|quarter|month|week|q[1-4]"
    r"|(?:dai|week|month|year|quarter|hour)ly|annual|(?:per|by) [a-z]+"
)
_LABEL_ENDS = r"(?:[\s:=|,(\[\"'*-]|\b(?:were|are|was|is|of)\b){1,12}\Z"
_MEASURED = re.compile(rf"\b(?:{_MEASURES})s?\b(?:[^\n.,;:]{{0,30}}(?=[:=]| were))?{_LABEL_ENDS}")
_PLURAL = re.compile(rf"\b(?!detail|digit|number|follow|thank|credential)[a-z]{{2,}}[^\W\dsuia]s{_LABEL_ENDS}")
_HEADING = re.compile(r"(?:^|[.\n])(?![^\n.]*\b(?:my|use|here|detail|number))[^\n.]+:\s*\Z")
_UNIT_AFTER = re.compile(rf" (?:{_MEASURES}|respectively)s?\b")
_PERIODS = re.compile(r"(?:\b(?:q[1-4]|w\d\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+){3}")
_ROW = re.compile(r"(?<!\d)(?:[1-9]\d{2,4}[ \t,]{1,8}){3}[1-9]\d{2,4}")
_NUMBER = re.compile(r"\d+")
_TABLE = 150


def are_figures(view: str, start: int, end: int) -> bool:
    """Whether a label, a unit, the separators or the rows around say that these groups of digits are quantities."""
    groups = _NUMBER.findall(view, start, end)
    if len(set(groups)) < 3 or any(group.startswith("0") for group in groups):
        return False
    before = view[max(0, start - 60) : start]
    if _MEASURED.search(before) or _UNIT_AFTER.match(view, end):
        return True
    spread = max(map(int, groups)) / min(map(int, groups))
    alike = spread <= 2  # As are the groups of one card in twelve. Within a quarter, it is one in two hundred.
    if spread <= 1.25 and _HEADING.search(before):
        return True
    if alike and (re.search(r"[,\t\n/]|  ", view[start:end]) or _PLURAL.search(before)):
        return True
    above, below = view[max(0, start - _TABLE) : start], view[end : end + _TABLE]
    # A row that starts as a card does, and fails the check, may be the mistyped one in a list of cards.
    rows = ("".join(_NUMBER.findall(row)) for row in _ROW.findall(f"{above}|{below}"))
    return bool(_PERIODS.search(above)) or any(not luhn.is_valid(row) and (alike or row[0] in "1789") for row in rows)
