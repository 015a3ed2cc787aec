"""Numbers that only their context gives away: account numbers, PINs, codes and most national ids.

One pass reads the text from left to right and remembers where it last saw each cue. A cue *names* a number when only
filler stands between them. A cue further off, or in the previous turn, only *suggests*, and the number must then look
the part and be offered as a value.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stdnum import luhn
from stdnum.us import rtn

from kith.domain.redaction import spoken
from kith.domain.redaction.checksums import is_card, is_national_id, starts_with_card
from kith.domain.redaction.cues import HARMLESS, LABEL_LINK, LINK, MARKERS, Cue, cues_in
from kith.domain.redaction.spans import Marker, Span


@dataclass(frozen=True)
class _Rule:
    marker: Marker
    named: range
    """How many digits a number that the cue names may have."""
    suggested: range
    letters: bool = False


_RULES = {
    Cue.SECURITY_CODE: _Rule(Marker.SECURITY_CODE, range(3, 9), range(3, 7)),
    Cue.ONE_TIME_CODE: _Rule(Marker.ONE_TIME_CODE, range(4, 13), range(4, 9), letters=True),
    Cue.PIN: _Rule(Marker.PIN, range(4, 13), range(4, 7)),
    Cue.NATIONAL_ID: _Rule(Marker.NATIONAL_ID, range(6, 21), range(8, 19), letters=True),
    Cue.SHORT_ID: _Rule(Marker.NATIONAL_ID, range(4, 21), range(4, 21), letters=True),
    Cue.IBAN: _Rule(Marker.IBAN, range(10, 35), range(0), letters=True),
    Cue.ROUTING: _Rule(Marker.ROUTING, range(5, 10), range(6, 10)),
    Cue.CARD: _Rule(Marker.CARD, range(12, 27), range(12, 20)),
    Cue.ACCOUNT_NUMBER: _Rule(Marker.ACCOUNT, range(4, 27), range(6, 19)),
    Cue.ACCOUNT: _Rule(Marker.ACCOUNT, range(7, 21), range(8, 19)),
    Cue.IDENTITY_CHECK: _Rule(Marker.PIN, range(0), range(4, 5)),
}
_REACH = 100
"""How many characters a cue carries, not counting the numbers on the way."""
_LONGEST = 400
"""A longer run of numbers is a table or a dump."""

_WRITTEN = r"\d++(?:[-./:,]\d++)*+"
_PART = rf"(?:{_WRITTEN}|{spoken.WORD})"
_PAUSE = r"(?:[ ,.-]{1,4}(?:(?:u[mh]+|er|dash|hyphen|then|(?<=hundred )and|(?<=thousand )and)[ ,.]{1,4})?)"
_RUN = re.compile(rf"(?P<marker>{MARKERS})|(?!oh?\b(?! {spoken.WORD})){_PART}(?:{_PAUSE}{_PART})*+")
_PHRASE = re.compile(r"(?:[^,.]|[,.](?! ))++")
_PIECE = re.compile(_WRITTEN)
_WORD_BEFORE = re.compile(r"(?:[a-z]{1,6}[_-]?|(?<![a-z])[a-z]{2} (?=\d\d ?\d\d ?\d\d ?[a-d]\b))$")
_WORD_AFTER = re.compile(r"(?:[_-]?[a-z][a-z\d]*+(?:[_-][a-z\d]++)*+| [a-d]\b(?! [a-z]))")
_INSURANCE_NUMBER = re.compile(r"\d\d ?\d\d ?\d\d ?[a-d]\b")

_DATE = r"(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d|\d\d?/\d\d?(?:/\d\d)?"
_NEVER = re.compile(
    rf"(?:{_DATE})(?: .*)?|\d+\.\d+|\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|.*\d:\d.*|\d{{1,3}}(?:\.\d{{1,3}}){{3}}"
)
_LOOKS_HARMLESS = re.compile(
    r"(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}|\d{3}-\d{4}|\d{5}-\d{4}"  # a phone number or a ZIP+4
    r"|1[5-9]\d{8}(?:\d{3}){0,3}|20[0-3]\d[01]\d[0-3]\d(?:\d{6})?|.*\d\.\d+\..*"  # a timestamp, a date, a version
)
_YEAR = re.compile(r"19\d\d|20[0-4]\d")
_SIGN_BEFORE = re.compile(r"(?:[$€£¥₹+] ?|\b(?:usd|eur|gbp|inr|rs\.?) ?|\d\) ?)$")
_UNIT_AFTER = re.compile(
    r" ?(?:[%$€£元円@]|(?:dollar|buck|euro|pound|rupee|cent|usd|eur|gbp|percent|point|ms|sec|second|minute|hour|day"
    r"|week|month|year|time|[kmg]b|byte|bit|px|user|customer|people|item|unit|row|request|attempt|digit)s?\b)"
    r"| (?:[a-z]+ ){1,3}(?:street|st|road|rd|avenue|ave|drive|lane|boulevard|blvd)\b"
)
_OFFERED_BEFORE = re.compile(
    r"(?:^|[^a-z ]|\b(?:is|was|are|be|its|s|either|or|and|try|use|enter|entered|typed|said|says|maybe|probably|perhaps"
    r"|think|like|yes|yeah|sure|ok|okay|oh|um|uh|sorry|actually|got|to|number|code|about|it|them|these|two))[ ]*$"
)
_OFFERED_AFTER = re.compile(
    r" *(?:$|[^a-z ]|(?:or|and|but|is|was|i|it|if|as|so|my|the|that|for|to|with|please|thanks?|maybe|then|not|im"
    r"|pin|account|acct|cvv|should|might|sorry|can|could)\b)"
)
_NAMED_AFTER = re.compile(r" (?:is|was|as) (?:my|your|the|our|his|her|their) (?:[a-z]+ ){0,2}?")
_GUESS = re.compile(r"\b(?:try|either|remember(?:ed)?|think|or)\b")
_SECRET = re.compile(r"\b(?:card|atm|bank|account|debit|log ?in|unlock|door|phone|sim|secret|reset|forgot)")
_POSTAL = re.compile(r"address|road|street|nagar|sector|district|india|deliver|ship|postal|city|state")
_AFTER_CARD = re.compile(
    r"[ ,;|/-]{1,3}(?:(?:exp[a-z]*|valid thru)[ .:]{1,3})?(?:0?[1-9]|1[0-2])[ /|,-]?(?:20)?[2-4]\d"
    r"[ ,;|/-]{1,3}(?:code:? )?(\d{3,4})(?![\w/:-]|[.,]\d)|[ |](\d{3})(?![\w/:-]|[.,]\d| [a-z])"
)


def cued_numbers(view: str, start: int, previous: str) -> Iterator[Span]:
    return _Reader(view, previous).spans(start)


class _Reader:
    def __init__(self, view: str, previous: str) -> None:
        self.view = view
        self.previous = previous
        self.asked = {cue: found[0] for cue, found in cues_in(previous)}
        self.read = 0
        """Cues have been read up to here."""
        self.skipped = 0
        """Characters passed in numbers and markers. Leaving them out makes a second reading agree with the first."""
        self.seen: dict[Cue, tuple[int, re.Match[str]]] = {}
        """Each cue's latest place, oldest first."""

    def spans(self, start: int) -> Iterator[Span]:
        while run := _RUN.search(self.view, start):
            start = run.end()
            if run["marker"]:
                self._read_to(run.start())
                self._skip(*run.span())
                if run[0] == Marker.CARD and (code := _AFTER_CARD.match(self.view, start)):
                    yield Span(*code.span(code.lastindex or 0), Marker.SECURITY_CODE)
                    start = code.end()
            elif len(run[0]) >= 3 or self.view[start : start + 1].isalpha():
                for span in self._spans_in(*run.span()):
                    yield span
                    start = max(start, span.end)

    def _spans_in(self, start: int, end: int) -> Iterator[Span]:
        """A run is one number if it can be. Otherwise each phrase is, or each unbroken piece of a phrase."""
        if start < self.read:
            return
        if end - start <= _LONGEST and (span := self._judge(start, end)):
            self._skip(span.start, span.end)
            yield span
            return
        if end - start > _LONGEST:
            end = self.view.rfind(" ", start, start + _LONGEST)
        for splitter in (_PHRASE, _PIECE):
            parts = [part for part in splitter.finditer(self.view, start, max(start, end)) if part[0].strip()]
            if len(parts) > 1 or (parts and len(parts[0][0]) < end - start):
                for part in parts:
                    if len(part[0].strip()) >= 3:
                        yield from self._spans_in(part.end() - len(part[0].lstrip()), part.end())
                return

    def _read_to(self, position: int) -> None:
        if position > self.read:
            for cue, found in cues_in(self.view, max(self.read, position - _REACH), position):
                self.seen.pop(cue, None)
                self.seen[cue] = found.end() - self.skipped, found
            self.read = position

    def _skip(self, start: int, end: int) -> None:
        self.skipped += end - start
        self.read = end

    def _judge(self, start: int, end: int) -> Span | None:
        view = self.view
        written = view[start:end]
        digits = written if written.isdigit() else spoken.digits_of(written)
        before = view[max(0, start - 16) : start]
        mixed = _WORD_AFTER.match(view, end) if written[-1].isdigit() else None
        if len(digits) < 3 and not mixed:
            return None
        self._read_to(start)
        here = start - self.skipped
        near = {cue: found for cue, (at, found) in reversed(self.seen.items()) if here - at <= _REACH}
        named = [cue for cue, found in near.items() if cue in _RULES and LINK.fullmatch(view, found.end(), start)]
        if _SIGN_BEFORE.search(before) or _UNIT_AFTER.match(view, end) or _NEVER.fullmatch(written):
            return None

        prefix = _WORD_BEFORE.search(before + "") if before[-1:].isalpha() or before[-1:] in "-_" else None
        if prefix and any(near[cue].end() >= start - 1 for cue in named):
            prefix = None  # `pin4821`
        if _INSURANCE_NUMBER.match(view, start) and (letters := re.search(r"\b[a-z]{2} ?$", before)):
            prefix = letters
        elif mixed and mixed[0].startswith(" "):
            mixed = None
        if prefix or mixed:
            return self._judge_word(start - len(prefix[0] if prefix else ""), mixed.end() if mixed else end, near)

        cue = self._named(named, written, digits, start, end) or self._suggested(near, written, digits, start, end)
        return Span(start, end, _RULES[cue].marker) if cue else None

    def _judge_word(self, start: int, end: int, near: dict[Cue, re.Match[str]]) -> Span | None:
        """A word of letters and digits, which only an id, an IBAN or a one-time code can be."""
        word = self.view[start:end]
        if len(word) > 34 or self.view[start - 1 : start].isalnum() and self.view[start - 1].isascii():
            return None
        size = sum(map(str.isdigit, word))
        answer = not self.view[end:].strip(" .!") if len(self.view) < _REACH and not near else False
        names = {cue: found[0] for cue, found in near.items() if LINK.fullmatch(self.view, found.end(), start)}
        for cue, name in (names or (self.asked if answer else {})).items():
            rule = _RULES.get(cue)
            if rule is None or not rule.letters:
                continue
            if cue is Cue.SHORT_ID:
                fits = is_national_id(name, word)
            elif cue is Cue.ONE_TIME_CODE:
                fits = 5 <= len(word) <= 12 and size >= 2 and not re.match(r"(?:sha|rfc|base|v)-?\d", word)
            else:
                fits = size >= 4 and len(word) >= max(7, rule.named.start)
            if fits:
                return Span(start, end, rule.marker)
        return None

    def _named(self, named: list[Cue], written: str, digits: str, start: int, end: int) -> Cue | None:
        names = {cue: self.seen[cue][1][0] for cue in named}
        if link := _NAMED_AFTER.match(self.view, end):  # `4821 is your code`
            after = cues_in(self.view, link.end(), link.end() + 40)
            names |= {cue: found[0] for cue, found in after[:1] if self.view.count(" ", link.end(), found.start()) <= 1}
        for cue, name in names.items():
            if cue in _RULES and len(digits) in _RULES[cue].named and self._fits(cue, name, written, digits, start):
                return cue
        if len(digits) >= 13 and not written.replace(".", "").replace("-", "").isdigit():
            # Read out in words or in odd groups. Printed layouts have already been found.
            said = not written[0].isdigit() or max(map(len, _PIECE.findall(written))) <= 2
            if said and (is_card(digits) or starts_with_card(digits)):
                return Cue.CARD
        return None

    def _suggested(self, near: dict[Cue, re.Match[str]], written: str, digits: str, start: int, end: int) -> Cue | None:
        names: dict[Cue, str] = {}
        for cue, found in near.items():
            if cue not in HARMLESS:
                names[cue] = found[0]
            elif LABEL_LINK.fullmatch(self.view, found.end(), start) or self._same_clause(found.end(), start):
                if not names:
                    return None
                break
        alone = len(self.view) < len(written) + 16
        if start - self.skipped <= 2 * _REACH:
            names |= {cue: name for cue, name in self.asked.items() if cue not in names}
        offered = (
            _OFFERED_BEFORE.search(self.view[max(0, start - 16) : start]) is not None
            and _OFFERED_AFTER.match(self.view, end) is not None
        )
        for cue, name in names.items():
            rule = _RULES.get(cue)
            if rule is None:
                continue
            answers = cue in self.asked and cue not in (Cue.ACCOUNT, Cue.IDENTITY_CHECK)
            if len(digits) not in (rule.named if answers and alone and cue is Cue.PIN else rule.suggested):
                continue
            if not (offered or len(digits) >= 8) or not self._fits(cue, name, written, digits, start):
                continue
            if _LOOKS_HARMLESS.fullmatch(written) and not (answers and alone and not HARMLESS & self.asked.keys()):
                if not (cue is Cue.ACCOUNT_NUMBER and answers and written.isdigit() and offered):
                    continue
            if self._is_likely(cue, digits, answers, start, end):
                return cue
        return None

    def _is_likely(self, cue: Cue, digits: str, answers: bool, start: int, end: int) -> bool:
        match cue:
            case Cue.CARD:
                return luhn.is_valid(digits) or (answers and len(digits) in (15, 16))
            case Cue.ROUTING:
                return rtn.is_valid(digits) or (answers and len(digits) in (6, 9))
            case Cue.ACCOUNT:
                return self.view[start:end].isdigit() and not (HARMLESS & self.asked.keys() and cue not in self.seen)
            case Cue.IDENTITY_CHECK:  # Guessing at four digits while proving who they are.
                around = self.view[max(0, start - _REACH) : end + _REACH]
                return cue in self.asked and not _YEAR.fullmatch(digits) and _GUESS.search(around) is not None
        return answers or not _YEAR.fullmatch(digits)

    def _fits(self, cue: Cue, name: str, written: str, digits: str, start: int) -> bool:
        if cue is Cue.SHORT_ID:
            return is_national_id(name, written)
        if cue is Cue.PIN and name.startswith("pin") and len(digits) == 6 and digits[0] != "0":
            # India calls its postcodes PIN codes.
            around = f"{self.previous} {self.view[max(0, start - _REACH) : start + 30]}"
            return bool(_SECRET.search(around)) or not ("code" in name or _POSTAL.search(around))
        if cue is Cue.ROUTING and name == "routing":
            return len(digits) == 9
        return True

    def _same_clause(self, start: int, end: int) -> bool:
        return end - start <= 30 and not re.search(r"[,.;!?\n\d\[]", self.view[start:end])
