"""Entity linking: which entities a text names unmistakably. Where there is doubt, it names none."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, Self

import regex

from kith.core.text.contacts import normal_email, normal_phone
from kith.core.text.english import MONTHS, STOP_WORDS, WEEKDAYS
from kith.core.text.folding import squash, vocabulary, words
from kith.core.text.words import terms
from kith.entities.matching import Field, Profile
from kith.entities.matching.blocking import holding_key
from kith.entities.matching.values.companies import LEGAL_FORMS
from kith.entities.matching.values.identifiers import read_domain
from kith.entities.matching.values.names import TITLES, is_family, is_given
from kith.entities.models import EntityKind
from kith.entries.drafts import default_title
from kith.ml.vocabulary import inflects, is_known
from kith.privacy.blanking import EVERYDAY

Words = tuple[str, ...]
Written = tuple[str | None, str | None, str | None]
"""A memory's title, summary and text."""

MENTIONS = "Also those that mention them, if about no other person. Needs `records`."

_LONGEST, _MOST_NAMES = 8, 32
_AGENTS = (EntityKind.PERSON, EntityKind.ORGANIZATION)
_ABBREVIATED = "|".join(sorted({*TITLES, "st", "co", "vs"}))
_SENTENCE = regex.compile(rf"\S(?:[^\n.?!]|[.?!](?!\s)|(?<=\b(?:\p{{Lu}}|(?i:{_ABBREVIATED})))\.){{0,1000}}+\S*+")
_WORD = regex.compile(r"([\p{L}\p{N}\p{M}]++(?:['’](?!(?i:s|ll|d|ve|m|re)\b)\p{L}++)*+)(['’](?i:s)\b)?")
_IDENTIFIER = regex.compile(
    r"(?<![\w.+-])(?:(?P<email>[\w.+-]++@[\w-]++(?:\.[\w-]++)++)"
    r"|(?P<site>https?://)?(?P<host>[\w-]++(?:\.[\w-]++)*\.\p{L}{2,}+)(?P<path>/\S*+)?"
    r"|(?P<phone>[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,14})(?!\w))"
)
_JOINED = regex.compile(r"[ \u00a0]{1,2}|[-.]| ?& ?|, ")
_OPENS = regex.compile(r"""[:;"“(\[*•|–—]|\s-""")
_FORMS = LEGAL_FORMS | vocabulary("co ag sa bv")
_CALENDAR = frozenset({*MONTHS, *WEEKDAYS})
_EVERYDAY = EVERYDAY | vocabulary("admin backlog checkout dashboard invoice login onboarding payroll refund roadmap")
_DETERMINERS = vocabulary("a an the my our your his their its every each any some no")
_PLACING = regex.compile(r"\b(?:in|near|at|(?:fl[eiy]\w*|mov\w+|trip|travel\w*|relocat\w+|dr[io]v\w+) (?:to|from)) $")
_ACTS = vocabulary(
    """said says say asked asks wants want wanted prefers likes called phoned rang emailed wrote replied told thinks
    agreed signed renewed cancelled canceled complained confirmed mentioned requested promised joined hired acquired
    bought works manages leads owns employs"""
)
"""What people and companies do, and the things that everyday words stand for do not."""
_DESCRIBED = regex.compile(r" (?:is (?:\p{Lu}|(?:my|our|on|out|off|away|the|an?)\b)|and \p{Lu}|reports to )")
_DEALT_WITH = regex.compile(r"\b(?:(?:work\w*|job|contact|\w+[eo]r) at|work\w* for|(?:call|meeting|deal) with) $")


@dataclass(frozen=True, slots=True)
class Mention:
    entity_id: str
    kind: EntityKind
    start: int
    end: int
    """Its place in the text, in characters."""
    spoken: bool = False
    """Whether it is the speaker's "I" or "my", which counts only for relations."""


