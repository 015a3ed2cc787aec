"""The data subject: one person, as their records and keys describe them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from kith.core.text import phones
from kith.core.text.contacts import normal_email, normal_phone
from kith.core.text.folding import words
from kith.entities.contact_keys import identifier, is_desk, user_id
from kith.entities.matching import Field, Profile
from kith.entities.matching.values.identifiers import local_part
from kith.entities.models import Entity, EntityKind
from kith.entities.resolution import StoredRecord
from kith.privacy.blanking import Identifier, Name


@dataclass(frozen=True, slots=True)
class HeldRecord(StoredRecord):
    updated_at: datetime
    former: bool | None


@dataclass(frozen=True)
class DataSubject:
    entity: Entity | None
    contact_keys: Sequence[str]
    """The key that named the person, if one did, and those that only their entity holds."""
    shared_keys: Sequence[str] = ()
    ids: Sequence[str] = ()
    """The entity's id, and those of the entities that it absorbed. An erasure or an export adds their own things'."""
    records: Sequence[HeldRecord] = ()

    @property
    def entity_id(self) -> str | None:
        return self.entity.id if self.entity else None

    @property
    def user_ids(self) -> list[str]:
        return [each for key in self.contact_keys if (each := user_id(key))]

    @cached_property
    def profiles(self) -> list[Profile]:
        return [Profile.loads(record.profile) for record in self.records]


def identifiers(subject: DataSubject, typed: str | None, region: str) -> dict[Identifier, set[str]]:
    """Each of their identifiers, with the ways in which it was written. A user id can be one too."""
    spellings: dict[Identifier, set[str]] = {}

    def add(field: Field, value: str | None, *written: str) -> None:
        if value:
            spellings.setdefault(Identifier(field, value), {value}).update(written)

    for profile in subject.profiles:
        for kind in (Field.EMAIL, Field.PHONE, Field.NATIONAL_ID):
            for value, (_, written) in profile.values.get(kind, {}).items():
                add(kind, value, written)
    for key in subject.contact_keys:
        text = user_id(key) or key
        as_typed = [typed.strip()] if typed and key == subject.contact_keys[0] else []
        add(Field.EMAIL, normal_email(text), text, *as_typed)
        add(Field.PHONE, normal_phone(text, region) if text.startswith("+") else None, text, *as_typed)
    for number in [
        each for each in spellings if each.field is Field.PHONE and ";" not in each.value and not is_desk(each.value)
    ]:
        for spelled in (*phones.spellings(number.value), local_part(number.value)):
            add(Field.PHONE, spelled)
    return spellings


def earlier_identifiers(subject: DataSubject) -> list[Identifier]:
    """The numbers and addresses that their records have given up."""
    keys = {key: None for record in subject.records for key in record.retired or () if identifier(key)}
    return [Identifier(Field.PHONE if key.startswith("+") else Field.EMAIL, key) for key in keys]


def name(subject: DataSubject) -> Name:
    """Only people are blanked by name. An organization's is as often a product's or a place's."""
    profiles = [profile for profile in subject.profiles if profile.kind is EntityKind.PERSON]

    def part(*fields: Field) -> set[str]:
        return {written for p in profiles for each in fields for _, written in p.values.get(each, {}).values()}

    given, family = part(Field.FIRST_NAME, Field.MIDDLE_NAME), part(Field.LAST_NAME)
    written = {profile.label for profile in profiles if profile.label} | {b + a for a in given for b in family}
    return Name(
        frozenset(word for each in given or family for word in words(each) if word[1:]),
        frozenset(word for each in (family if given else ()) for word in words(each) if word[1:]),
        frozenset(written),
    )
