"""From a record's free-form data to its profile."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from kith.core.text.folding import is_placeholder, squash, words
from kith.entities.matching import things
from kith.entities.matching.fields import (
    LONGEST_NAME,
    PERSONAL_FIELDS,
    Field,
    field_named,
    names_a_personal_id,
    names_an_account,
    reference_named,
)
from kith.entities.matching.profiles import MOST_VALUES, Profile, Sighting
from kith.entities.matching.values import addresses, companies, dates, identifiers, names
from kith.entities.models import EntityKind

_LONGEST_VALUE = 300
_DEEPEST = 4
_NAME_FIELDS = (Field.NAME, Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME)
_SPREADSHEET_NUMBER = re.compile(r"(\d+)\.0")
_SEVERAL = re.compile(r"\s*[;|\n]\s*|\s+/\s+|,\s*(?=[^\s@,]+@|[+(]?\d[\d ().-]{6})")
_HAS_LEFT = re.compile(
    r"(?:(?:termination|leaving|separation)date|dateoftermination) .*\d.*"
    r"|(?:employment|employee|worker)status (?:terminated|former|left|resigned|retired)"
)

_READERS: dict[Field, Callable[[str], str | None]] = {
    Field.NATIONAL_ID: identifiers.read_national_id,
    Field.POSTCODE: addresses.read_postcode,
    Field.CITY: squash,
    Field.COMPANY: companies.read_company,
    Field.BIRTH_DATE: dates.read_birth_date,
    Field.SUFFIX: lambda text: names.GENERATIONS.get(squash(text)),
    Field.GENDER: lambda text: names.GENDERS.get(squash(text)),
    Field.DOMAIN: identifiers.read_domain,
}
_UNREAD = {EntityKind.PERSON: (Field.DOMAIN,), EntityKind.ORGANIZATION: (Field.BIRTH_DATE, Field.SUFFIX, Field.GENDER)}

Texts = defaultdict[Field, list[str]]
Value = tuple[Field, str | None, str]
"""A field, a normalised value if the text had one, and the text."""


def read_profile(
    data: Mapping[str, object],
    *,
    region: str,
    kind: EntityKind | None = None,
    mapping: Mapping[str, Field | None] | None = None,
) -> Profile:
    """Normalise what matching understands of a record. Anything else, however malformed, is no evidence.

    `mapping` names the field of a key (None: ignore it), where its name does not say. `kind` is inferred if not given.
    """
    texts: Texts = defaultdict(list)
    accounts: list[str] = []
    personal_id = False
    for name, value in data.items():
        known_as = (mapping or {}).get(name, name)
        for path, field, text in _texts(known_as, value, _DEEPEST) if known_as else ():
            personal_id |= field is Field.NATIONAL_ID and names_a_personal_id(path)
            listed = accounts if field is Field.NAME and names_an_account(path) else texts[field]
            if len(listed) < MOST_VALUES:
                listed.append(text)
    if kind is EntityKind.THING or (kind is None and things.is_thing(data, [*texts, *accounts])):
        return things.read_thing(data, mapping or {})
    for account in accounts:
        texts[Field.COMPANY if _is_company(account, texts, kind) else Field.NAME].append(account)
    declared = kind is EntityKind.PERSON or (kind is None and any(texts[field] for field in PERSONAL_FIELDS))
    kind = kind or (EntityKind.PERSON if declared else _infer_kind(texts))
    if kind is EntityKind.PERSON:
        found, label = _person(texts), _full_name(texts)
    else:
        texts[Field.COMPANY] = texts[Field.COMPANY] or texts[Field.NAME]
        hosts = (identifiers.read_domain(identifiers.read_email(email) or "") for email in texts[Field.EMAIL])
        found, label = ((Field.DOMAIN, host, host or "") for host in hosts), next(iter(texts[Field.COMPANY]), None)
    simple = ((f, read(text), text) for f, read in _READERS.items() if f not in _UNREAD[kind] for text in texts[f])
    values: dict[Field, dict[str, Sighting]] = {}
    for field, normal, written in (*simple, *found, *_whereabouts(texts, region)):
        if normal:
            values.setdefault(field, {}).setdefault(normal, (1, written))
    is_person = kind is EntityKind.PERSON
    in_parts = bool(texts[Field.FIRST_NAME]) or any("," in name for name in texts[Field.NAME])
    references = _references(data, mapping or {}, is_person)
    return Profile(kind, label, values, declared or (is_person and personal_id), is_person and in_parts, references)


def _references(
    data: Mapping[str, object], mapping: Mapping[str, Field | None], is_person: bool
) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, value in data.items():
        if known_as := mapping.get(name, name):
            if is_person and _HAS_LEFT.fullmatch(f"{squash(known_as)} {_text(value).lower()}"):
                return {Field.WORKS_AT: []}
            for _, field, text in _texts(known_as, value, _DEEPEST, reference_named):
                if (field is Field.PART_OF) is not is_person:
                    found.setdefault(field, []).append(text)
    return {field: sorted(set(found[field]))[:MOST_VALUES] for field in sorted(found)}


def _is_company(account: str, texts: Texts, kind: EntityKind | None) -> bool:
    """An account's name is a company's beside another name, or where a desk or somebody else answers for it."""
    if own := set(words(" ".join(text for field in _NAME_FIELDS for text in texts[field]))):
        return not own <= set(words(account)) or companies.names_an_organization(account)
    name = companies.read_company(account)
    for email in () if kind or texts[Field.COMPANY] else _emails(texts):
        mailbox, _, host = email.rpartition("@")
        at_its_host = companies.is_host_of(host, name)
        if identifiers.is_role_address(email):
            return at_its_host or not (" " in name or names.is_given(name))
        return at_its_host and not (names.is_given(name.split()[0]) or any(word in mailbox for word in name.split()))
    return False


def _emails(texts: Texts) -> list[str]:
    return [email for text in _each(texts[Field.EMAIL]) if (email := identifiers.read_email(text))]


def _texts(
    name: str, value: object, depth: int, named: Callable[[str], Field | None] = field_named
) -> Iterator[tuple[str, Field, str]]:
    """The usable texts under a key, each with its path and field. A nested key's path is as in `address city`."""
    if not isinstance(value, str) and isinstance(value, Mapping | list | tuple):
        if depth and len(name) <= LONGEST_NAME:
            if isinstance(value, Mapping):
                nested = [(f"{name} {inner}", item) for inner, item in value.items()]
            else:
                nested = [(name, item) for item in value[:MOST_VALUES]]
            for path, item in nested:
                yield from _texts(path, item, depth - 1, named)
    elif field := named(name):
        # Google Contacts puts several values in one cell.
        for each in value.split(":::", MOST_VALUES)[:MOST_VALUES] if isinstance(value, str) else (value,):
            if (text := _text(each)) and not is_placeholder(text):
                yield name, field, text