@dataclass(frozen=True, slots=True)
class Named:
    """An entity, and what it can be called."""

    id: str
    kind: EntityKind
    given: frozenset[str] = frozenset()
    middle: frozenset[str] = frozenset()
    family: frozenset[str] = frozenset()
    names: frozenset[Words] = frozenset()
    """The whole names of anything but a person."""
    short: frozenset[Words] = frozenset()
    cased: bool = True

    @classmethod
    def of(cls, entity_id: str, profile: Profile) -> Self:
        def written(*fields: Field) -> list[str]:
            return [each for field in fields for _, each in profile.values.get(field, {}).values()]

        if profile.kind is EntityKind.PERSON:
            parts = (profile.values.get(each, ()) for each in (Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME))
            given, middle, family = (frozenset(" ".join(part).split()) for part in parts)
            return cls(entity_id, profile.kind, given, middle, family)
        names = {_bare(words(each)) for each in written(Field.COMPANY, Field.NAME)} - {()}
        short = {name[1:] for name in names if name[0] == "project"} - {()}
        if profile.kind is EntityKind.ORGANIZATION:
            short |= {name[:n] for name in names for n in range(1, len(name)) if name[n - 1] not in STOP_WORDS}
        cased = not (profile.label or "").islower()
        return cls(entity_id, profile.kind, names=frozenset(names), short=frozenset(short), cased=cased)

    def is_called(self, name: Words) -> bool:
        own, spelt = self.given | self.middle | self.family, {word for word in name if word[1:] or word in self.family}
        if not own:
            return _bare(name) in self.names | self.short
        initials = {word[0] for word in self.given | self.middle}
        fitting = all(word in own or word in initials or (word not in spelt and not self.middle) for word in name[1:])
        if len(name) == 1:
            return name[0] in self.given | self.family
        return fitting and name[0] in own | initials and name[-1] in own and bool(spelt & (self.given | self.family))


class _Word(NamedTuple):
    folded: str
    written: str
    start: int
    end: int
    gap: str
    """What parts it from the word before."""
    joined: bool
    """Whether a name could hold both."""
    possessive: bool

    @property
    def capital(self) -> bool:
        return not self.written.islower()


def text_of(written: Written) -> str:
    title, summary, text = written
    return "\n".join(filter(None, (None if title == default_title(text) else title, summary, text)))


def spellings(profile: Profile) -> set[str]:
    """What a text must hold if it names the entity."""
    named = Named.of("", profile)
    names = {*named.names, *named.short, *product(named.given, named.family), *zip(named.given | named.family)}
    held = (profile.values.get(field, {}) for field in (Field.EMAIL, Field.PHONE, Field.DOMAIN))
    return {" ".join(name).title() for name in sorted(names)[:_MOST_NAMES]} | {value for each in held for value in each}


