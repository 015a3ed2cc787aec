"""What leaves an entity when a merge is undone or a record is moved out.

Every record has a home: the entity that it was filed under, or moved to. It describes whatever its home reads as, and
merges never change a home. Undoing one therefore only cuts a branch off the tree of merged entities, which is exact
in whatever order merges are undone.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from kith.entities.matching import Profile, decide, pool
from kith.entities.models import FIELDS_SOURCE, Merge


@dataclass(frozen=True, slots=True)
class Member:
    """One of an entity's records."""

    id: str
    source_name: str
    profile: str
    home_id: str
    created_at: datetime
    moved: bool
    """Whether somebody chose its home, which matching then never overrules."""
    tied_to: str | None


@dataclass(frozen=True, slots=True)
class Family:
    """An entity, with all that it absorbed."""

    id: str
    merged_into: Mapping[str, tuple[str, datetime]]
    """The entity that absorbed each, and when."""
    records: Sequence[Member]
    """Oldest first."""

    def lineage(self, entity_id: str) -> list[str]:
        """An entity, the one that absorbed it, and so on."""
        line = [entity_id]
        while line[-1] in self.merged_into:
            line.append(self.merged_into[line[-1]][0])
        return line


@dataclass(frozen=True, slots=True)
class Split:
    source_id: str
    target_id: str
    entity_ids: Collection[str]
    """The ids that read as the target from now on."""
    leaving: Sequence[Member]
    staying: Sequence[Member]
    entry_ids: Collection[str] = ()
    """The entries that were written by an entity's id, and that the caller sends along."""

    def foreign_values(self) -> dict[str, set[str]]:
        """The values that each side must stop quoting in its reasons, because only the other holds them."""
        leaving, staying = _written(self.leaving), _written(self.staying)
        return {self.source_id: leaving - staying, self.target_id: staying - leaving}


def undoing(family: Family, merge: Merge) -> Split:
    """The absorbed entity takes back its branch, and the records that came since and describe only it."""
    branch = {each for each in family.merged_into if merge.absorbed_id in family.lineage(each)}
    joined = dict(family.merged_into[each] for each in family.lineage(merge.absorbed_id)[:-1])
    leaving, staying = _divide(
        family.records,
        leaves=lambda record: record.home_id in branch,
        is_open=lambda record: record.home_id in joined and record.created_at >= joined[record.home_id],
    )
    return Split(family.id, merge.absorbed_id, branch, leaving, staying)


def moving(family: Family, record_id: str, target_id: str, with_likes: bool) -> Split:
    """A record takes along the raw fields that came since and describe only it, or `with_likes` any such record."""
    place = {record.id: position for position, record in enumerate(family.records)}
    leaving, staying = _divide(
        family.records,
        leaves=lambda record: record.id == record_id,
        is_open=lambda record: (
            place[record.id] > place[record_id]
            and (with_likes or record.source_name == FIELDS_SOURCE or record.tied_to == record_id)
        ),
    )
    return Split(family.id, target_id, (), leaving, staying)


def _divide(
    records: Sequence[Member], leaves: Callable[[Member], bool], is_open: Callable[[Member], bool]
) -> tuple[list[Member], list[Member]]:
    """Sort records into two sides. The open ones are filed afresh, in order, and stay in case of doubt."""
    leaving, staying = _Side(), _Side()
    undecided = []
    for record in records:
        if leaves(record):
            leaving.add(record)
        elif is_open(record) and not record.moved:
            undecided.append(record)
        else:
            staying.add(record)
    for record in undecided:
        if record.tied_to:
            goes = record.tied_to in leaving.records
        else:
            profile = Profile.loads(record.profile)
            goes = bool(staying.records) and leaving.matches(profile) and not staying.matches(profile)
        (leaving if goes else staying).add(record)
    return list(leaving.records.values()), list(staying.records.values())


class _Side:
    def __init__(self) -> None:
        self.records: dict[str, Member] = {}
        self._pooled: Profile | None = None

    def add(self, record: Member) -> None:
        self.records[record.id] = record
        profile = Profile.loads(record.profile)
        self._pooled = pool([self._pooled, profile]) if self._pooled else profile

    def matches(self, profile: Profile) -> bool:
        return bool(self._pooled and decide(profile, {"side": self._pooled}, {}, 2).matches)


def _written(records: Iterable[Member]) -> set[str]:
    return {value for record in records for value in Profile.loads(record.profile).written()}
