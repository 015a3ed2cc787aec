"""The phrases that name a time, and what each means at a given moment. Patterns match lower case."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from kith.core.text.english import MONTHS, WEEKDAYS
from kith.search.periods.calendar import UNITS, Span, away, rolling, shifted, through, whole

_MONTHS = {name[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, None)} | {"sept": 9}
_WEEKDAYS = [name[:3] for name in WEEKDAYS]
_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
eighteen nineteen twenty"""
_COUNTS = {word: n for n, word in enumerate(_NUMBERS.split(), 1)} | {"thirty": 30, "couple": 2, "few": 3}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SOUTH = re.compile("Australia|Auckland|Johannesburg|Argentina|Buenos_Aires|Montevideo|Santiago|Sao_Paulo")
_PARTS = {"morning": (0, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 30), "noon": (12, 13)}
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1, "before last": -2, "after next": 2}
_THIRDS = {"early": 0, "beginning": 0, "start": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}
_KEYWORDS = {*_MONTHS, *WEEKDAYS, *_WEEKDAYS, *_SEASONS, *_PARTS, *_DAYS, *UNITS, "weekend", "tonight", "tues", "thurs"}

YEAR = r"(?:19|20)\d\d"
_OF_YEAR = rf"(?:(?:, ?| of | )(?P<year>{YEAR}))"
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})"
_SURE_MONTH = "(?P<month>january|february|july|september|october|november|december)"
_WEEKDAY = "|".join(WEEKDAYS)
_ON = rf"(?:(?:{_WEEKDAY}|{'|'.join(_WEEKDAYS)}),? )?(?:the )?"
_TO = "(?: ?[-–] ?| to | and )"
_TH = "(?:st|nd|rd|th)"
_NO_PLURAL = r"(?! (?!was|is|as|has)[a-z]+s\b| people)"
_DAY = rf"(?P<day>\d\d?){_TH}?(?:{_TO}(?P<last>\d\d?){_TH}?(?! ?[ap]m){_NO_PLURAL})?"
_COUNT = rf"(?P<count>\d{{1,3}}|(?:a )?(?:couple(?: of)?|few)|several|an?|{'|'.join(_COUNTS)})"
_UNIT = f"(?P<unit>{'|'.join(UNITS)})s?"
_CLOCK = rf"(?:\d\d?(?::\d\d)?(?: ?[ap]m)?{_TO})?(?:\d\d?(?::\d\d)? ?[ap]m|\d\d:\d\d)"
_PART = f"(?P<name>{'|'.join(_PARTS)}|{_CLOCK})"
_NO_NOUN = r"(?! (?!(?:at|and|or|but|so|to|for|from|in|with|if|as|is|was|i|we|until|after|before|please)\b)\w|-)"
_NO_ANCHOR = r"(?! (?:of|before|after)\b)"
_LENGTH = rf"(?: {_COUNT})? {_UNIT}{_NO_ANCHOR}"
_BOUND = "since|before|after|until|till|between"
_IN = f"{_BOUND}|in|during|through|throughout"


class Rule:
    """`read` takes the moment and the pattern's groups, and raises `ValueError` if the calendar has no such time.

    A phrase with a `cycle` comes round again, unless it has a year. One with `cues` is as likely a name, a verb or a
    number, unless a modifier or one of those words is before it, or it is `asked` and in a question.
    """

    def __init__(
        self, pattern: str, read: Callable[..., Span], cycle: str = "", cues: str = "", *, asked: bool = False
    ) -> None:
        self.read, self.cycle, self.asked = read, cycle, asked
        self.cues = re.compile(rf"\b(?:{cues}) \Z") if cues else None
        # Not within a path, an identifier, an option or a longer number.
        self.pattern = re.compile(
            rf"\b(?<![/\\=$£€#@])(?<!\w[.:])(?<!(?<!mid)-)(?:{pattern})(?![\w(=/@%]| =|[-.:,]\d|\.[a-z]{{2}})"
        )
        needed = re.sub(r"\(\?(?:P<\w+>|<[=!][^)]*)", "", pattern.replace(_ON, ""))
        words = _KEYWORDS.intersection(re.findall("[a-z]+", needed))
        self.keywords = words | {f"{unit}s" for unit in UNITS if unit in words} or set("0123456789")
        """A text that holds none of them cannot match."""


def _count(words: str | None) -> int:
    word = (words or "a").removeprefix("a ").removesuffix(" of").replace("several", "few")
    return int(word) if word.isdigit() else _COUNTS.get(word, 1)


