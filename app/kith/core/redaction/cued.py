"""Finds the numbers that only their context gives away: account numbers, PINs, codes and most national ids."""

import re
from collections.abc import Iterator
from itertools import chain

from kith.core.redaction import spoken
from kith.core.redaction.context import NAMED_AFTER, REACH, NumberInText
from kith.core.redaction.cues import HARMLESS, MARKERS, CueKind, cues_in
from kith.core.redaction.spans import Marker, Span

_LONGEST_NUMBER = 300
_LONGEST_CODE = 34

_WRITTEN = r"\d++(?:[-./:,]\d++)*+"
_PART = rf"(?:{_WRITTEN}|{spoken.WORD})"
_PAUSE = r"[ ,.-]{1,4}(?:(?:u[mh]+|er|dash|hyphen|then|(?<=hundred )and|(?<=thousand )and)[ ,.]{1,4})?"
_INSURANCE_NUMBER = r"\b[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d]\b"
RUN = re.compile(
    rf"(?:(?=[\d\[])|(?<![a-z])(?=[a-z]))(?:(?P<marker>{MARKERS})|{_INSURANCE_NUMBER}"
    rf"|(?!oh?\b(?! {spoken.WORD})){_PART}(?:{_PAUSE}{_PART})*+(?:[_-]?[a-z](?:[_-]?[a-z\d])*+)?)"
)
_PHRASE = re.compile(r"[^ ,.](?:[^,.]|[,.](?! ))*+")
_WORD = re.compile(r"\S+")
_MIXED = re.compile(r"\d[_-]?[a-z]|[a-z][_-]?\d|\d [a-d]$")
_LETTERS_BEFORE = re.compile(r"[a-z]+[_-]?$")
_AFTER_CARD = re.compile(
    r"[ ,;|/-]{1,3}(?:(?:exp[a-z]*|valid thru)[ .:]{1,3})?(?:0?[1-9]|1[0-2])[ /|,-]?(?:20)?[2-4]\d"
    r"[ ,;|/-]{1,3}(?:code:? )?(\d{3,4})(?![\w/:-]|[.,]\d)|[ |](\d{3})(?![\w/:-]|[.,]\d| [a-z\d])"
)


class CueReader:
    """Reads a folded text once, from left to right, remembering where it last saw each cue."""

    def __init__(self, view: str, previous: str, asked: dict[CueKind, str]) -> None:
        self.view = view
        self.previous = previous
        self.asked = asked
        self.read = 0
        """Cues have been read up to here."""
        self.skipped = 0
        """Characters passed in what is or will be a marker. They use up no reach, so a cue covers a whole list."""
        self.seen: dict[CueKind, tuple[int, re.Match[str]]] = {}
        """Each cue's latest place, oldest first."""
        self.found: dict[str, Marker] = {}

    def spans(self, position: int) -> Iterator[Span]:
        while run := RUN.search(self.view, position):
            start, position = run.span()
            if run["marker"]:
                self._skip(start, position)
                if run[0] == Marker.CARD and (code := _AFTER_CARD.match(self.view, position)):
                    yield Span(*code.span(code.lastindex or 0), Marker.SECURITY_CODE)
                    self._skip(*code.span(code.lastindex or 0))
                    position = code.end()
            elif position - start >= 3:
                yield from self._spans_in(start, position)

    def _spans_in(self, start: int, end: int) -> Iterator[Span]:
        """A run is one number if it can be. Otherwise each phrase is, or each unbroken piece of a phrase."""
        if span := self._judge(start, end):
            self._skip(span.start, span.end)
            yield span
            return
        if self.view[start:end].isdigit():
            return
        for splitter in (_PHRASE, _WORD):
            parts = splitter.finditer(self.view, start, end)
            first = next(parts, None)
            if first and first.end() < end:
                for part in chain([first], parts):
                    if not self._is_cued(part.start()):
                        break
                    if part.end() - part.start() >= 3:
                        yield from self._spans_in(*part.span())
                return

    def _judge(self, start: int, end: int) -> Span | None:
        if end - start > _LONGEST_NUMBER:
            return None
        written = self.view[start:end]
        digits = written if written.isdigit() else spoken.digits_of(written)
        if not (self._is_cued(start) or len(digits) >= 15 or digits in self.found or NAMED_AFTER.match(self.view, end)):
            return None
        near = self._near(start)
        number = NumberInText(self.view, start, end, digits, near, self.previous, self._asked(start))
        if number.is_quantity():
            return None
        letters = _LETTERS_BEFORE.search(self.view, max(0, start - 12), start)
        if letters and not any(found.end() >= start - 1 and cue not in HARMLESS for cue, found in near.items()):
            number.start = letters.start()  # Part of a code, unless the letters are a cue, as in `pin4821`.
        if _MIXED.search(number.written):
            fits = end - number.start <= _LONGEST_CODE
            marker = number.as_code() if fits else None
        else:
            marker = number.as_number() or self.found.get(digits)
            if marker and len(digits) >= 4:
                self.found[digits] = marker
        return Span(number.start, end, marker) if marker else None

    def _is_cued(self, position: int) -> bool:
        return not (self._near(position).keys() <= HARMLESS and self._asked(position).keys() <= HARMLESS)

    def _near(self, position: int) -> dict[CueKind, re.Match[str]]:
        if position > self.read:
            for cue, found in cues_in(self.view, max(self.read, position - REACH), position):
                self.seen.pop(cue, None)
                self.seen[cue] = found.end() - self.skipped, found
            self.read = position
        earliest = position - self.skipped - REACH
        return {cue: found for cue, (at, found) in reversed(self.seen.items()) if at >= earliest}

    def _asked(self, position: int) -> dict[CueKind, str]:
        return self.asked if position - self.skipped <= 2 * REACH else {}

    def _skip(self, start: int, end: int) -> None:
        self._near(start)
        self.skipped += end - start + len(", ")
        self.read = end
