"""Decides what one number is from the cues around it.

A cue *names* a number when only filler stands between them. A cue further off, or in the previous turn, only
*suggests*: the number must then look the part, and be offered as a value.
"""

import re
from dataclasses import dataclass

import phonenumbers
from stdnum import ean, luhn
from stdnum.us import rtn

from kith.core.redaction.checksums import holds_card, is_borne_out, is_national_id
from kith.core.redaction.cues import BANKING, HARMLESS, LABEL_LINK, LINK, CueKind, cues_in
from kith.core.redaction.spans import Marker

REACH = 100
"""How many characters a cue carries."""


@dataclass(frozen=True)
class _Rule:
    marker: Marker
    named: range
    """How many digits a number that the cue names may have."""
    suggested: range


_RULES = {
    CueKind.SECURITY_CODE: _Rule(Marker.SECURITY_CODE, range(3, 9), range(3, 7)),
    CueKind.ONE_TIME_CODE: _Rule(Marker.ONE_TIME_CODE, range(4, 13), range(4, 9)),
    CueKind.CODE: _Rule(Marker.ONE_TIME_CODE, range(6, 9), range(6, 7)),
    CueKind.PIN: _Rule(Marker.PIN, range(4, 13), range(4, 7)),
    CueKind.NATIONAL_ID: _Rule(Marker.NATIONAL_ID, range(6, 21), range(8, 19)),
    CueKind.SHORT_ID: _Rule(Marker.NATIONAL_ID, range(7, 21), range(7, 21)),
    CueKind.IBAN: _Rule(Marker.IBAN, range(10, 35), range(0)),
    CueKind.ROUTING: _Rule(Marker.ROUTING, range(5, 10), range(6, 10)),
    CueKind.CARD: _Rule(Marker.CARD, range(12, 27), range(12, 20)),
    CueKind.ACCOUNT_NUMBER: _Rule(Marker.ACCOUNT, range(4, 27), range(6, 19)),
    CueKind.ACCOUNT: _Rule(Marker.ACCOUNT, range(7, 21), range(8, 19)),
    CueKind.IDENTITY_CHECK: _Rule(Marker.PIN, range(0), range(4, 5)),
}

_DATE = r"(?:19|20)\d\d([-./])[01]?\d\1[0-3]?\d|[0-3]?\d([-./])[0-3]?\d\2(?:19|20)\d\d|\d\d?/\d\d?(?:/\d\d)?"
_NEVER = re.compile(
    rf"(?:.* )?(?:{_DATE})(?:[ ,].*)?|.*\d:\d.*"  # dates and times
    r"|\d+\.\d+(?: .*)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?"  # decimals and amounts
    r"|(?=.*\d{5}).*, .*|.*\d{4}\. .*|.* \d{3}-\d{3}-\d{4}"  # several numbers, since one is read out in short groups
    r"|\d{1,3}(?:\.\d{1,3}){3}|\d\d?\.\d\d?\.\d{1,3}"  # IP addresses and versions
)
_PHONE = r"(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}|\d{3}-\d{4}|0\d{1,4}(?:[ .]\d{2,6}){1,4}"
_TIMESTAMP = r"1[5-9]\d{8}(?:\d{3}){0,3}|20[0-3]\d[01]\d[0-3]\d(?:\d{6})?"
_LOOKS_HARMLESS = re.compile(rf"{_PHONE}|{_TIMESTAMP}|\d{{5}}-\d{{4}}|(?:19|20)\d\d-\d+")
_YEAR = re.compile(r"19\d\d|20[0-4]\d")
_SIGN_BEFORE = re.compile(r"(?:[$€£¥₹] ?|\+[\d ()-]*|\b(?:usd|eur|gbp|inr|rs\.?) ?|\(\d{1,4}\) ?)$")
_UNIT_AFTER = re.compile(
    r" ?(?:[%$€£元円@]|(?:usd|eur|gbp|percent|ms|[kmg]b|px|people)\b|(?:dollar|buck|euro|pound|rupee|cent|point|second"
    r"|minute|hour|day|week|month|year|time|byte|bit|user|customer|item|unit|row|request|attempt|digit)s\b)"
    r"| (?:(?!(?:at|on|in|and|i|the|my) )[a-z]+ ){1,2}(?:street|st|road|rd|avenue|ave|drive|lane|boulevard|blvd)\b"
)
_OFFERED_BEFORE = re.compile(
    r"(?:^|[^a-z ]|\b(?:is|was|are|be|its|thats|s|either|or|and|try|use|using|enter|entered|typed|said|says|maybe"
    r"|probably|perhaps|think|like|yes|yeah|sure|ok|okay|oh|um|uh|sorry|actually|got|to|number|code|it|them)) *$"
)
_OFFERED_AFTER = re.compile(
    r" *(?:$|[^a-z ]|(?:or|and|but|is|was|i|it|if|as|so|my|the|that|for|to|with|please|thanks?|maybe|then|not|im"
    r"|pin|account|acct|cvv|should|might|sorry|can|could)\b)"
)
_PORT_OR_TICKET = re.compile(r"[a-z]:|.#")
NAMED_AFTER = re.compile(r" (?:is|was|as) (?:my|your|the|our|his|her|their) ")
_CLAUSE_ENDS = re.compile(r"[,.;!?\n\[]")
_REQUEST = re.compile(r"\?|\b(?:your|please)\b")
_GUESS = re.compile(r"\b(?:try|either|remember(?:ed)?|think)\b")
_SECRET = re.compile(r"\b(?:card|atm|bank|account|debit|log ?in|unlock|door|sim|secret|reset|forgot)")
_POSTAL = re.compile(r"address|road|street|nagar|sector|district|india|deliver|ship|postal|\b(?:city|state)\b")
_CARD_GROUPS = re.compile(r"\d{4,}(?:[ -]\d{4,})+|\d\d(?:[ -]\d\d)+|\d(?:[ ,.-]+\d)+|.*[a-z].*")
_ANY_ACCOUNT = re.compile(r"ac|a/c|checking|konto$|cuenta|compte|[账帐]号")
_MONEY = re.compile(
    r"\b(?:balance|funds|money|fraud|withdr[ae]w|maiden name)|\b(?:transfer|pay|paid|refund|sen[dt]).* (?:in)?to "
)
_OWN = re.compile(r"\b(?:my|your) \Z")
_HELD_WITH = re.compile(r" (?:with|at|for|on) [a-z]")
_QUALIFIED = re.compile(
    r"\b(?!(?:my|your?|our|his|her|their|the|this|that|and|with|from|for|to|into|of|on|in|is|s)\b)[a-z]+ \Z"
)