def _date(now: datetime, year: str = "", month: str = "", day: str = "", last: str = "") -> Span:
    number = _MONTHS.get(month) or int(month or now.month)
    first = now.replace(year=int(year or now.year), month=number, day=int(day or 1))
    if last and int(last) > first.day:
        return through(whole("day", first), whole("day", first.replace(day=int(last))))
    return whole("day" if day else "month" if month else "year", first)


def _years(now: datetime, first: str, last: str) -> Span:
    return through(*sorted([_date(now, first), _date(now, last)]))


def _quarter(now: datetime, number: str, year: str = "") -> Span:
    return whole("quarter", _date(now, year, str(3 * int(number))).start)


def _season(now: datetime, name: str, year: str = "") -> Span:
    first = _date(now, year, str((_SEASONS[name] + (5 if _SOUTH.search(str(now.tzinfo)) else -1)) % 12 + 1))
    return through(first, whole("month", first.start, 2))


def _weekday(now: datetime, name: str) -> Span:
    if name == "weekend":
        saturday = _weekday(now, "sat")
        return Span(saturday.start, saturday.end + timedelta(1), f"weekend of {saturday.label}")
    return whole("day", now, _WEEKDAYS.index(name[:3]) - now.weekday())


def _part(now: datetime, name: str, offset: int = 0) -> Span:
    """A part of the day, the hour from a time on the clock, or the time between two."""
    day = whole("day", now, offset)
    if name in _PARTS:
        start, end = (day.start + timedelta(hours=hours) for hours in _PARTS[name])
        return Span(start, end, day.label)
    times = []
    for hour, minute, half in re.findall(r"(\d+):?(\d*)(?=(?:.*?([ap])m)?)", name):
        hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
        times.append(day.start.replace(hour=hours, minute=int(minute or 0)))
    start, end = times[0], times[1] if len(times) > 1 else shifted(times[0], "hour", 1)
    return Span(start if start < end else start - timedelta(hours=12), end, day.label)  # As in "11 to 2pm".


def _away(now: datetime, count: str, unit: str, exactly: str = "", *, sign: int) -> Span:
    if exactly:
        return whole("day", shifted(now, unit, sign * _count(count)))
    return away(now, unit, sign * _count(count), vague=count.endswith(("few", "several")))


def _rolling(now: datetime, way: str, unit: str, count: str = "") -> Span:
    return rolling(now, unit, _count(count) * (1 if way == "next" else -1))


def _step(now: datetime, way: str, unit: str) -> Span:
    return whole(unit, now, _STEPS[way])


