"""Weighs a record against its candidates, and says which of them it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import log2

from kith.core.text.phones import LineType, line_of
from kith.entities.matching import organizations, people
from kith.entities.matching.blocking import COUNTED, IDENTIFIERS, holding_key
from kith.entities.matching.directories import could_be_branches
from kith.entities.matching.evidence import (
    CLOSE,
    DIFFERENT,
    RANK,
    SAME,
    Errors,
    FieldMatch,
    FieldRule,
    Findings,
    Reason,
)
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile, pool
from kith.entities.matching.values import companies
from kith.entities.matching.values.identifiers import is_role_address
from kith.entities.models import EntityKind

_RULES = {EntityKind.PERSON: people, EntityKind.ORGANIZATION: organizations}

# All in bits. The bar rises with the population, because coincidences do, but never above one phone number.
_LOWEST_BAR, _HIGHEST_BAR, _BAR_OVER_POPULATION = 14.0, 19.0, 4.0
_SHARED_IDENTIFIER = 10.0
_MOST_FOR_RARITY = 2.0
_CLEAR_LEAD = 4.0
_WORTH_REVIEW = 2.0
_MOST_NEAR_MISSES = 3
_PRESUMED_CONFIDENCE = 0.55


@dataclass(frozen=True)
class Match:
    entity_id: str
    confidence: float
    """From 0 to 1: above a half for a match, and at most a half for a near miss."""
    reasons: tuple[Reason, ...]
    presumed: bool = False
    """Whether it rests on taking a conflict for an entry error."""


@dataclass(frozen=True)
class Verdict:
    matches: tuple[Match, ...]
    """Best first. They are compatible with each other, so the record shows them to be one entity."""
    near_misses: tuple[Match, ...]
    """The few others that are worth a person's review, best first."""


@dataclass(frozen=True)
class _Scored:
    entity_id: str
    profile: Profile
    findings: Findings
    weights: dict[Field, float]
    lead: float
    """The evidence beyond the bar."""
    conflict: bool
    sufficient: bool


def decide(
    profile: Profile,
    candidates: Mapping[str, Profile],
    holders: Mapping[str, int],
    population: int,
    apart: Callable[[str, str], bool] = lambda _one, _two: False,
    errors: Errors = Errors.NONE,
) -> Verdict:
    """Which candidates a record belongs to.

    `holders` counts the entities that hold each of the profile's `keys` and `counted`, and `population` all entities.
    `apart` says whether two candidates are known to be different, whatever their records say.
    `errors` allow for matches that are only presumed.
    """
    if (same := _same_thing(profile, candidates)) or profile.kind is EntityKind.THING:
        return Verdict(same[:1], ())
    weighed = (
        _weigh(profile, entity_id, other, holders, population, errors)
        for entity_id, other in candidates.items()
        if other.kind is profile.kind
    )
    ranked = sorted(filter(None, weighed), key=lambda candidate: (-candidate.lead, candidate.entity_id))
    passing = [each for each in ranked if each.lead >= 0 and each.sufficient and not each.conflict]
    matches = [each for each in passing if not any(_rivals(profile, each, rival, apart, errors) for rival in passing)]
    near = [candidate for candidate in ranked if candidate not in matches and _worth_review(candidate)]
    return Verdict(
        tuple(_match(profile, candidate, errors) for candidate in matches),
        tuple(_explain(profile, candidate) for candidate in near[:_MOST_NEAR_MISSES]),
    )


def _same_thing(profile: Profile, candidates: Mapping[str, Profile]) -> tuple[Match, ...]:
    """Only a thing has a value for the whole name, which holds its type too."""
    return tuple(
        Match(entity_id, 1.0, (Reason(Field.NAME, written, other.values[Field.NAME][name][1], SAME, _HIGHEST_BAR),))
        for name, (_, written) in profile.values.get(Field.NAME, {}).items()
        for entity_id, other in candidates.items()
        if name in other.values.get(Field.NAME, ())
    )


def near_miss(profile: Profile, entity_id: str, other: Profile) -> Match:
    """How a record compares with an entity that something other than its values points to."""
    findings = _RULES[profile.kind].compare(profile, other) if profile.kind in _RULES else {}
    weights = {field: _weight(profile, field, finding, {}, 0) for field, finding in findings.items()}
    return _explain(profile, _Scored(entity_id, other, findings, weights, sum(weights.values()), True, False))


def _weigh(
    profile: Profile, entity_id: str, other: Profile, holders: Mapping[str, int], population: int, errors: Errors
) -> _Scored | None:
    if profile.kind is EntityKind.PERSON and people.strangers(profile, other):
        return None
    rules = _RULES[profile.kind]
    findings = rules.compare(profile, other)
    shared = _shared(profile, other, findings, holders)
    weights = {
        field: _SHARED_IDENTIFIER if field in shared else _weight(profile, field, finding, holders, population)
        for field, finding in findings.items()
    }
    lead = sum(weights.values()) - min(max(log2(population + 1) + _BAR_OVER_POPULATION, _LOWEST_BAR), _HIGHEST_BAR)
    if lead < -_WORTH_REVIEW and not shared:
        return None
    conflict, enough = _conflict(profile, other, findings, errors), rules.sufficient(profile, other, findings, shared)
    return _Scored(entity_id, other, findings, weights, lead, conflict, enough)


