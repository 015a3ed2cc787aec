"""How contact keys and entities find each other.

No edge is stored between them. Both lead to the same identifier, so the answer follows every merge and correction.
"""

from collections.abc import Collection
from dataclasses import replace

from kith.core.ids import token
from kith.core.text.contacts import normal_email
from kith.core.text.phones import LineType, line_of, spellings
from kith.entities.matching import Field, Profile
from kith.entities.matching.blocking import holding_key
from kith.entities.matching.values.identifiers import is_role_address
from kith.entities.resolution import Known

USER = "user:"


def contact_keys(entity: Known) -> list[str]:
    """The keys under which notes about this entity's person would be kept."""
    values = entity.profile.values
    phones = [phone for phone in values.get(Field.PHONE, ()) if phone.startswith("+")]
    return [*phones, *values.get(Field.EMAIL, ()), *(f"{USER}{user_id}" for user_id in entity.user_ids)]


def record_keys(profile: str) -> list[str]:
    """The numbers and addresses in a record's stored profile, in each of their spellings."""
    return [each for key in contact_keys(Known(Profile.loads(profile), [])) for each in spellings(key)]


def identifier(contact_key: str) -> str | None:
    """The identifier that entities with this number or address hold."""
    if contact_key.startswith("+"):
        return holding_key(Field.PHONE, contact_key)
    return holding_key(Field.EMAIL, contact_key) if normal_email(contact_key) else None


def is_desk(contact_key: str) -> bool:
    """Whether it is a role address or a toll-free number, which is nobody's own even if one record has it."""
    if contact_key.startswith("+"):
        return line_of(contact_key) is LineType.BUSINESS
    return normal_email(contact_key) is not None and is_role_address(contact_key)


def given_up(before: str, after: str) -> list[str]:
    """The contact keys that a record's stored profile had, and has no more."""
    held = record_keys(after)
    return [key for key in record_keys(before) if key not in held]


def without(profile: Profile, contact_keys: Collection[str]) -> Profile:
    values = {field: {v: s for v, s in seen.items() if v not in contact_keys} for field, seen in profile.values.items()}
    return replace(profile, values={field: seen for field, seen in values.items() if seen})


def user_id(contact_key: str) -> str | None:
    return contact_key.removeprefix(USER) if contact_key.startswith(USER) else None


def contact_id(org: str, contact_key: str) -> str:
    return token(org, "contact", contact_key)
