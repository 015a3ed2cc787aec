"""Tells an update of a record from a source's reuse of its id for somebody else."""

from kith.entities.matching import organizations, people
from kith.entities.matching.blocking import IDENTIFIERS
from kith.entities.matching.evidence import ALIKE, CLOSE, DIFFERENT, PARTIAL, SAME, SIMILAR, agreements
from kith.entities.matching.fields import Field
from kith.entities.matching.profiles import Profile
from kith.entities.matching.values import companies, full_names, names
from kith.entities.models import EntityKind

# One id is good evidence of one person, so it takes another given name, or several changes at once.
_CHANGES = {
    Field.FIRST_NAME: 3,
    Field.MIDDLE_NAME: 3,
    Field.BIRTH_DATE: 2,
    Field.NATIONAL_ID: 2,
    Field.LAST_NAME: 1,
    Field.EMAIL: 1,
    Field.PHONE: 1,
}
_TOO_MANY = 3


def describes_another(profile: Profile, known: Profile) -> bool:
    """Whether a record, as it is sent again, is no longer about the entity that it was filed under."""
    if EntityKind.THING in (profile.kind, known.kind):
        # A thing can be renamed, but not into a person or a company.
        return profile.kind is not known.kind and profile.label not in (None, known.label)
    if profile.kind is EntityKind.ORGANIZATION or known.kind is EntityKind.ORGANIZATION:
        how = agreements(organizations.compare(profile, known))
        if not (profile.label and known.label) or any(how.get(each) in CLOSE for each in (*IDENTIFIERS, Field.ADDRESS)):
            return False
        own, other = (set(companies.own_words(companies.read_company(each))) for each in (profile.label, known.label))
        return how.get(Field.COMPANY) not in ALIKE and own.isdisjoint(other)
    findings = people.compare(profile, known)
    how = agreements(findings)
    if how.get(Field.NATIONAL_ID) is SAME:
        return False
    changes = sum(weight for field, weight in _CHANGES.items() if how.get(field) is DIFFERENT)
    given = findings.get(Field.FIRST_NAME)
    if how.get(Field.FIRST_NAME) in ALIKE and how.get(Field.LAST_NAME) in ALIKE:
        relatives = full_names.could_be_relatives(profile, known, findings, typos=False)
        changes += 2 + (how.get(Field.EMAIL) in (SIMILAR, PARTIAL)) if relatives else -1
    elif not (given and (names.is_usual(given.value) or full_names.given_is_known(profile, known, findings))):
        # No given name speaks for it, so something else must.
        changes += not any(agreement is SAME for field, agreement in how.items() if field is not Field.FIRST_NAME)
    return changes - (how.get(Field.BIRTH_DATE) is SAME) >= _TOO_MANY