def _text(value: object) -> str:
    if not isinstance(value, str):
        is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e18
        value = str(value) if is_number else ""
    if len(value) > _LONGEST_VALUE:
        return ""
    # Half an emoji cannot be stored.
    text = value.encode(errors="ignore").decode().strip()
    return whole[1] if (whole := _SPREADSHEET_NUMBER.fullmatch(text)) else text


def _infer_kind(texts: Texts) -> EntityKind:
    emails = _emails(texts)
    own = not all(map(identifiers.is_role_address, emails))
    if texts[Field.NAME]:
        name = texts[Field.NAME][0]
        named_host = " " not in name and any(f"@{squash(name)}." in email for email in emails)
        has_site = named_host or (bool(texts[Field.DOMAIN]) and not names.is_usual(words(name)[0]))
        is_company = companies.names_an_organization(name) or name in texts[Field.COMPANY] or (has_site and not own)
    else:
        # With no more than an address of their own and a company, it is someone who works there.
        is_company = bool(texts[Field.DOMAIN] or (texts[Field.COMPANY] and (texts[Field.ADDRESS] or not own)))
    return EntityKind.ORGANIZATION if is_company else EntityKind.PERSON


def _full_name(texts: Texts) -> str | None:
    parts = [texts[field][0] for field in (*_NAME_FIELDS[1:], Field.SUFFIX) if texts[field]]
    return texts[Field.NAME][0] if texts[Field.NAME] else " ".join(parts) or None


def _person(texts: Texts) -> Iterator[Value]:
    # Separate parts are surer than a split of the whole, which then only adds a `Jr` or a `Mrs`.
    in_parts = texts[Field.FIRST_NAME] and texts[Field.LAST_NAME]
    for field in _NAME_FIELDS:
        for text in texts[field]:
            if text.isalpha() or ("@" not in text and not squash(text).isdigit()):
                for part, normal in names.read_name(field, text):
                    if not (in_parts and field is Field.NAME and part in _NAME_FIELDS):
                        yield part, normal, _as_written(normal, text)


def _as_written(normal: str, name: str) -> str:
    """The stretch of a name that a normalised part came from."""
    if name.lower() == normal:
        return name
    wanted = set(normal.split())
    return " ".join(word.strip(",") for word in name.split() if wanted.intersection(words(word))) or normal


def _whereabouts(texts: Texts, region: str) -> Iterator[Value]:
    for text in _each(texts[Field.EMAIL]):
        email = identifiers.read_email(text)
        yield Field.EMAIL, email, email or text
    for text in _each(texts[Field.PHONE]):
        phone = identifiers.read_phone(text, region)
        yield Field.PHONE, phone, phone or text
    number, unit = (next(iter(texts[field]), "") for field in (Field.STREET_NUMBER, Field.UNIT))
    yield from addresses.read_addresses(texts[Field.ADDRESS], number, unit)


def _each(cells: list[str]) -> list[str]:
    return [text for cell in cells for text in _SEVERAL.split(cell)][:MOST_VALUES]