@dataclass(slots=True)
class NumberInText:
    """A number in folded text, with what is known of its surroundings."""

    view: str
    start: int
    end: int
    digits: str
    near: dict[CueKind, re.Match[str]]
    """The cues within reach before it, nearest first."""
    previous: str
    asked: dict[CueKind, str]
    """The previous turn's cues, with their words."""

    @property
    def written(self) -> str:
        return self.view[self.start : self.end]

    def is_quantity(self) -> bool:
        """Whether it is a date, an amount or the like, whatever the cues say."""
        return bool(
            _NEVER.fullmatch(self.written)
            or _UNIT_AFTER.match(self.view, self.end)
            or _SIGN_BEFORE.search(self.view, max(0, self.start - 16), self.start)
        )

    def as_number(self) -> Marker | None:
        for cue, name in self._names().items():
            if len(self.digits) in _RULES[cue].named and self._fits(cue, name):
                return _RULES[cue].marker
        suggestions = self._suggestions()
        if suggestions is None:
            return None
        # Printed layouts have already been found. This is a card read out, in words or in odd groups.
        if len(self.digits) >= 15 and _CARD_GROUPS.fullmatch(self.written) and holds_card(self.digits):
            return Marker.CARD if is_borne_out(self.view, self.start, self.end, self.asked.keys()) else None
        for cue, name in suggestions.items():
            if cue in _RULES and self._looks_the_part(cue) and self._fits(cue, name):
                return _RULES[cue].marker
        return None

    def as_code(self) -> Marker | None:
        """What a word of letters and digits is."""
        word, size = self.written, len(self.digits)
        for cue, name in (self._names() or (self.asked if self._is_whole_reply() else {})).items():
            match cue:
                case CueKind.SHORT_ID:
                    fits = is_national_id(name, word)
                case CueKind.ONE_TIME_CODE:
                    fits = 5 <= len(word) <= 12 and size >= 2 and not re.match(r"(?:sha|rfc|base|v)-?\d", word)
                case CueKind.NATIONAL_ID:
                    fits = size >= 4 and 7 <= len(word) <= 22 and not re.match(r"[a-z]{3,}-", word)
                case CueKind.IBAN | CueKind.ACCOUNT_NUMBER:
                    fits = size >= 6 and self._fits(cue, name)
                case _:
                    fits = False
            if fits:
                return _RULES[cue].marker
        return None

    def _names(self) -> dict[CueKind, str]:
        """The cues that name this number, from before it or, as in `4821 is your code`, from after."""
        view = self.view
        cues = [(cue, found) for cue, found in self.near.items() if LINK.fullmatch(view, found.end(), self.start)]
        if not cues and (link := NAMED_AFTER.match(view, self.end)):
            after = cues_in(view, link.end(), link.end() + 40)[:1]
            cues = [(cue, found) for cue, found in after if view.count(" ", link.end(), found.start()) <= 1]
        if cues and cues[0][0] in HARMLESS:  # `account status: …`, unless it is part of `PIN for my phone is …`.
            cues = [(cue, found) for cue, found in cues if view.startswith(" ", found.end())]
        return {cue: found[0] for cue, found in cues if cue in _RULES}

    def _suggestions(self) -> dict[CueKind, str] | None:
        """The cues that might apply, likeliest first. None when a harmless word claims the number."""
        names: dict[CueKind, str] = {}
        for cue, found in self.near.items():
            if cue not in HARMLESS:
                if not found[0].startswith("password"):  # Most talk of passwords gives none.
                    names[cue] = found[0]
            elif LABEL_LINK.fullmatch(self.view, found.end(), self.start) or (
                self.start - found.end() <= 30 and not _CLAUSE_ENDS.search(self.view, found.end(), self.start)
            ):
                if not names:
                    return None
                break
        if CueKind.ROUTING in names:  # An account number often follows without a name of its own.
            names.setdefault(CueKind.ACCOUNT, "")
        # The last thing asked is the first to be answered.
        return names | {cue: name for cue, name in reversed(self.asked.items()) if cue not in names}

    def _looks_the_part(self, cue: CueKind) -> bool:
        digits, written = self.digits, self.written
        answers = cue in self.asked and cue not in (CueKind.ACCOUNT, CueKind.IDENTITY_CHECK)
        plainly = answers and self._is_whole_reply() and not self.asked.keys() & HARMLESS
        if len(digits) not in (_RULES[cue].named if plainly and len(self.asked) == 1 else _RULES[cue].suggested):
            return False
        if len(digits) < 8 and not self._is_offered(answers):
            return False
        if _LOOKS_HARMLESS.fullmatch(written) and not (
            plainly or (answers and written.isdigit() and self._requested())
        ):
            return False
        match cue:
            case CueKind.CARD:
                return luhn.is_valid(digits) or (answers and len(digits) in (15, 16) and self._requested())
            case CueKind.ROUTING:
                return rtn.is_valid(digits) or (answers and len(digits) in (6, 9))
            case CueKind.ACCOUNT:  # Ten bare digits are more often the holder's phone number.
                asked_for_other = not self.near and bool(self.asked.keys() & HARMLESS)
                offered = written.isdigit() and len(digits) != 10 and self._is_offered(True)
                return offered and not asked_for_other and (self._of_money() or not _is_phone(digits))
            case CueKind.IDENTITY_CHECK:  # Guessing at four digits while proving who they are.
                guess = _GUESS.search(self.view, max(0, self.start - REACH), self.end + REACH)
                return cue in self.asked and guess is not None and not _YEAR.fullmatch(digits)
        return plainly or not _YEAR.fullmatch(digits) or (answers and self._requested())

    def _is_offered(self, answers: bool) -> bool:
        """Whether it stands as a value (`it's 4821, I think`) and not as a count (`took 4821 calls`)."""
        if _PORT_OR_TICKET.match(self.view, max(0, self.start - 2), self.start):
            return False
        before = _OFFERED_BEFORE.search(self.view, max(0, self.start - 16), self.start) is not None
        after = _OFFERED_AFTER.match(self.view, self.end) is not None
        return (before or after) if answers and (self._requested() or len(self.digits) >= 8) else (before and after)

    def _requested(self) -> bool:
        return _REQUEST.search(self.previous) is not None

    def _is_whole_reply(self) -> bool:
        return not self.near and len(self.view) < self.end - self.start + 20

    def _fits(self, cue: CueKind, name: str) -> bool:
        if cue is CueKind.SHORT_ID:
            return is_national_id(name, self.digits)
        if cue is CueKind.PIN and name.startswith("pin") and len(self.digits) == 6 and self.digits[0] != "0":
            # India calls its postcodes PIN codes.
            around = f"{self.previous} {self.view[max(0, self.start - REACH) : self.end + 30]}"
            return bool(_SECRET.search(around)) or not ("code" in name or _POSTAL.search(around))
        if cue is CueKind.ROUTING and name == "routing":
            return len(self.digits) == 9
        if cue in (CueKind.ACCOUNT, CueKind.ACCOUNT_NUMBER) and _ANY_ACCOUNT.match(name):
            return self._is_a_banks(cue)
        if cue is CueKind.CARD and len(self.digits) == 13:  # `Birthday card 4006381333931` is a barcode.
            return luhn.is_valid(self.digits) or not ean.is_valid(self.digits)
        return True

    def _is_a_banks(self, cue: CueKind) -> bool:
        """Most accounts are a customer's or an application's. Somebody's own account number is taken for a bank's."""
        found = self.near.get(cue)
        at = found.start() if found else self.previous.rfind(self.asked.get(cue, ""))
        before = (self.view if found else self.previous)[max(0, at - REACH) : at]
        around = f"{self.previous} {before} {self.view[max(0, self.start - REACH) : self.end + REACH]}"
        if BANKING.search(around):
            return True
        if _QUALIFIED.search(before[-30:]) or (found and _HELD_WITH.match(self.view, found.end())):
            return False
        own = cue is CueKind.ACCOUNT_NUMBER and (cue in self.asked or not found or _OWN.search(before) is not None)
        return own or self._of_money()

    def _of_money(self) -> bool:
        return bool(
            _MONEY.search(self.previous) or _MONEY.search(self.view, max(0, self.start - REACH), self.end + REACH)
        )


def _is_phone(digits: str) -> bool:
    """Whether it is a phone number with its country's code, as messaging services write one."""
    try:
        number = phonenumbers.parse(f"+{digits.removeprefix('00')}")
    except phonenumbers.NumberParseException:
        return False
    return len(digits) > 10 and phonenumbers.is_valid_number(number)
