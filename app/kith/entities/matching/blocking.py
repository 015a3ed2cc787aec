"""The indexed keys of a profile: blocking keys find candidates, and counted keys only say how common a value is.

Most lookup keys join two fields, so that they stay selective in a large organization, and there are enough of them that
one survives a few typos. Keys are stored, so changing them means recomputing every entity's.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from kith.core.text.phones import canonical_number
from kith.entities.matching.fields import Field
from kith.entities.matching.values.addresses import Address
from kith.entities.matching.values.companies import own_words
from kith.entities.matching.values.identifiers import local_part
from kith.entities.matching.values.names import latin
from kith.entities.models import EntityKind

MAX_HOLDERS = 12
"""A blocking key that more entities hold makes none of them a candidate."""

_LONGEST = 200
_JOINED = 3
"""How many of an entity's values for a field take part in joined keys."""

IDENTIFIERS = (Field.EMAIL, Field.PHONE, Field.NATIONAL_ID, Field.DOMAIN)
COUNTED = (Field.FIRST_NAME, Field.LAST_NAME, Field.CITY, Field.COMPANY)

Values = Mapping[Field, Sequence[str]]


def key(*parts: str) -> str:
    """The first part says what sort of key it is."""
    return ":".join(parts)[:_LONGEST]


def holding_key(field: Field, value: str) -> str:
    """The key whose holders are the entities with this value."""
    if field is Field.PHONE:
        return key(field, canonical_number(value)) if value[0] == "+" else key("tail", local_part(value))
    return key(field, value)


def lookup_keys(kind: EntityKind, values: Values) -> tuple[str, ...]:
    found = [holding_key(field, value) for field in IDENTIFIERS for value in values.get(field, ())]
    found += [key("tail", local_part(phone)) for phone in values.get(Field.PHONE, ())]
    found += [key(EntityKind.THING, name) for name in values.get(Field.NAME, ())]
    few = defaultdict(tuple, {field: listed[:_JOINED] for field, listed in values.items()})
    found += _person_keys(few) if kind is EntityKind.PERSON else _organization_keys(few)
    return tuple(dict.fromkeys(found))


def counted_keys(kind: EntityKind, values: Values) -> tuple[str, ...]:
    fields = COUNTED if kind is EntityKind.PERSON else ()
    return tuple(key(field, value) for field in fields for value in values.get(field, ())[:_JOINED])


def _person_keys(values: Values) -> Iterator[str]:
    given = [latin(name) for name in values[Field.FIRST_NAME]]
    family = [latin(name) for name in values[Field.LAST_NAME]]
    # Either name may have been typed in the other's place, so both go by the same keys.
    stems = [name[:3] for name in given + family]
    dates = [reading for date in values[Field.BIRTH_DATE] for reading in date.split("|")]
    addresses = [Address.of(address) for address in values[Field.ADDRESS]]
    yield from (key("name", *sorted(pair)) for pair in product(given, family))
    if dates:
        # These find a mistyped birth date. With none at all, their candidates could not match.
        yield from (key("stems", *sorted((one[:3], two[:3]))) for one, two in product(given, family))
        yield from (key("town", city, stem) for city, stem in product(values[Field.CITY], stems))
    if not (addresses or values[Field.PHONE]):
        # With few other keys, one mistyped letter and digit would lose them.
        yield from (key("year", date[:4], name) for date, name in product(dates, given + family))
        yield from (key("born", date, city[:3]) for date, city in product(dates, values[Field.CITY]))
    if not (values[Field.EMAIL] or values[Field.PHONE]):
        yield from (key("post", postcode, name) for postcode, name in product(values[Field.POSTCODE], given))
    yield from (key("born", date, stem[:1]) for date, stem in product(dates, stems or [""]))
    yield from (key("born", date, postcode) for date, postcode in product(dates, values[Field.POSTCODE]))
    yield from (key("door", address.number, address.street[:5]) for address in addresses if address.number)
    yield from (key("street", address.street[:5], name[:3]) for address, name in product(addresses, family))
    yield from (key("staff", company, name) for company, name in product(values[Field.COMPANY], family))
    yield from (key("mailbox", email.rpartition("@")[0]) for email in values[Field.EMAIL])
    hosts = [email.rpartition("@")[2] for email in values[Field.EMAIL]]
    yield from (key("host", host, name) for host, name in product(hosts, family))
    # Beyond MAX_HOLDERS colleagues their switchboard finds nobody, and a nickname misses the name key.
    yield from (key("line", local_part(phone), name[:3]) for phone, name in product(values[Field.PHONE], family))


def _organization_keys(values: Values) -> Iterator[str]:
    addresses = [Address.of(address) for address in values[Field.ADDRESS]]
    yield from (key(Field.DOMAIN, page.partition("/")[0]) for page in values[Field.DOMAIN])
    for address in addresses:
        yield key("site", address.number, address.street[:3])
    for name in values[Field.COMPANY]:
        own = own_words(name)
        yield key("organization", *sorted(own))
        # A building may have more than MAX_HOLDERS tenants, and a chain more than that many branches.
        for address, word in product(addresses, {own[0], own[-1]}):
            yield key("tenant", address.number or address.street[:3], word[:4])
