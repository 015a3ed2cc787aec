"""The terms by which entities are found by name or identifier, and the Lucene queries for them.

Every term starts with a token of its organization, so that prefixes and typos expand among its own names only. Terms
hold nothing but letters and digits, so no part of a query comes through as an operator.
"""

import re
from collections.abc import Iterable, Iterator

from kith.core.ids import token
from kith.core.organization import Organization
from kith.core.text.english import STOP_WORDS
from kith.core.text.folding import words
from kith.entities.matching import Field, Profile, read_profile, things
from kith.entities.matching.blocking import IDENTIFIERS, holding_key
from kith.entities.models import EntityKind
from kith.entities.resolution import Known

_NAMES = {
    EntityKind.PERSON: (Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME),
    EntityKind.ORGANIZATION: (Field.COMPANY,),
    EntityKind.THING: (Field.NAME,),
}
_LONGEST_WORD = 40
_MOST_WORDS = 10
_SHORTEST_MISTYPED = 4
_POSSESSIVE = re.compile(r"['’]s\b")


def terms(org: str, entity_id: str, entity: Known) -> str:
    """A user's own thing is not found by its name, so that it is never taken for what anybody else means."""
    profile = entity.profile
    if owner := things.owner(profile):
        return f"{token(org, entity_id)} {token(org, 'owner', owner)}"
    names = (written for field in _NAMES[profile.kind] for _, written in profile.values.get(field, {}).values())
    space = _space(org)
    found = [space + word[:_LONGEST_WORD] for word in words(" ".join((profile.label or "", *names)))]
    found += [token(org, exact) for exact in (entity_id, *entity.user_ids, *_identifiers(profile))]
    return " ".join(dict.fromkeys(found))


def query(organization: Organization, text: str, typos: bool, ids: Iterable[str] = ()) -> str:
    """For the entities with these ids, or that hold `text` as an identifier, or a word that starts with each of its."""
    org = organization.id
    fields = (Field.EMAIL,) if "@" in text else IDENTIFIERS
    read = read_profile(dict.fromkeys(fields, text), region=organization.region, kind=EntityKind.ORGANIZATION)
    exact = [holding_key(field, value) for field in fields for value in read.values.get(field, ())]
    clauses = [token(org, each) for each in (text, text.removeprefix("user:"), *exact, *ids)]
    if names := [f"+({_word(org, word, typos)})" for word in words(text)[:_MOST_WORDS]]:
        clauses.append(f"({' '.join(names)})")
    return " ".join(clauses)


def owned(org: str, user_id: str) -> str:
    """For the things that are a user's own."""
    return token(org, "owner", token(user_id))


def mentioned(org: str, question: str) -> str | None:
    """For the entities whose names hold the most of a question's words, above all of those with a capital.

    A range scores a constant, where a term's score would draw on other organizations' names.
    """
    space = _space(org)
    written = _POSSESSIVE.sub("", question).split()
    weights = {word: 1 for each in written for word in words(each)}
    weights |= {word: 3 for each in written if not each.islower() for word in words(each)}
    terms = ((space + word[:_LONGEST_WORD], weight) for word, weight in weights.items() if word not in STOP_WORDS)
    return " ".join(f"[{term} TO {term}]^{weight}" for term, weight in terms) or None


def holding(org: str, names: Iterable[str]) -> str:
    """For the entities whose names hold all of these words. One that ends in `'` may have an `s` too."""
    space = _space(org)
    spelt = (dict.fromkeys((word.rstrip("'"), word.replace("'", "s"))) for word in names)
    return " ".join(f"+({' '.join(space + word[:_LONGEST_WORD] for word in either)})" for either in spelt)


def _word(org: str, word: str, typos: bool) -> str:
    term = _space(org) + word[:_LONGEST_WORD]
    return f"{term}* {term}~1" if typos and len(word) >= _SHORTEST_MISTYPED and word.isalpha() else f"{term}*"


def _space(org: str) -> str:
    return f"w{token(org)[:10]}"


def _identifiers(profile: Profile) -> Iterator[str]:
    spaces = (*IDENTIFIERS, "tail")
    return (key for key in profile.keys if key.partition(":")[0] in spaces)
