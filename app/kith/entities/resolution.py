"""Records on their way to their entities, and what resolving them needs to know of the graph."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from kith.core.errors import Invalid
from kith.core.fields import Form, Stored
from kith.core.ids import token
from kith.core.inputs import to_json
from kith.core.organization import Organization
from kith.core.redaction import redact_members
from kith.entities.matching import Field, Profile, decide, read_profile, things
from kith.entities.matching.directories import SourceSample, could_be_site
from kith.entities.matching.fields import field_named
from kith.entities.matching.mentions import as_organization, is_company_name
from kith.entities.matching.typo_rate import TypoRate
from kith.entities.models import FIELDS_SOURCE, USERS_SOURCE, EntityKind, RecordChange


def record_key(org: str, source_name: str, external_id: str) -> str:
    return token(org, source_name, external_id)


def former_key(record_id: str) -> str:
    """The key of a record whose source has given its id to somebody else."""
    return token(record_id)


@dataclass(frozen=True, slots=True)
class Incoming:
    """A record on its way in."""

    key: str
    source_name: str
    external_id: str
    data: str
    profile: Profile
    by: str
    user: "Incoming | None" = None
    """The user whom the record is known to describe."""
    as_organization: Profile | None = None
    """Raw fields have no kind, so they are read this way too."""
    sampled: bool = False
    """Whether it helps to tell what its source lists."""
    as_site: Profile | None = None
    """How it is read if that is organizations."""
    redactions: int = 0
    afresh: bool = False
    """Whether it is filed even if a record with its id was erased."""

    writer: str | None = None
    """A hash of the key that sent it."""
    reread: Callable[..., Profile] | None = None
    """Given if that key may not see records, to read this one with the fields that it must leave."""

    def readings(self) -> list[Profile]:
        return [reading for reading in (self.profile, self.as_organization, self.as_site) if reading]


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """The properties that every record's node has."""

    id: str
    key: str
    source_name: str
    external_id: Annotated[str, Stored(Form.LABEL)]
    data: Annotated[str, Stored(Form.JSON, redacted=True)]
    profile: str
    retired: Annotated[list[str] | None, Stored(Form.PROSE)] = field(default=None, kw_only=True)
    """The last contact keys that it has given up, which an erasure still looks for."""


@dataclass(frozen=True, slots=True)
class Filed(StoredRecord):
    """A record under its entity."""

    entity_id: str
    confidence: float
    reasons: list[str]
    tied_to: str | None = None
    """The record that this one was filed with because of a user id, and that it follows when the entity is split."""
    writer: str | None = None
    """A hash of the key that sent all of its data, if one did."""
    former: bool = False


@dataclass(frozen=True, slots=True)
class Placed:
    """Where a record ended up, once its whole batch was filed."""

    record_id: str
    entity_id: str
    confidence: float
    is_new: bool
    change: RecordChange
    reasons: list[str]


@dataclass(frozen=True, slots=True)
class Known:
    """What an entity's records say together."""

    profile: Profile
    user_ids: list[str]


@dataclass(frozen=True, slots=True)
class ResolutionContext:
    """The part of the graph that a batch can touch."""

    population: int
    typo_rate: TypoRate
    records: Mapping[str, Filed]
    holders: Mapping[str, int]
    """How many entities hold each of the batch's identifiers."""
    holding: Mapping[str, list[str]]
    """Which entities those are, for the identifiers that are rare enough to be blocking keys."""
    entities: Mapping[str, Known]
    apart: Mapping[str, list[str]]
    """The entities that each must never be merged with automatically."""
    samples: Mapping[str, SourceSample]
    """By the name of their source."""


def redact_record(
    data: Mapping[str, Any], mapping: Mapping[str, Field | None] | None = None
) -> tuple[dict[str, Any], int]:
    """A record's data is redacted, but for the fields that matching reads. `mapping` is its source's."""
    return redact_members(data, lambda path: field_named(path) or path == things.OF_USER, mapping or {})


def incoming(
    organization: Organization,
    source_name: str,
    external_id: str,
    data: Mapping[str, Any],
    by: str,
    kind: EntityKind | None = None,
    mapping: Mapping[str, Field | None] | None = None,
) -> Incoming:
    key = record_key(organization.id, source_name, external_id)
    data, redactions = redact_record(data, mapping) if organization.redact_entries else (data, 0)
    profile = read_profile(data, region=organization.region, kind=kind, mapping=mapping)
    if profile.kind is EntityKind.THING and not profile.label:
        message = f"A thing needs a `name` of at most {things.LONGEST_NAME} characters."
        raise Invalid(message, field="fields" if source_name == FIELDS_SOURCE else "data")
    sampled = kind is None and Field.ADDRESS in profile.values and source_name != FIELDS_SOURCE
    as_site = None
    if sampled and could_be_site(profile, data):
        as_site = read_profile(data, region=organization.region, kind=EntityKind.ORGANIZATION, mapping=mapping)
    record = Incoming(key, source_name, external_id, to_json(data, sort_keys=True), profile, by)
    return replace(record, sampled=sampled, as_site=as_site, redactions=redactions)


def user(organization: Organization, user_id: str, by: str) -> Incoming:
    return incoming(organization, USERS_SOURCE, user_id, {}, by, EntityKind.PERSON)


def raw_fields(organization: Organization, fields: Mapping[str, Any], by: str, occasion: str) -> Incoming:
    """Fields given with an entry, as a record.

    The same fields again are the same record only if they identify somebody. A person's bare name or a placeholder
    does not, so it is tied to the `occasion` on which it was given, and namesakes stay apart.
    """
    record = incoming(organization, FIELDS_SOURCE, "", fields, by)
    identifying = is_company_name(record.profile) or decide(record.profile, {"itself": record.profile}, {}, 1).matches
    external_id = token(record.data, "" if identifying else occasion)
    return replace(
        record,
        key=record_key(organization.id, FIELDS_SOURCE, external_id),
        external_id=external_id,
        as_organization=as_organization(record.profile, fields, organization.region),
    )
