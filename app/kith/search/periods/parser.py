"""Finds the grammar's phrases in a text, with their modifiers."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from kith.search.periods import context
from kith.search.periods.calendar import Span, shifted, whole
from kith.search.periods.context import FUTURE, PAST, UNMARKED
from kith.search.periods.grammar import IN_SO_LONG, MODIFIERS, QUESTION_RULES, RULES, YEAR, Rule

_REACH = 40
"""How many characters before a phrase may belong to it."""
_RECENT_DAYS = 60
_KEYWORDS = frozenset[str]().union(*(rule.keywords for rule in QUESTION_RULES))
_TOKEN = re.compile("[a-z]+|[0-9]")
_YEAR = re.compile(YEAR)
_WHICH = re.compile(r"\b(?<!the )(last|next|this past|this coming|this) \Z")
_MODIFIERS = [
    (p.startswith("_"), re.compile(rf"{p[1:]}\b" if p.startswith("_") else rf"\b{p[:-1]}\Z"), days, modify)
    for p, days, modify in MODIFIERS
]


@dataclass(slots=True)
class Phrase:
    start: int
    end: int
    read: Callable[[datetime], Span]
    """What it means at a moment. One that comes round again is read within that moment's cycle."""
    cycle: str
    tense: int
    relative: bool

    def at(self, now: datetime, direction: int | None = None, *, other: bool = False) -> Span:
        """What it means, in a direction that is its tense by default. `other` passes over the one that holds `now`."""
        if not self.cycle:
            return self.read(now)
        direction = self.tense if direction is None else direction
        for reach in (1, 4):  # 29 February takes four years to come round.
            spans = [*self.occurrences(now, range(-reach, reach + 1))]
            earlier = [each for each in spans if (each.end if other else each.start) <= now][-1:]
            later = [each for each in spans if (each.start if other else each.end) > now][:1]
            if direction == UNMARKED and self.cycle == "year":
                # English marks the past, so only a recent one is likelier than the next.
                earlier = later = [each for each in earlier if (now - each.end).days < _RECENT_DAYS] or later
            if found := (earlier if direction == PAST else later):
                return found[0]
        raise ValueError("it does not come round")

    def occurrences(self, now: datetime, cycles: range) -> Iterator[Span]:
        for count in cycles:
            with suppress(ValueError, OverflowError):
                yield self.read(shifted(now, self.cycle, count))


def phrases(text: str, now: datetime, *, asked: bool) -> list[tuple[Phrase, list[Span]]]:
    """The phrases in order, each with its readings: two for "03/05/2024", and otherwise one."""
    lower = text.replace("İ", "I").replace("’", "'").lower()  # Of the same length.
    if not (keywords := _KEYWORDS.intersection(_TOKEN.findall(lower))):
        return []
    rules = [rule for rule in (QUESTION_RULES if asked else RULES) if not keywords.isdisjoint(rule.keywords)]
    found = [_phrase(rule, match, text, now, asked) for rule in rules for match in rule.pattern.finditer(lower)]
    longest: list[tuple[Phrase, list[Span]]] = []
    for phrase in sorted(filter(None, found), key=lambda each: (each.start, -each.end)):
        if not longest or phrase.start >= longest[-1][0].end:
            longest.append((phrase, []))
        kept, readings = longest[-1]
        with suppress(ValueError, OverflowError):
            if (phrase.start, phrase.end) == (kept.start, kept.end) and (span := phrase.at(now)) not in readings:
                period = span.period()
                readings += [span] if period.start < period.end else []  # Clocks skip hours.
    return [each for each in longest if each[1]]


def _phrase(rule: Rule, match: re.Match[str], text: str, now: datetime, asked: bool) -> Phrase | None:
    lower, (start, end), relative = match.string, match.span(), not _YEAR.search(match[0])
    tense = context.tense(context.lead(lower, start), lower[end : end + 2 * _REACH])
    phrase = Phrase(start, end, partial(rule.read, **_groups(match)), rule.cycle if relative else "", tense, relative)
    if phrase.cycle and (which := _WHICH.search(lower, max(start - _REACH, 0), start)):
        phrase = _pinned(phrase, which)
    if asked and phrase.cycle == "year":
        phrase = replace(phrase, tense=tense or PAST)  # "Orders before June" asks what is remembered.
    for follows, pattern, days, modify in _MODIFIERS:
        edge = phrase.end if follows else phrase.start
        near = pattern.match(lower, edge) if follows else pattern.search(lower, edge - _REACH, edge)
        with suppress(ValueError, OverflowError):
            if near and ((span := phrase.at(now)).end - span.start).days in days:
                phrase = _modified(phrase, near, modify)
    before = context.lead(lower, phrase.start)
    cued = phrase.start < start or (asked and rule.asked) or (rule.cycle and not relative)
    may_be_generic = relative and not (asked and phrase.cycle == "year")  # "How did our January review go?"
    mistaken = (
        (rule.cues and not (cued or rule.cues.search(before)))
        or (may_be_generic and context.is_generic(before, weekly=phrase.cycle == "week"))
        or (rule is IN_SO_LONG and "time" not in match[0] and context.is_duration(before))
        or context.is_verb(text, start, end)
        or context.is_name(text, phrase.start, phrase.end)
    )
    return None if mistaken else phrase


def _pinned(phrase: Phrase, which: re.Match[str]) -> Phrase:
    """The one occurrence that "last", "this" or "next" picks."""

    def read(now: datetime) -> Span:
        if which[1] == "next" and phrase.cycle == "week":
            return phrase.read(whole("week", now, 1).start)
        direction = {"this": None, "next": FUTURE, "this coming": FUTURE}.get(which[1], PAST)
        return phrase.at(now, direction, other=direction is not None)

    return Phrase(which.start(), phrase.end, read, "", phrase.tense, relative=True)


def _modified(phrase: Phrase, words: re.Match[str], modify: Callable[..., Span]) -> Phrase:
    start, end = min(phrase.start, words.start()), max(phrase.end, words.end())
    return replace(phrase, start=start, end=end, read=lambda now: modify(phrase.read(now), **_groups(words)))


def _groups(match: re.Match[str]) -> dict[str, str]:
    return {name: value for name, value in match.groupdict().items() if value}
