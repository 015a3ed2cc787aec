"""Files a batch of records under entities, one after another, against what the store knew before the batch."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from kith.domain.entities import FIELDS_SOURCE, USERS_SOURCE, EntityKind, Merge
from kith.domain.errors import Conflict
from kith.domain.ids import new_id, token
from kith.domain.inputs import to_json
from kith.domain.matching import MAX_HOLDERS, Match, Profile, decide, pool, read_profile
from kith.domain.organizations import Organization


def record_key(org: str, source_name: str, external_id: str) -> str:
    return token(org, source_name, external_id)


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


@dataclass(frozen=True, slots=True)
class Filed:
    """A record under its entity."""

    id: str
    key: str
    source_name: str
    external_id: str
    data: str
    profile: str
    entity_id: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Placed:
    """Where a record ended up, once its whole batch was filed."""

    record_id: str
    entity_id: str
    confidence: float
    is_new: bool


@dataclass(frozen=True, slots=True)
class Known:
    """What an entity's records say together."""

    profile: Profile
    user_ids: list[str]


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The part of the graph that a batch can touch."""

    population: int
    records: Mapping[str, Filed]
    holders: Mapping[str, int]
    """How many entities hold each of the batch's identifiers."""
    entities: Mapping[str, Known]


def incoming(
    organization: Organization,
    source_name: str,
    external_id: str,
    data: Mapping[str, Any],
    by: str,
    kind: EntityKind | None = None,
) -> Incoming:
    key = record_key(organization.id, source_name, external_id)
    profile = read_profile(data, region=organization.region, kind=kind)
    return Incoming(key, source_name, external_id, to_json(data, sort_keys=True), profile, by)


def user(organization: Organization, user_id: str, by: str) -> Incoming:
    return incoming(organization, USERS_SOURCE, user_id, {}, by, EntityKind.PERSON)


def raw_fields(organization: Organization, fields: Mapping[str, Any], by: str, occasion: str) -> Incoming:
    """Fields given with an entry, as a record.

    The same fields again are the same record only if they identify somebody. A bare name or a placeholder does not,
    so it is tied to the `occasion` on which it was given, and namesakes stay apart.
    """
    record = incoming(organization, FIELDS_SOURCE, "", fields, by)
    identifying = decide(record.profile, {"itself": record.profile}, {}, 1).matches
    external_id = token(record.data, "" if identifying else occasion)
    return replace(record, key=record_key(organization.id, FIELDS_SOURCE, external_id), external_id=external_id)


