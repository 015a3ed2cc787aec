"""Finds one person's identifiers and name in a text, however they are written, and replaces them by `[erased]`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, product

import phonenumbers
import regex

from kith.core.pii import index
from kith.core.pii.index import AT, DIGITS, DOT, FILLER, fold, in_figures
from kith.core.text.english import MONTHS, STOP_WORDS
from kith.core.text.folding import squash, vocabulary, words
from kith.entities.matching import Field
from kith.entities.matching.values.names import TITLES

ERASED = "[erased]"

Span = tuple[int, int]

_GAP = rf"{FILLER}*+(?:, |(?:[\s()./·•+-]{FILLER}*+){{0,4}})"
_NO_DIGITS = re.compile(r"[^0-9]+")
_LATIN = r"a-z0-9À-ɏ"
_OTHER_COUNTRY = re.compile(rf"(?<!\d)\+{FILLER}*\d{{1,3}}{_GAP}$")
_WORD = regex.compile(r"[\p{L}\p{M}]++(?:['’](?!s\b)[\p{L}\p{M}]++)*+")
_ADDRESS = re.compile(r"(?<![^\s<(\[\"'])[^\s@:<>\"]*+(?:@|://)[^\s<>\"]++")
"""An email address or a URL. One that is still there is somebody else's, whatever names it has."""
_WITHIN_A_NAME = re.compile(r"[*_]{0,2}[ \u00a0]{1,2}[*_]{0,2}|[-_.]|, ")
_PARTICLES = vocabulary("al bin da das de del della der den di do dos du el ibn la las le los van von y")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]")
_OBJECTS = vocabulary("a an behind here i it me my our outside that the them there these this those us we you your")
"""A word that starts a sentence before one of these is a verb."""
EVERYDAY = STOP_WORDS.union(
    MONTHS,
    vocabulary(
        """amber art autumn bill bob buck carol chase chip cliff dawn dean don drew earl eve faith frank gene grace
        grant guy holly hope hunter ivy jack joy lance lily mark max miles nick page pat penny ray rich rob rose ruby
        sandy sky sue summer van will"""
    ),
)
"""Given names that, in lower case and alone, are more likely the everyday word."""


@dataclass(frozen=True)
class Identifier:
    field: Field
    value: str
    """As matching normalises it."""

    @property
    def certain(self) -> bool:
        """A short one, such as a number without its area code, could be anything in a text about somebody else."""
        return self.field is Field.EMAIL or self.value.startswith("+") or len(self.value) > 7

    @cached_property
    def digits(self) -> str:
        """Those that it has in every spelling, or none for an email address."""
        number = self.value.partition(";")[0]
        if number.startswith("+"):
            return phonenumbers.national_significant_number(phonenumbers.parse(number))
        return "" if self.field is Field.EMAIL else re.sub(r"\D", "", number)

    def terms(self, org: str) -> set[str]:
        """What the index of personal data has for the texts that hold it."""
        if not self.certain:
            return set()
        return (
            index.number_term(org, self.digits)
            if len(self.digits) >= DIGITS
            else index.identifier_terms(org, self.value)
        )

    def pattern(self) -> str:
        if self.field is Field.EMAIL:
            mailbox, _, host = ("".join(_letter(c) for c in part) for part in self.value.rpartition("@"))
            tag = rf"(?:\+[\w.{FILLER}-]{{1,40}}?)?"
            # `ann.lee@x.co` is not `lee@x.co`, and neither is `lee@x.co.uk`.
            before, after = rf"(?<![{_LATIN}])(?<![{_LATIN}][._'-])", rf"(?!-?[{_LATIN}]|\.(?-i:[a-z]{{2}})\b)"
            return f"{before}{mailbox}{tag}{AT}{FILLER}*+{host}{after}"
        number, _, extension = self.value.partition(";ext=")
        if not number.startswith("+"):
            return rf"(?<!\d){_spaced(number)}(?!\d)"
        parsed = phonenumbers.parse(number)
        at_home = re.sub(r"\D", "", phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.NATIONAL))
        country = rf"(?:(?:\+|0{_GAP}0|011){_GAP})?{_spaced(str(parsed.country_code))}{_GAP}"
        ending = rf"\W{{0,3}}(?:ext\w*|x)?\W{{0,3}}{extension}" if extension else ""
        either = rf"(?:{country})?(?:0{_GAP})?{_spaced(self.digits)}|{_spaced(at_home)}"
        return rf"(?:(?<!\d)|(?=\+))(?:{either}){FILLER}*+{ending}(?!\d)"


@dataclass(frozen=True, slots=True)
class Name:
    given: frozenset[str]
    family: frozenset[str]
    """The words of each part, as `words` gives them. A name in one part has only `given`."""
    written: frozenset[str] = frozenset()