def _conflict(profile: Profile, other: Profile, findings: Findings, errors: Errors) -> bool:
    rules = _RULES[profile.kind]
    return could_be_branches(profile, other, findings) or bool(rules.conflict(profile, other, findings, errors))


def _shared(profile: Profile, other: Profile, findings: Findings, holders: Mapping[str, int]) -> list[Field]:
    """The agreeing identifiers that other entities hold too, or that by their nature they could."""
    agreeing = (
        (field, each.value) for field, each in findings.items() if field in IDENTIFIERS and each.agreement in CLOSE
    )
    shared = [
        field
        for field, value in agreeing
        if holders.get(holding_key(field, value), 0) > 1 or _is_public(field, value, profile, other)
    ]
    # Records that say nothing but these identifiers stay together, rather than each making an entity.
    bare = shared and profile.values.keys() == other.values.keys() <= set(IDENTIFIERS)
    return [] if bare and all(finding.agreement is SAME for finding in findings.values()) else shared


def _is_public(field: Field, value: str, profile: Profile, other: Profile) -> bool:
    if profile.kind is EntityKind.PERSON:
        is_desk = field is Field.EMAIL and is_role_address(value)
        return is_desk or (field is Field.PHONE and line_of(value) is LineType.BUSINESS)
    # A host that is known only from their email addresses, and spells neither name, may be their provider's.
    sides = (profile.values, other.values)
    return (
        field is Field.DOMAIN
        and all(any(email.endswith(f"@{value}") for email in side.get(Field.EMAIL, ())) for side in sides)
        and not any(companies.is_host_of(value, name) for side in sides for name in side.get(Field.COMPANY, ()))
    )


def _weight(profile: Profile, field: Field, finding: FieldMatch, holders: Mapping[str, int], population: int) -> float:
    rule: FieldRule = _RULES[profile.kind].FIELDS[field]
    weight, usual = rule.weights[RANK[finding.agreement]], rule.weights[0]
    if field in COUNTED and finding.agreement in CLOSE and (key := holding_key(field, finding.value)) in holders:
        # The bits in two entities' sharing this value are the usual ones at first, then what the data shows.
        rarity = min(log2((population + 2**usual) / max(holders[key], 1)) - usual, _MOST_FOR_RARITY)
        return weight + (rarity if finding.agreement is SAME else min(rarity, 0))
    return weight


def _rivals(
    profile: Profile, candidate: _Scored, rival: _Scored, apart: Callable[[str, str], bool], errors: Errors
) -> bool:
    """Whether the record could as well be `rival`, who is someone else even in the light of the record."""
    if rival is candidate or rival.lead <= candidate.lead - _CLEAR_LEAD:
        return False
    compare = _RULES[profile.kind].compare
    sides = ((pool([one.profile, profile]), two.profile) for one, two in ((candidate, rival), (rival, candidate)))
    return apart(candidate.entity_id, rival.entity_id) or any(_conflict(*two, compare(*two), errors) for two in sides)


def _worth_review(candidate: _Scored) -> bool:
    if candidate.conflict:
        return bool(_RULES[candidate.profile.kind].doubtful(candidate.findings))
    against = sum(finding.agreement is DIFFERENT for finding in candidate.findings.values())
    return candidate.sufficient or not against or (against == 1 and candidate.lead >= _CLEAR_LEAD)


def _probability(bits: float) -> float:
    return float(1 / (1 + 2**-bits))


def _match(profile: Profile, candidate: _Scored, errors: Errors) -> Match:
    if errors and _RULES[profile.kind].conflict(profile, candidate.profile, candidate.findings, Errors.NONE):
        return replace(_explain(profile, candidate, _PRESUMED_CONFIDENCE), presumed=True)
    return _explain(profile, candidate, _probability(candidate.lead + 2))


def _explain(profile: Profile, candidate: _Scored, confidence: float | None = None) -> Match:
    """Without a `confidence`, it is a near miss."""
    confidence = confidence or _probability(candidate.lead / 4) / 2
    reasons = (
        Reason(field, _written(profile, field, one), _written(candidate.profile, field, two), how, round(bits, 1))
        for (field, (how, one, two)), bits in zip(candidate.findings.items(), candidate.weights.values(), strict=True)
    )
    return Match(candidate.entity_id, confidence, tuple(sorted(reasons, key=lambda reason: -abs(reason.weight))))


def _written(profile: Profile, field: Field, normal: str) -> str:
    """A swapped name is found under another field."""
    places = (profile.values.get(field, {}), *profile.values.values())
    return next(values[normal][1] for values in places if normal in values)
