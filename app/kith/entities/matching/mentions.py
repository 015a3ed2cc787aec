"""Finds the organization that a few raw fields mention, which may be as little as its phone number or its name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kith.entities.matching import organizations
from kith.entities.matching.evidence import CLOSE, RANK, SAME, SIMILAR, Agreement, Reason, closest
from kith.entities.matching.fields import PERSONAL_FIELDS, Field, recognise
from kith.entities.matching.normalize import read_profile
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import companies
from kith.entities.matching.verdicts import Match
from kith.entities.models import EntityKind

_CONFIDENCE = {SAME: 0.75, SIMILAR: 0.6}


def as_organization(profile: Profile, fields: Mapping[str, object], region: str) -> Profile | None:
    """The fields behind `profile` read as an organization's, unless they can only be a person's."""
    if profile.kind is EntityKind.ORGANIZATION:
        return profile
    if profile.kind is EntityKind.THING or Field.COMPANY in profile.values:
        return None
    if PERSONAL_FIELDS.intersection(recognise(fields).values()):
        return None
    read = read_profile(fields, region=region, kind=EntityKind.ORGANIZATION)
    # An address at a company's domain is more likely an employee's than the company's own.
    return replace(read, values={field: seen for field, seen in read.values.items() if field is not Field.DOMAIN})


def by_name(read: Profile, matches: Iterable[Match], given: Profile) -> tuple[Match, ...]:
    """A person's name at a company's address and phone is an employee's, unless the company has that name."""
    if given.kind is EntityKind.ORGANIZATION or Field.COMPANY not in read.values:
        return tuple(matches)
    return tuple(m for m in matches if any(why.field is Field.COMPANY and why.agreement in CLOSE for why in m.reasons))


def is_company_name(profile: Profile) -> bool:
    """Whether the profile holds an organization's name and nothing else."""
    return profile.kind is EntityKind.ORGANIZATION and profile.values.keys() == {Field.COMPANY}


def named(profile: Profile, candidates: Mapping[str, Profile], loosely: bool) -> Match | None:
    """The one organization with this bare name. `loosely` allows for typos, and for words such as `Group`."""
    names = profile.values[Field.COMPANY]
    found: dict[Agreement, list[Match]] = {SAME: [], SIMILAR: []}
    for entity_id, other in candidates.items():
        theirs = other.values.get(Field.COMPANY, {}) if other.kind is EntityKind.ORGANIZATION else {}
        finding = closest(names, theirs, companies.compare_companies)
        if finding and (finding.agreement is SAME or (loosely and _respelt(finding.value, finding.other))):
            weight = organizations.FIELDS[Field.COMPANY].weights[RANK[finding.agreement]]
            reason = Reason(Field.COMPANY, names[finding.value][1], theirs[finding.other][1], finding.agreement, weight)
            found[finding.agreement].append(Match(entity_id, _CONFIDENCE[finding.agreement], (reason,)))
    best = found[SAME] or found[SIMILAR]
    return best[0] if len(best) == 1 else None


def _respelt(name: str, other: str) -> bool:
    """Whether `name` says nothing that `other` does not: `Acme` may be `Acme Labs`, and `Acme Bank` may not."""
    return (
        companies.compare_companies(name, other) is SIMILAR
        and all(any(companies.same_word(word, theirs) for theirs in other.split()) for word in name.split())
        and len(name.split()) >= len(companies.own_words(other))
    )