class Eraser:
    def __init__(self, identifiers: Iterable[Identifier], name: Name) -> None:
        self._name = name
        self._patterns = [(each, re.compile(each.pattern(), re.IGNORECASE)) for each in identifiers]
        unspaced = {"".join(each.split()) for each in name.written if _UNSPACED.search(each)}
        whole = [r"\s?".join(map(re.escape, each)) for each in sorted(unspaced, key=len, reverse=True) if each[1:]]
        pairs = [pair for pair in product(name.given, name.family) if _PARTICLES.isdisjoint(pair)]
        self._run_together = {one + two for pair in pairs for one, two in (pair, pair[::-1]) if len(one + two) > 7}
        self._unspaced = re.compile("|".join(whole)) if whole else None

    def identifies(self, text: str) -> bool:
        return any(self._identifiers(text, doubtful=False))

    def names(self, text: str) -> bool:
        """Whether the whole name is there."""
        return any(self._names(text, (), parts=False))

    def blank(self, text: str, *, theirs: bool, others: Sequence[str] = (), parts: bool = True) -> str:
        """A name goes only from a text that is known to be about them, and not if it may be one of the `others`."""
        text = _replaced(text, self._identifiers(text, doubtful=theirs))
        return _replaced(text, self._names(text, [set(words(each)) for each in others], parts)) if theirs else text

    def _identifiers(self, text: str, *, doubtful: bool) -> Iterator[Span]:
        folded = fold(text)
        figures = in_figures(folded)
        digits = _NO_DIGITS.sub("", figures)
        for identifier, pattern in self._patterns:
            if not (identifier.certain or doubtful) or identifier.digits[-DIGITS:] not in digits:
                continue
            for found in pattern.finditer(folded if identifier.field is Field.EMAIL else figures):
                start, end = found.span()
                if identifier.field is Field.PHONE and _OTHER_COUNTRY.search(figures[max(start - 8, 0) : start]):
                    continue
                opened = found[0].count(")") > found[0].count("(") and figures[start - 1 : start] == "("
                yield start - opened, end

    def _names(self, text: str, others: Sequence[Collection[str]], parts: bool) -> Iterator[Span]:
        if self._unspaced:
            yield from (found.span() for found in self._unspaced.finditer(text))
        given, family = self._name.given, self._name.family
        own = given | family
        initials = {word[0] for word in given}
        if own.isdisjoint(words(text.replace("'s", "").replace("’s", ""))) and not any(
            each in text.lower() for each in self._run_together
        ):
            return
        text = _ADDRESS.sub(lambda address: "#" * len(address[0]), text)
        yield from (word.span() for word in _WORD.finditer(text) if word[0].lower() in self._run_together)

        def fits(word: regex.Match[str]) -> bool:
            return squash(word[0]) in own or (len(word[0]) == 1 and word[0].isupper() and squash(word[0]) in initials)

        for phrase in _phrases(text):
            place = 0
            for fitting, group in groupby(phrase, fits):
                run = list(group)
                before, place = phrase[place - 1] if place else None, place + len(run)
                if not fitting:
                    continue
                while run and squash(run[-1][0]) not in own:
                    run.pop()
                held = {squash(word[0]) for word in run}
                if held <= _PARTICLES or (run[0].start() and text[run[0].start() - 1 : run[0].end() + 1] == ERASED):
                    continue
                whole = bool(held & family and held - family) if family else held >= given
                after = phrase[place] if place < len(phrase) else None
                if not any(held & own <= set(other) for other in others) and (
                    (whole and len(run) > 1) or ((parts or whole) and self._stands_alone(text, run, before, after))
                ):
                    yield run[0].start(), run[-1].end()

    def _stands_alone(
        self,
        text: str,
        run: Sequence[regex.Match[str]],
        before: regex.Match[str] | None,
        after: regex.Match[str] | None,
    ) -> bool:
        """Whether one part of the name is used for them, and is neither an everyday word nor part of another name."""
        is_given = squash(run[0][0]) in self._name.given
        if all(word[0].islower() for word in run):
            return is_given and squash(run[0][0]) not in EVERYDAY
        if squash(run[0][0]) in EVERYDAY or (not is_given and before is None):
            # `Will the invoice be paid`, `Park behind the shop`, `3 May`
            dated = any(map(str.isdigit, text[max(run[0].start() - 2, 0) : run[-1].end() + 2]))
            if dated or (before is None and after and after[0].lower() in _OBJECTS):
                return False
        neighbour = after if is_given else before
        if neighbour is None or not neighbour[0][0].isupper() or neighbour[0].lower() in STOP_WORDS | TITLES:
            return True
        return "," in (text[run[-1].end() : neighbour.start()] if is_given else text[neighbour.end() : run[0].start()])


def _phrases(text: str) -> Iterator[list[regex.Match[str]]]:
    """The stretches of words with nothing between them that a name could not hold."""
    phrase: list[regex.Match[str]] = []
    for word in _WORD.finditer(text):
        if phrase:
            gap = text[phrase[-1].end() : word.start()]
            if not (_WITHIN_A_NAME.fullmatch(gap) or (gap == ". " and len(phrase[-1][0]) == 1)):
                yield phrase
                phrase = []
        phrase.append(word)
    yield phrase


def _letter(character: str) -> str:
    return f"{DOT if character == '.' else re.escape(character)}{FILLER}*+"


def _spaced(characters: str) -> str:
    return _GAP.join(map(re.escape, characters))


def _replaced(text: str, spans: Iterable[Span]) -> str:
    kept, reached = [], 0
    for start, end in sorted(spans):
        if start >= reached:
            kept += [text[reached:start], ERASED]
        reached = max(reached, end)
    return "".join([*kept, text[reached:]])
