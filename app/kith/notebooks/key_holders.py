"""A phone number or an email address has holders over time, and what is kept under it stays with those of its time.

A note or a conversation belongs to whoever holds its key, until that changes. It is then stamped with its `holders`:
the records that held the key before, which lead to the right person through every merge and undo. It follows a person
to their new key. While it cannot be told to be the present holder's, it is `set_aside`, and no reread, recall,
briefing or export of theirs has it.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

MOST_PEOPLE = 10
"""A key's holders are read up to this many, which is enough to say that it is shared."""
_FORMER = ("former-phone:", "former-email:")


class Holding(NamedTuple):
    record_id: str
    entity_id: str
    since: datetime
    updated_at: datetime


class Owner(NamedTuple):
    """What has become of one of a stamp's records."""

    entity_id: str
    own_keys: Sequence[str]
    """The keys that it holds now, and nobody else."""


def former_keys(record_id: str) -> list[str]:
    """Where things are kept for a record that has given up a number or an address, and has no other of its own."""
    return [prefix + record_id for prefix in _FORMER]


def stamp(made: datetime, before: Sequence[Holding], after: Sequence[Holding]) -> list[str] | None:
    """The holders of something that had none when its key changed hands, or None if it is still whoever's holds it.

    What was made before any record had the key may as well be a newcomer's, so it stays open until somebody leaves.
    """
    earlier, later = ({each.record_id for each in holdings} for holdings in (before, after))
    if not earlier or earlier == later or (earlier <= later and made < min(each.since for each in before)):
        return None
    return sorted(earlier)


def place(key: str, holders: Sequence[str], owners: Mapping[str, Owner], present: Collection[str]) -> tuple[str, bool]:
    """The key that something stamped belongs under, and whether it is set aside. `present` hold its key now."""
    left = [record_id for record_id in holders if record_id in owners]
    people = {owners[record_id].entity_id for record_id in left}
    certain = len(left) == len(holders) and len(people) == 1
    if not left or not people.isdisjoint(present):
        return key, not (certain and len(present) == 1)
    by_phone = key.startswith(("+", _FORMER[0]))
    own = [each for record_id in left for each in owners[record_id].own_keys if each.startswith("+") == by_phone]
    return (own[0], False) if certain and own else (former_keys(left[0])[not by_phone], True)
