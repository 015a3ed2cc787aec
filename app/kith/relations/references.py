"""Which entity a source record means by its employer, manager or parent. docs/relations.md gives the rules.

An entity answers to some keys, and a reference is some keys. Both come from source records, never raw fields.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from kith.core.text.folding import squash, words
from kith.entities.matching import Field, Profile, blocking
from kith.entities.matching.values import companies, identifiers, names
from kith.entities.models import EntityKind

MOST_NAMESAKES = 200
"""A name, address or domain that more entities have is not looked into."""

_LONG_ID = 9
"""An id this long is taken to mean the same in every source."""
_ID = re.compile(r"(?![0-9a-f]{24}-\d+$)[^\s@]*\d[^\s@]*")
"""Not a name that serves as one, nor what an import makes up for a row that has none."""
_EMAIL = re.compile(r"[^\s<(:]+@[^\s>)]+")
# Beside those that matching knows. Their makers may be customers too, and the people who write from them are no staff.
_MAILBOX_PROVIDERS = re.compile(
    r"(?:fastmail|hey|zoho(?:mail)?|tuta(?:nota)?|pm|duck|posteo|mailbox|hushmail|rocketmail|rediffmail|inbox|email|web"
    r"|t-online|freenet|arcor|orange|wanadoo|free|sfr|laposte|libero|virgilio|alice|tiscali|bluewin|telenet|ziggo|seznam"
    r"|wp|o2|onet|interia|rambler|bk|list|ukr|btinternet|sky|virginmedia|talktalk|ntlworld|blueyonder|cox|charter|aim"
    r"|bellsouth|earthlink|frontier|juno|optonline|roadrunner|rogers|shaw|sympatico|telus|bigpond|optusnet|xtra|uol|bol"
    r"|terra|126|sina|sohu|foxmail|aliyun|naver|daum|hanmail)(?:\.com?|\.net)?\.[a-z]{2,5}"
)


class Key(NamedTuple):
    sort: str
    """A field, `legal` for a name with its legal form, or `id` or `handle` and where that is unique."""
    value: str

    @property
    def identifier(self) -> str | None:
        """The blocking key by which its holders are found. Those of an id are found by their records."""
        if self.sort == Field.NAME:
            return blocking.key("name", *sorted(self.value.split(":")))
        if self.sort in (Field.COMPANY, "legal"):
            return blocking.key("organization", *sorted(companies.own_words(self.value.partition(":")[0])))
        return blocking.key(*self) if self.sort in (Field.EMAIL, Field.DOMAIN) else None


@dataclass(frozen=True, slots=True)
class SourceRecord:
    id: str
    source_name: str
    external_id: str | None
    """None once its source has given that to somebody else."""
    profile: str


@dataclass(frozen=True, slots=True)
class Reference:
    record: SourceRecord
    type: str
    clues: Sequence[Set[Key]]
    """The surest first. The first that fits any entity decides, and the later ones only choose among several."""


@dataclass(frozen=True, eq=False)
class Described:
    """An entity, as its source records have it."""

    id: str
    records: Sequence[SourceRecord]
    terms: str | None
    """What it is indexed by, so that it is found when an entity that it refers to arrives."""

    @cached_property
    def _profiles(self) -> list[tuple[SourceRecord, Profile]]:
        return [(record, Profile.loads(record.profile)) for record in self.records]

    @cached_property
    def keys(self) -> Mapping[Key, str]:
        """What it answers to, each with the id of a record that says so."""
        return {key: record.id for record, profile in self._profiles for key in _own_keys(record, profile)}

    @cached_property
    def references(self) -> list[Reference]:
        return [*self._jobs, *self._references(Field.REPORTS_TO), *self._references(Field.PART_OF)]

    @cached_property
    def _jobs(self) -> list[Reference]:
        columns = (each.references for _, each in self._profiles)
        stated = [each[Field.WORKS_AT] for each in columns if Field.WORKS_AT in each]
        named = [_company(text)[0] for texts in stated for text in texts if not _ID.fullmatch(text)]

        def hosts(profile: Profile) -> set[Key]:
            """An address outlives a job, so it counts for nothing against what a column says."""
            return {
                Key(Field.DOMAIN, host)
                for host in (_hosts(profile) if profile.kind is EntityKind.PERSON and all(stated) else ())
                if not named or any(companies.is_host_of(host, name.value) for name in named if name)
            }

        return list(self._references(Field.WORKS_AT, hosts))

    def _references(self, field: Field, last: Callable[[Profile], set[Key]] = lambda _: set()) -> Iterator[Reference]:
        read = _person if field is Field.REPORTS_TO else _organization
        for record, profile in self._profiles:
            each = [read(record.source_name, text) for text in profile.references.get(field, ())]
            if any(clues := [*(set(filter(None, keys)) for keys in zip(*each, strict=True)), last(profile)]):
                yield Reference(record, field.value, clues)

    @cached_property
    def wanted(self) -> frozenset[Key]:
        return _clues(self.references)

    @cached_property
    def workplaces(self) -> frozenset[Key]:
        return _clues(self._jobs)

    @property
    def indexed(self) -> frozenset[Key]:
        return self.wanted | _sorts(self.workplaces)

    def meant(self, reference: Reference, holders: Callable[[Key], Iterable["Described"]]) -> tuple[str, str] | None:
        """The id of the only entity that one of its references fits, and that of the record which fits."""
        left: set[Described] = set()
        for clue in reference.clues:
            fitting = {each for key in clue for each in holders(key) if key in each.keys}
            left = (left & fitting or left) if left else fitting
        given = [key for clue in reference.clues for key in sorted(clue)]
        sure = {key for key in given if key.sort != Field.NAME}
        if reference.type == Field.REPORTS_TO and all(sure.isdisjoint(each.keys) for each in left):
            left = {e for e in left if not (_at_odds(sure, e.keys) or _at_odds(self.workplaces, e.workplaces))}
            left = {each for each in left if each.workplaces & self.workplaces} or left
        if len(left) != 1:
            return None
        [only] = left
        return only.id, next(only.keys[key] for key in given if key in only.keys)


class Referrers(NamedTuple):
    """The entities that refer to `key`, and are indexed by one of `close` or by none of `far`."""

    key: Key
    close: frozenset[Key] = frozenset()
    far: frozenset[Key] = frozenset()


def affected(before: Iterable[Described], after: Iterable[Described]) -> set[Referrers]:
    """Those whose references may now lead somewhere else. Where a person's name leads depends on the rest of them.

    Most who share a name work somewhere else, and are never taken for each other's managers.
    """

    def held(entities: Iterable[Described]) -> set[tuple[str, Referrers]]:
        return {
            (each.id, Referrers(key, (each.workplaces | set(each.keys)) - {key}, _sorts(each.workplaces)))
            if key.sort == Field.NAME
            else (each.id, Referrers(key))
            for each in entities
            for key in each.keys
        }

    return {referrers for _, referrers in held(before) ^ held(after)}


def _clues(references: Iterable[Reference]) -> frozenset[Key]:
    return frozenset(key for each in references for clue in each.clues for key in clue)


def _sorts(keys: Iterable[Key]) -> frozenset[Key]:
    """A key for each sort by which two workplaces, or two people, can be told apart."""
    return frozenset(Key("sort", key.sort) for key in keys if not key.sort.startswith("handle"))


def _at_odds(keys: Set[Key], others: Collection[Key]) -> bool:
    """Whether both have a key of one sort, and share none."""
    return keys.isdisjoint(others) and not _sorts(keys).isdisjoint(_sorts(others))


def _own_keys(record: SourceRecord, profile: Profile) -> Iterator[Key]:
    values = profile.values
    if record.external_id:
        yield _id(profile.kind, record.source_name, record.external_id)
    if profile.kind is EntityKind.PERSON:
        yield from (Key(Field.EMAIL, email) for email in values.get(Field.EMAIL, ()))
        yield from _names(values.get(Field.FIRST_NAME, ()), values.get(Field.LAST_NAME, ()))
    elif profile.kind is EntityKind.ORGANIZATION:
        called = values.get(Field.COMPANY, {})
        yield from (key for _, written in called.values() for key in _company(written) if key)
        for domain, (_, written) in values.get(Field.DOMAIN, {}).items():
            # A small firm's address may be at a provider's host, which says nothing of who else writes from there.
            mailed = written == domain and domain in _hosts(profile)
            if not mailed or any(companies.is_host_of(domain, name) for name in called):
                yield Key(Field.DOMAIN, domain)


def _hosts(profile: Profile) -> list[str]:
    hosts = map(identifiers.read_domain, profile.values.get(Field.EMAIL, ()))
    return [host for host in hosts if host and not _MAILBOX_PROVIDERS.fullmatch(host)]


def _id(kind: EntityKind, source_name: str, value: str) -> Key:
    """People are in one source. Their companies may be in another, such as `crm/accounts` beside `crm/people`."""
    is_id = _ID.fullmatch(value)
    if kind is EntityKind.ORGANIZATION:
        source_name = "" if is_id and len(value) >= _LONG_ID else source_name.partition("/")[0]
    return Key(f"{'id' if is_id else 'handle'} {kind} {source_name}", value)


def _names(given: Iterable[str], family: Collection[str]) -> Iterator[Key]:
    return (Key(Field.NAME, f"{names.latin(one)}:{names.latin(two)}") for one in given for two in family)


@lru_cache(maxsize=4096)
def _company(text: str) -> tuple[Key | None, Key | None]:
    name = companies.read_company(text)
    forms = companies.LEGAL_FORMS.intersection(words(text.replace(".", "")))
    return Key(Field.COMPANY, name) if name else None, Key("legal", f"{name}:{squash(text)}") if forms else None


@lru_cache(maxsize=4096)
def _organization(source_name: str, text: str) -> tuple[Key | None, ...]:
    domain = identifiers.read_domain(text)
    return (
        _id(EntityKind.ORGANIZATION, source_name, text),
        *_company(text),
        Key(Field.DOMAIN, domain) if domain else None,
    )


@lru_cache(maxsize=4096)
def _person(source_name: str, text: str) -> tuple[Key | None, ...]:
    email = identifiers.read_email(found[0]) if (found := _EMAIL.search(text)) else None
    parts = dict(reversed([*names.read_name(Field.NAME, _EMAIL.sub("", text))])) if not _ID.fullmatch(text) else {}
    given, family = ([parts[field]] if field in parts else [] for field in (Field.FIRST_NAME, Field.LAST_NAME))
    name = next(_names(given, family), None)
    return _id(EntityKind.PERSON, source_name, text), Key(Field.EMAIL, email) if email else None, name
