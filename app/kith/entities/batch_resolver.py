"""Files a batch of records under entities, one after another, against what the store knew before the batch."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from kith.core.errors import Conflict
from kith.core.ids import new_id
from kith.entities.blind_updates import laid_over
from kith.entities.contact_keys import given_up, record_keys
from kith.entities.matching import MAX_HOLDERS, Match, Profile, Reason, Verdict, decide, mentions, pool, things
from kith.entities.matching.directories import SourceSample
from kith.entities.matching.updates import describes_another
from kith.entities.matching.verdicts import near_miss
from kith.entities.models import FIELDS_SOURCE, USERS_SOURCE, EntityKind, Merge, RecordChange, Review, ReviewKind
from kith.entities.resolution import Filed, Incoming, Known, Placed, ResolutionContext, former_key

_TWO_USERS_CONFIDENCE = 0.5
_MOST_RETIRED = 20


class BatchResolver:
    """Decides where records go, and gathers what must then be written."""

    def __init__(self, context: ResolutionContext, moment: datetime) -> None:
        self.created: dict[str, Known] = {}
        self.saved: dict[str, Filed] = {}
        self.merges: list[Merge] = []
        self.reviews: list[Review] = []
        self.typo_rate = context.typo_rate
        self.samples = dict(context.samples)
        self._moment = moment
        self._population = context.population
        self._records = dict(context.records)
        self._holders = Counter(context.holders)
        self._entities = dict(context.entities)
        self._apart = dict(context.apart)
        self._merged_into: dict[str, str] = {}
        self._grown: set[str] = set()
        self._reshaped: set[str] = set()
        self._retired: defaultdict[str, set[str]] = defaultdict(set)
        self._holding: defaultdict[str, set[str]] = defaultdict(set)
        for key, entity_ids in context.holding.items():
            self._holding[key].update(entity_id for entity_id in entity_ids if entity_id in self._entities)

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

    def retired(self) -> dict[str, set[str]]:
        """The values that each entity's records lost by being updated."""
        values: defaultdict[str, set[str]] = defaultdict(set)
        for entity_id, lost in self._retired.items():
            values[self.current(entity_id)] |= lost
        return values

    def find(self, record: Incoming) -> str | None:
        """The entity that raw fields would be filed under, if it exists."""
        if same := self._records.get(record.key):
            return same.entity_id
        return next((match.entity_id for match in self._judge(record, None)[1].matches), None)

    def file(self, record: Incoming) -> Placed:
        """File one record. A later one of the batch may still merge its entity, so read that through `current`."""
        before = self._records.get(record.key)
        record = self._as_its_source_means(record, before)
        earlier = self._give_way(before, record) if before else None
        before = None if earlier else before
        # Whether it is unchanged must not depend on the fields that its writer cannot see.
        unchanged = before is not None and _same(before, record)
        record = laid_over(before, record) if before and not unchanged else record
        home = self._home(record, before)
        is_new = False
        if before and unchanged:
            filed, change = before, RecordChange.UNCHANGED
        else:
            filed, is_new = self._place(record, before, home)
            change = RecordChange.UPDATED if before else RecordChange.CREATED
            self._records[record.key] = self.saved[record.key] = filed
        if earlier and (earlier := self.current(earlier)) != self.current(filed.entity_id):
            self._ask(
                ReviewKind.NEAR_MISS, filed.id, near_miss(record.profile, earlier, self._entities[earlier].profile)
            )
        if record.user and record.user.key not in self._records:
            self._add_user(record.user, filed)
        return Placed(filed.id, filed.entity_id, filed.confidence, is_new, change, filed.reasons)

    def _give_way(self, before: Filed, record: Incoming) -> str | None:
        """If the id now names somebody else, leave the earlier record where it is without it, and say where."""
        entity_id = self.current(before.entity_id)
        known = self._entities[entity_id]
        if before.data == record.data or (record.user and record.user.external_id in known.user_ids):
            return None
        if not describes_another(record.profile, pool([known.profile, Profile.loads(before.profile)])):
            return None
        # In this order, so that the key is free when the newcomer is saved.
        self.saved.pop(record.key, None)
        self.saved[former_key(before.id)] = replace(before, key=former_key(before.id), former=True)
        return entity_id

    def _as_its_source_means(self, record: Incoming, before: Filed | None) -> Incoming:
        """A name that could be anybody's is a site's in a directory of sites. A record stays what it was filed as."""
        if before and record.profile.kind is not EntityKind.THING and (was := Profile.loads(before.profile).type):
            thing = things.read_thing(json.loads(record.data), {})
            if thing.type == was and not record.profile.declared:
                return replace(record, profile=thing)
        if not record.sampled:
            return record
        sample = self.samples.get(record.source_name, SourceSample())
        if before is None:
            self.samples[record.source_name] = sample.after(record.profile)
        if record.as_site is None:
            return record
        is_site = Profile.loads(before.profile).kind is EntityKind.ORGANIZATION if before else sample.is_directory
        return replace(record, profile=record.as_site) if is_site else record

    def _home(self, record: Incoming, before: Filed | None) -> str | None:
        """The entity that the record belongs to whatever it says: its own, or its user's."""
        own = self.current(before.entity_id) if before else None
        if record.user is None:
            return own
        known_user = self._records.get(record.user.key)
        users = self.current(known_user.entity_id) if known_user else None
        if own and users and self._are_apart(own, users):
            return own
        if own and self._entities[own].user_ids and record.user.external_id not in self._entities[own].user_ids:
            raise Conflict(
                "This record already describes another user. Merge the two if they are one.", field="user_id"
            )
        if own and users and own != users:
            self._merge(users, Match(own, 1.0, ()), record.by)
        return users or own

    def _judge(self, record: Incoming, home: str | None) -> tuple[Profile, Verdict]:
        """How the record is best read, and which other entities it then describes."""
        if home:
            return record.profile, self._verdict(pool([self._entities[home].profile, record.profile]), home)
        verdict, other = self._verdict(record.profile, None), record.as_organization
        if verdict.matches or other is None:
            return record.profile, verdict
        if mentions.is_company_name(other):
            match = mentions.named(other, self._candidates(other), record.profile.kind is EntityKind.ORGANIZATION)
            matches: tuple[Match, ...] = (match,) if match else ()
        else:
            matches = mentions.by_name(other, self._verdict(other, None).matches, record.profile)
        return (other, Verdict(matches, ())) if matches else (record.profile, verdict)

    def _candidates(self, profile: Profile) -> dict[str, Profile]:
        blocking_keys = (key for key in profile.keys if self._holders[key] <= MAX_HOLDERS)
        candidates = {entity_id for key in blocking_keys for entity_id in self._holding.get(key, ())}
        return {entity_id: self._entities[entity_id].profile for entity_id in sorted(candidates)}

    def _verdict(self, profile: Profile, home: str | None) -> Verdict:
        candidates = self._candidates(profile)
        if home:
            candidates = {i: each for i, each in candidates.items() if i != home and not self._are_apart(home, i)}
        return decide(profile, candidates, self._holders, self._population, self._are_apart, self.typo_rate.expected)

    def _are_apart(self, one: str, two: str) -> bool:
        return one != two and any(self.current(other) == two for other in self._apart.get(one, ()))

    def _place(self, record: Incoming, before: Filed | None, home: str | None) -> tuple[Filed, bool]:
        profile, verdict = self._judge(record, home)
        has_user = record.user is not None or bool(home and self._entities[home].user_ids)
        matches, second_users = self._one_user(verdict.matches, has_user)
        record_id = before.id if before else new_id("rec")
        is_new, confidence, reasons = home is None and not matches, 1.0, []
        if home is None and matches:
            best = matches.pop(0)
            home, confidence, reasons = best.entity_id, best.confidence, _stored(best)
            self.typo_rate = self.typo_rate.after(profile, best)
            if best.presumed:
                self._ask(ReviewKind.PRESUMED_MATCH, record_id, best)
        if home is None:
            home = self._create(record, profile)
        else:
            for match in matches:
                merge = self._merge(home, match, record.by)
                if match.presumed:
                    self._ask(ReviewKind.PRESUMED_MATCH, record_id, match, merge.id)
            known = self._entities[home]
            self._put(home, Known(pool([known.profile, profile]), known.user_ids))
        for match in (*second_users, *verdict.near_misses):
            self._ask(ReviewKind.NEAR_MISS, record_id, match)
        if before:
            self._reshaped.add(home)
            written = profile.written()
            self._retired[home] |= Profile.loads(before.profile).written() - written
            still_true = [reason for reason in before.reasons if Reason.loads(reason).value in written]
            after = replace(before, data=record.data, profile=profile.dumps(), reasons=still_true, writer=record.writer)
            held, lost = record_keys(after.profile), given_up(before.profile, after.profile)
            retired = [key for key in dict.fromkeys([*(before.retired or ()), *lost]) if key not in held]
            return replace(after, retired=retired[-_MOST_RETIRED:] or None), False
        users = self._records.get(record.user.key) if record.user else None
        return _filed(record_id, record, profile, home, confidence, reasons, users), is_new

    def _one_user(self, matches: Iterable[Match], has_user: bool) -> tuple[list[Match], list[Match]]:
        """Two user ids never merge automatically, so the matches that would bring a second are only near misses."""
        kept, left = [], []
        for match in matches:
            is_user = bool(self._entities[match.entity_id].user_ids)
            if is_user and has_user:
                left.append(replace(match, confidence=_TWO_USERS_CONFIDENCE))
            else:
                kept.append(match)
                has_user |= is_user
        return kept, left

    def _ask(self, kind: ReviewKind, record_id: str, match: Match, merge_id: str | None = None) -> None:
        self.reviews.append(
            Review(
                new_id("rvw"),
                kind,
                record_id,
                match.entity_id,
                match.confidence,
                _stored(match),
                self._moment,
                merge_id,
            )
        )

    def _create(self, record: Incoming, profile: Profile) -> str:
        entity_id = new_id("ent")
        self._population += 1
        self.created[entity_id] = Known(profile, [record.external_id] if record.source_name == USERS_SOURCE else [])
        self._put(entity_id, self.created[entity_id])
        return entity_id

    def _add_user(self, user: Incoming, described: Filed) -> None:
        home = self.current(described.entity_id)
        known = self._entities[home]
        profile = replace(user.profile, kind=known.profile.kind)
        self._records[user.key] = self.saved[user.key] = _filed(new_id("rec"), user, profile, home, 1.0, [], described)
        self._put(home, Known(known.profile, [*known.user_ids, user.external_id]))

    def _merge(self, kept_id: str, match: Match, by: str) -> Merge:
        absorbed_id = match.entity_id
        kept, absorbed = self._entities[kept_id], self._remove(absorbed_id)
        self._put(kept_id, Known(pool([absorbed.profile, kept.profile]), kept.user_ids + absorbed.user_ids))
        self._merged_into[absorbed_id] = kept_id
        self._apart[kept_id] = [*self._apart.get(kept_id, ()), *self._apart.pop(absorbed_id, ())]
        self._reshaped |= {kept_id, absorbed_id}
        self._population -= 1
        self.merges.append(
            Merge(new_id("mrg"), kept_id, absorbed_id, by, self._moment, match.confidence, _stored(match))
        )
        return self.merges[-1]

    def _put(self, entity_id: str, known: Known) -> None:
        self._grown.add(entity_id)
        if before := self._entities.get(entity_id):
            if before.profile.keyed_as(known.profile):
                self._entities[entity_id] = known
                return
            self._remove(entity_id)
        self._entities[entity_id] = known
        self._holders.update({*known.profile.keys, *known.profile.counted})
        for key in known.profile.keys:
            self._holding[key].add(entity_id)

    def _remove(self, entity_id: str) -> Known:
        known = self._entities.pop(entity_id)
        self._holders.subtract({*known.profile.keys, *known.profile.counted})
        for key in known.profile.keys:
            self._holding[key].discard(entity_id)
        return known


def _same(before: Filed, record: Incoming) -> bool:
    """Raw fields keep the reading that they were filed by. Any other record's changes with its source's mapping."""
    return before.data == record.data and (
        record.source_name == FIELDS_SOURCE or before.profile == record.profile.dumps()
    )


def _stored(match: Match) -> list[str]:
    return [reason.dumps() for reason in match.reasons]


def _filed(
    record_id: str,
    record: Incoming,
    profile: Profile,
    home: str,
    confidence: float,
    reasons: list[str],
    tied_to: Filed | None,
) -> Filed:
    return Filed(
        record_id,
        record.key,
        record.source_name,
        record.external_id,
        record.data,
        profile.dumps(),
        home,
        confidence,
        reasons,
        tied_to.id if tied_to else None,
        record.writer,
    )