class Ledger:
    """Decides where records go, and gathers what must then be written."""

    def __init__(self, surroundings: Surroundings, moment: datetime) -> None:
        self.created: dict[str, Known] = {}
        self.saved: dict[str, Filed] = {}
        self.merges: list[Merge] = []
        self._moment = moment
        self._population = surroundings.population
        self._records = dict(surroundings.records)
        self._holders = Counter(surroundings.holders)
        self._entities = dict(surroundings.entities)
        self._merged_into: dict[str, str] = {}
        self._grown: set[str] = set()
        self._reshaped: set[str] = set()
        self._holding: defaultdict[str, set[str]] = defaultdict(set)
        for entity_id, known in self._entities.items():
            for key in known.profile.keys:
                self._holding[key].add(entity_id)

    def current(self, entity_id: str) -> str:
        """The entity that this id reads as, after the batch's merges."""
        while entity_id in self._merged_into:
            entity_id = self._merged_into[entity_id]
        return entity_id

    def pools(self) -> dict[str, Known]:
        """The entities that only gained records."""
        return {entity_id: self._entities[entity_id] for entity_id in self._grown - self._reshaped}

    def reshaped(self) -> set[str]:
        """The entities whose pools must be rebuilt, because a record changed or they absorbed another."""
        return {self.current(entity_id) for entity_id in self._reshaped}

    def matches(self, profile: Profile, but: str | None = None) -> list[Match]:
        """The entities that a record with this profile describes, best first."""
        nominating = (key for key in profile.keys if self._holders[key] <= MAX_HOLDERS)
        nominated = {entity_id for key in nominating for entity_id in self._holding[key]} - {but}
        candidates = {entity_id: self._entities[entity_id].profile for entity_id in sorted(nominated)}
        return list(decide(profile, candidates, self._holders, self._population).matches)

    def file(self, record: Incoming) -> tuple[Filed, bool]:
        """File one record, and say whether an entity was made for it."""
        before = self._records.get(record.key)
        home = self._home(record, before)
        profile = record.profile.dumps()
        if before is not None and (before.data, before.profile) == (record.data, profile):
            filed, is_new = before, False
        else:
            home, confidence, is_new = self._place(record, home)
            if before is not None:
                self._reshaped.add(home)
                filed = replace(before, data=record.data, profile=profile)
            else:
                filed = Filed(
                    new_id("rec"),
                    record.key,
                    record.source_name,
                    record.external_id,
                    record.data,
                    profile,
                    home,
                    confidence,
                )
            self._records[record.key] = self.saved[record.key] = filed
        if record.user and record.user.key not in self._records:
            self._add_user(record.user, self.current(filed.entity_id))
        return filed, is_new

    def _home(self, record: Incoming, before: Filed | None) -> str | None:
        """The entity that the record belongs to whatever it says: its own, or its user's."""
        own = self.current(before.entity_id) if before else None
        if record.user is None:
            return own
        if own and self._entities[own].user_ids and record.user.external_id not in self._entities[own].user_ids:
            raise Conflict(
                "This record already describes another user. Merge the two if they are one.", field="user_id"
            )
        known_user = self._records.get(record.user.key)
        if known_user is None:
            return own
        users = self.current(known_user.entity_id)
        if own not in (None, users):
            self._merge(users, own or users, record.by, 1.0)
        return users

    def _place(self, record: Incoming, home: str | None) -> tuple[str, float, bool]:
        described = pool([self._entities[home].profile, record.profile]) if home else record.profile
        has_user = record.user is not None or bool(home and self._entities[home].user_ids)
        matches = self._without_second_user(self.matches(described, but=home), has_user)
        confidence, is_new = 1.0, home is None and not matches
        if is_new:
            home = new_id("ent")
            self._population += 1
            self.created[home] = Known(
                record.profile, [record.external_id] if record.source_name == USERS_SOURCE else []
            )
            self._put(home, self.created[home])
            return home, confidence, is_new
        if home is None:
            best = matches.pop(0)
            home, confidence = best.entity_id, best.confidence
        for match in matches:
            self._merge(home, match.entity_id, record.by, match.confidence)
        known = self._entities[home]
        self._put(home, Known(pool([known.profile, record.profile]), known.user_ids))
        return home, confidence, is_new

    def _without_second_user(self, matches: Iterable[Match], has_user: bool) -> list[Match]:
        """Two user ids never merge automatically."""
        kept = []
        for match in matches:
            is_user = bool(self._entities[match.entity_id].user_ids)
            if not (is_user and has_user):
                kept.append(match)
                has_user |= is_user
        return kept

    def _add_user(self, record: Incoming, home: str) -> None:
        known = self._entities[home]
        profile = replace(record.profile, kind=known.profile.kind).dumps()
        filed = Filed(
            new_id("rec"), record.key, record.source_name, record.external_id, record.data, profile, home, 1.0
        )
        self._records[record.key] = self.saved[record.key] = filed
        self._put(home, Known(known.profile, [*known.user_ids, record.external_id]))

    def _merge(self, kept_id: str, absorbed_id: str, by: str, confidence: float) -> None:
        kept, absorbed = self._entities[kept_id], self._remove(absorbed_id)
        self._put(kept_id, Known(pool([absorbed.profile, kept.profile]), kept.user_ids + absorbed.user_ids))
        self._merged_into[absorbed_id] = kept_id
        self._reshaped |= {kept_id, absorbed_id}
        self._population -= 1
        self.merges.append(Merge(new_id("mrg"), kept_id, absorbed_id, by, self._moment, confidence))

    def _put(self, entity_id: str, known: Known) -> None:
        if entity_id in self._entities:
            self._remove(entity_id)
        self._entities[entity_id] = known
        self._grown.add(entity_id)
        self._holders.update({*known.profile.keys, *known.profile.counted})
        for key in known.profile.keys:
            self._holding[key].add(entity_id)

    def _remove(self, entity_id: str) -> Known:
        known = self._entities.pop(entity_id)
        self._holders.subtract({*known.profile.keys, *known.profile.counted})
        for key in known.profile.keys:
            self._holding[key].discard(entity_id)
        return known
