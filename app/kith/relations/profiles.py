"""The few columns of an entity's records that a briefing opens with.

A record may hold anything about anybody, such as a salary or a next of kin. So a column is shown only if every word of
its name is known to be harmless.
"""

import json
import re
from collections.abc import Iterable

from kith.core.text.folding import is_placeholder, vocabulary, words
from kith.entities.matching import Profile
from kith.entities.models import EntityKind

MOST_RECORDS, MOST_COLUMNS, LONGEST_VALUE = 10, 10, 80

_OF_A_PERSON = """title role position occupation seniority department team division company organization organisation
    employer language locale"""
_OF_ANYBODY = """plan tier subscription package membership stage status segment industry sector type category priority
    renewal seats licenses employees revenue arr mrr health rating territory region city country timezone"""
_SHOWN = {word: rank for rank, word in enumerate(f"{_OF_A_PERSON} {_OF_ANYBODY}".split())}
_BESIDE = vocabulary(
    """account customer billing mailing shipping support service contract lifecycle life cycle current annual monthly
    number of count level score date name deal sales loyalty pricing properties attributes traits fields c"""
)
_BESIDE_A_PERSONS = vocabulary("job contact lead person user employee employment preferred")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_IDENTIFIER = re.compile(r"@|\d{3}\D?\d{3}\D?\d{4}|\d{3}-\d\d-\d{4}")


def summary(stored: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """From each record's profile and data, newest first. The newest value of a column wins."""
    found: dict[str, tuple[int, str, str]] = {}
    for stored_profile, data in stored:
        profile = Profile.loads(stored_profile)
        if profile.label:
            found.setdefault("name", (-1, "name", " ".join(profile.label.split())[:LONGEST_VALUE]))
        for column, value in _flat(json.loads(data)):
            parts = words(_HUMP.sub(" ", column).replace("ime Zone", "imezone").replace("ime zone", "imezone"))
            rank, text = _rank(parts, profile.kind is EntityKind.PERSON), " ".join(str(value).split())
            if (
                rank is not None
                and len(text) <= LONGEST_VALUE
                and not (is_placeholder(text) or _IDENTIFIER.search(text))
            ):
                name = " ".join(part for part in parts if part != "c")
                found.setdefault(name.removeprefix("job ").removesuffix(" name"), (rank, name, text))
    return [(name, text) for _, name, text in sorted(found.values())[:MOST_COLUMNS]]


def _flat(data: dict[str, object]) -> Iterable[tuple[str, object]]:
    """What a wrapper such as `properties` holds counts as the record's own."""
    for column, value in data.items():
        if isinstance(value, dict) and column in ("properties", "attributes", "traits", "fields", "metadata"):
            yield from _flat(value)
        elif isinstance(value, str | int | float):
            yield column, value


def _rank(parts: list[str], is_person: bool) -> int | None:
    """On a company's record, a title is somebody else's."""
    shown = [part for part in parts if part not in _BESIDE and not (is_person and part in _BESIDE_A_PERSONS)]
    allowed = _SHOWN if is_person else _OF_ANYBODY.split()
    return _SHOWN[shown[-1]] if shown and all(part in allowed for part in shown) else None