def _third(span: Span, name: str) -> Span:
    days = (span.end - span.start).days
    start = span.start + timedelta(days * _THIRDS[name] // 3)
    return Span(start, min(start + timedelta(days // 3 + 1), span.end), span.label)


def _beside(span: Span, unit: str, way: str, count: str = "") -> Span:
    sign, day = (-1, span.start) if way == "before" else (1, span.end - timedelta(hours=7))
    if unit not in UNITS:
        named = (_weekday(shifted(day, "week", sign * weeks), unit) for weeks in (0, 1, 2))
        return next(each for each in named if (each.end <= day if sign < 0 else each.start > day))
    if count or unit == "day":
        return _away(day, count, unit, exactly=way if way == "from" else "", sign=sign)
    return rolling(day, unit, sign)


IN_SO_LONG = Rule(rf"in (?:about |around |just )?{_COUNT} (?!minute|hour){_UNIT}(?:'? time)?", partial(_away, sign=1))
RULES = (
    Rule(rf"(?P<year>{YEAR})[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?)(?:t[\d:.+z-]{{1,25}}[\dz])?)?", _date),
    Rule(rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>{YEAR})", _date),
    Rule(rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>{YEAR})", _date),
    Rule(rf"{_ON}{_DAY} (?:of )?{_MONTH}(?:\.?{_OF_YEAR})?", _date, "year"),
    Rule(rf"{_ON}{_MONTH}\.? (?:the )?{_DAY}{_OF_YEAR}?", _date, "year"),
    Rule(rf"{_MONTH}\.?{_OF_YEAR}", _date),
    Rule(rf"{_SURE_MONTH}(?! \d)", _date, "year", f"{_IN}|by|for|from|to|of", asked=True),
    Rule(rf"{_MONTH}(?!'s| \d| (?:\w+ed|left|said|went|got)\b)", _date, "year", _IN),
    Rule(rf"q(?P<number>[1-4]){_OF_YEAR}?", _quarter, "year", f"{_IN}|by|for", asked=True),
    Rule(rf"(?:the )?(?P<name>{'|'.join(_SEASONS)}){_OF_YEAR}?", _season, "year", "since"),
    Rule(rf"(?P<year>{YEAR})(?! (?:to|and) \d){_NO_PLURAL}", _date, "", f"{_IN}|of"),
    Rule(rf"(?P<first>{YEAR}){_TO}(?P<last>{YEAR}){_NO_PLURAL}", _years, "", "between|from|in|during"),
    Rule(rf"{_ON}(?:(?<=the )|(?<=day ))(?P<day>\d\d?){_TH}{_NO_NOUN}", _date, "month", f"{_BOUND}|on|by|for|from|to"),
    Rule(
        rf"(?P<name>{_WEEKDAY})(?! (?:before last|after next|through \w+day|(?:night|\w+ing|afternoon)s))",
        _weekday,
        "week",
    ),
    Rule(rf"(?P<name>{'|'.join(_WEEKDAYS)}|tues|thurs){_NO_NOUN}", _weekday, "week", "on|until|till"),
    Rule(rf"(?:the )?(?P<name>weekend){_NO_ANCHOR}", _weekday, "week", "over"),
    Rule(f"(?P<name>{'|'.join(_DAYS)})", lambda now, name: whole("day", now, _DAYS[name])),
    Rule("this (?P<name>morning|afternoon|evening)", _part),
    Rule("tonight", partial(_part, name="night")),
    Rule(f"(?<!the )last night{_NO_ANCHOR}", partial(_part, name="night", offset=-1)),
    Rule("(?<!the )(?P<way>last|this|next) (?P<unit>week|month|quarter|year)(?! of)", _step),
    Rule("the (?P<unit>week|month|year) (?P<way>before last|after next)", _step),
    Rule(rf"(?:(?<=in )|(?!the last day\b))the(?:se)? (?P<way>last|past|next(?= \w+ \w+s\b)){_LENGTH}", _rolling),
    Rule(rf"this (?P<way>past){_LENGTH}", _rolling),
    Rule(
        rf"(?P<way>past|last(?= \d)|(?:^|(?<=in )|(?<=over ))last(?= \w+ \w+s\b)){_LENGTH}",
        _rolling,
        "",
        "in|over|for",
        asked=True,
    ),
    Rule(rf"{_COUNT} {_UNIT} (?:ago|back{_NO_NOUN})(?P<exactly> today)?", partial(_away, sign=-1)),
    Rule(rf"{_COUNT} {_UNIT} from now", partial(_away, sign=1)),
    IN_SO_LONG,
)
QUESTION_RULES = (*RULES, Rule("(?P<name>noon)", _part, "day"), Rule(f"(?P<name>{_CLOCK})", _part, "day"))
"""In a statement, a time without a day is no date."""

_DAY_LONG, _WEEK_LONG, _LONGER = range(1, 2), range(7, 8), range(7, 367)
MODIFIERS: tuple[tuple[str, range, Callable[..., Span]], ...] = (
    (rf"(?P<name>{_WEEKDAY}),?(?: of)? _", _WEEK_LONG, lambda span, name: _weekday(span.start, name)),
    (rf"_ (?:on )?(?P<name>{_WEEKDAY})", _WEEK_LONG, lambda span, name: _weekday(span.start, name)),
    (rf"(?:the )?(?P<day>\d\d?){_TH} of _", range(28, 32), lambda span, day: _date(span.start, day=day)),
    ("the week of _", _DAY_LONG, lambda span: whole("week", span.start)),
    (rf"(?:the )?(?P<name>{'|'.join(_THIRDS)})(?: of| in)?[ -]_", _LONGER, _third),
    (rf"(?:the|last) (?P<unit>day|week|month|year|weekend|{_WEEKDAY}) (?P<way>before|after) _", range(367), _beside),
    (rf"(?<!for ){_COUNT} (?!minute|hour){_UNIT} (?P<way>before|after|from) _", range(367), _beside),
    (rf"(?:the )?{_PART}(?: of| on)? _", _DAY_LONG, lambda span, name: _part(span.start, name)),
    (rf"_ (?:at |in the )?{_PART}", _DAY_LONG, lambda span, name: _part(span.start, name)),
)
"""Words that narrow or move the phrase at `_`, if it has so many days. Each takes its span and the pattern's groups."""