def spelt(names: Collection[str], language: str) -> list[Words]:
    """The terms of each. However a phone number is grouped, its last four or ten digits are mostly one."""
    written = (each for name in names for each in ([name, name[-4:], name[-10:]] if name[0] == "+" else [name]))
    return sorted({tuple(terms(each, language)) for each in written} - {()})


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each with its place in the text."""
    return ((found.start(), found[0]) for found in _SENTENCE.finditer(text))


class Sentence:
    """It says what to look up, and then reads the answers. No other sentence bears on it."""

    def __init__(self, text: str, region: str) -> None:
        self.identifiers: dict[tuple[int, int], str] = {}
        """The key of each, by its place."""
        for found in _IDENTIFIER.finditer(text):
            if key := _key(found, region):
                self.identifiers[found.span()] = key
            if found["email"] or found["site"] or found["path"]:
                text = text[: found.start()] + "#" * len(found[0]) + text[found.end() :]
        self._text = text
        self._words: list[_Word] = []
        for found in _WORD.finditer(text):
            last = self._words[-1] if self._words else None
            gap = text[last.end + 2 * last.possessive if last else 0 : found.start()]
            dotted = last and gap == ". " and (len(last.folded) == 1 or last.folded in TITLES | {"st"})
            joined = bool(last and (dotted or _JOINED.fullmatch(gap)))
            self._words.append(_Word(squash(found[1]), found[1], *found.span(1), gap, joined, bool(found[2])))
        later = [word for word in self._words[1:] if word.written[0].isalpha() and word.folded != "i"]
        self._cased = any(word.capital for word in later)
        small = [word for word in later if word.folded in STOP_WORDS and word.written.istitle() and word.joined]
        self._heading = text.isupper() or (bool(small) and all(word.capital for word in later))

    def lookups(self) -> set[Words]:
        """The sets of words whose holders it needs to know."""
        return {lookup for at in range(len(self._words)) for _, lookup in self._lookups(at)}

    def mentions(
        self, holders: Callable[[Words], Sequence[Named] | None], identified: Callable[[str], Named | None]
    ) -> list[Mention]:
        """`holders` answers None where there are too many to list."""
        found = [Mention(it.id, it.kind, *span) for span, key in self.identifiers.items() if (it := identified(key))]
        at, taken = 0, list(found)
        while at < len(self._words):
            end, fitting = self._longest(at, holders)
            first, last = self._words[at], self._words[end - 1]
            free = not any(each.start <= first.start < each.end for each in taken)
            if len(fitting) == 1 and free and self._is_name(at, end, fitting[0]):
                found.append(Mention(fitting[0].id, fitting[0].kind, first.start, last.end))
            at = end
        return sorted(found, key=lambda mention: mention.start)

    def _phrase(self, at: int) -> list[_Word]:
        end = at + 1
        while end < min(len(self._words), at + _LONGEST) and self._words[end].joined:
            end += 1
        return self._words[at:end]

    def _lookups(self, at: int) -> Iterator[tuple[int, Words]]:
        """For the names that start at a word. Each holds for those that reach at least to its place."""
        first, *rest = self._phrase(at)
        if first.folded in STOP_WORDS and not (first.capital and rest and rest[0].capital and first.folded != "the"):
            return
        lookup: Words = ()
        for place, word in enumerate([first, *rest], at + 1):
            if word.folded in _FORMS | {"and"} or (len(word.folded) == 1 and word.folded.isalpha()):
                continue
            if len(lookup) > 1 and not word.capital:
                return
            lookup += (word.folded + "'" * word.possessive,)
            if len(lookup) > 1 and word.folded in STOP_WORDS and not first.capital:
                return
            if len(lookup) > 1 or word.capital or not self._cased or not inflects(word.folded):
                yield place, lookup

    def _longest(self, at: int, holders: Callable[[Words], Sequence[Named] | None]) -> tuple[int, list[Named]]:
        """Where the longest name that starts at a word ends, and all who go by it."""
        answers = [(place, held) for place, lookup in self._lookups(at) if (held := holders(lookup)) is not None]
        for end in range(at + len(self._phrase(at)), at, -1) if any(held for _, held in answers) else ():
            said = self._words[at:end]
            if said[-1].folded in STOP_WORDS and not said[-1].capital:
                continue
            plain, owning = (tuple(w.folded + "s" * (s and w.possessive) for w in said) for s in (False, True))
            pool = next((held for place, held in reversed(answers) if place <= end), ())
            if any(word.gap == ", " for word in said[1:]):  # "Silva, Ana", and not a list of two.
                pool = [each for each in pool if plain[0] in each.family or _bare(plain) in each.names]
            alone = not any(word.possessive for word in said[:-1])
            if fitting := [it for it in pool if it.is_called(owning) or (alone and it.is_called(plain))]:
                whole = [each for each in fitting if _bare(plain) in each.names]
                rivals = any(each.kind is EntityKind.PERSON for each in fitting)
                return end, fitting if rivals else whole or fitting
        return at + 1, []

    def _is_name(self, at: int, end: int, entity: Named) -> bool:
        """Whether these words stand for the entity, and not for something else that is spelt the same."""
        said, word = self._words[at:end], self._words[at].folded
        before = self._words[at - 1] if said[0].joined and said[0].gap != ", " else None
        after = next((w for w in self._words[end : end + 1] if w.joined and w.gap != ", "), None)
        name, person = tuple(each.folded for each in said), entity.kind is EntityKind.PERSON
        whole = len(name) > 1 and not entity.family.isdisjoint(name) if person else _bare(name) not in entity.short
        lead = self._text[max(said[0].start - 30, 0) : said[0].start].lower()
        acts = said[-1].possessive or bool(after and after.folded in _ACTS)
        acts |= bool(_DESCRIBED.match(self._text, said[-1].end) if person else _DEALT_WITH.search(lead))
        opens = at == 0 or bool(_OPENS.search(said[0].gap))
        marked = said[0].capital and not (opens or self._heading)
        if whole and len(name) > 1:
            marked |= any(each.capital for each in said[1:]) and (not self._heading or len(self._words) < 2 * len(said))
            everyday = all(_is_everyday(each, person) for each in name) and {"project", "team"}.isdisjoint(name)
            longer = not person and after and after.written.istitle() and after.folded in ("street", "road", "avenue")
            return not longer and (marked or acts or not everyday or not entity.cased)
        if regex.search(r"\w[-._/]$", lead) or regex.match(r"[-._/]\w", self._text[said[-1].end : said[-1].end + 2]):
            return False
        if before and before.folded in TITLES and word in entity.family:
            return True
        if (after and not said[-1].possessive and self._extends(after, False)) or (
            before and self._extends(before, at == 1 or bool(_OPENS.search(before.gap)))
        ):
            return False
        determined = before is not None and before.folded in _DETERMINERS
        if word in _CALENDAR or not word[1:] or word.isdigit():
            return acts and said[0].capital and not said[-1].possessive
        if person and not said[-1].possessive and (determined or _PLACING.search(lead)):
            return False
        if len(name) > 1:
            return marked or acts or not all(_is_everyday(each, person) for each in name)
        if not (word in entity.given if person else whole) and (is_known(word) or word in _EVERYDAY):
            # A surname or a short name is as often a town's or a trade's: "Leeds" is not Leeds Dental.
            return said[0].capital and (acts or (marked and entity.kind not in _AGENTS))
        if person and after and not (said[0].capital or said[0].possessive or _is_english(after.folded)):
            return False
        if _is_everyday(word, person):
            return marked or (acts and not determined and (said[0].capital or not self._cased))
        return said[0].capital or not (entity.cased and is_known(word) and (determined or (self._cased and not person)))

    def _extends(self, word: _Word, opens: bool) -> bool:
        """Whether a neighbour makes a longer name of it, which is somebody else's."""
        it = word.folded
        if it in STOP_WORDS | _CALENDAR | TITLES | _FORMS | {"project"} or not it.isalpha() or word.possessive:
            return False
        if word.written.istitle() and not (opens or self._heading):
            return True
        return (opens or not self._cased) and it not in _EVERYDAY and (is_given(it) or is_family(it))


def _is_english(word: str) -> bool:
    return inflects(word) or word in _EVERYDAY | _ACTS or len(word) < 6 or word.endswith(("s", "ed", "ing", "ly"))


def _is_everyday(word: str, person: bool) -> bool:
    return word in _EVERYDAY or (inflects(word) and not (person and (is_given(word) or len(word) < 4)))


def _bare(name: Sequence[str]) -> Words:
    """Without what people leave out of a company's name."""
    kept = [word for word in name[name[0] == "the" :] if word != "and"] if name else []
    while len(kept) > 1 and kept[-1] in _FORMS:
        kept.pop()
    return tuple(kept)


def _key(found: regex.Match[str], region: str) -> str | None:
    if found["host"]:
        field, value = Field.DOMAIN, read_domain(found["host"])
    elif found["email"]:
        field, value = Field.EMAIL, normal_email(found["email"])
    else:
        field, value = Field.PHONE, normal_phone(found["phone"], region)
    return holding_key(field, value) if value else None
