"""What is held on one person, feature by feature: what an erasure takes, and an export gives."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kith.core.caller import Caller
from kith.core.errors import NotFound
from kith.core.graph import Node, Unit
from kith.core.registry import features
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entities.contact_keys import is_desk
from kith.privacy import repository, subjects
from kith.privacy.blanking import Eraser, Identifier
from kith.privacy.models import Left, LeftKind, Person
from kith.privacy.service import lookup
from kith.privacy.service.once import own_key
from kith.privacy.subjects import DataSubject


class Part(NamedTuple):
    """One feature's part of a receipt, as far as the caller may read."""

    counts: Mapping[str, int]
    going: Collection[str]
    left: Sequence[Left] = ()


class Holdings(ABC):
    """One feature's. It registers `async def find(runner, caller, subject, *, erasing)`, which returns this."""

    going: Collection[str] = ()
    """The ids of the things and the revisions that an erasure takes."""
    linked: Collection[Unit] = ()
    """What stays, and is or was about the person."""
    mentioning: Collection[Unit] = ()
    """What names them with no link. That is no reason to delete or blank it, so it is listed."""

    def is_about(self, node: Node) -> bool:
        """Whether this node's texts are known to be about the person."""
        return False

    @abstractmethod
    async def receipt(self, runner: Runner, caller: Caller) -> Part: ...

    @abstractmethod
    async def readable(self, runner: Runner, caller: Caller, things: Mapping[LeftKind, Sequence[str]]) -> Iterable[str]:
        """Which of these things are this feature's, and may be shown to the caller."""

    @abstractmethod
    async def export(self, runner: Runner, caller: Caller) -> Mapping[str, list[Any]]: ...

    @abstractmethod
    async def erase(self, transaction: Transaction) -> None: ...

    async def blank(self, transaction: Transaction, eraser: Eraser, queries: Collection[str]) -> None:
        """Blank any texts that are not a node's declared fields."""
        return


@dataclass(slots=True)
class Belongings:
    subject: DataSubject
    holdings: Sequence[Holdings]
    identifiers: list[Identifier] = field(default_factory=list)
    """The ones that they alone hold."""
    sharers: list[str] = field(default_factory=list)
    """The entities that hold one of the others."""
    held_as_user_id: bool = False


async def belongings(
    runner: Runner, caller: Caller, person: Person, *, erasing: bool, must_exist: bool = True
) -> Belongings:
    key = own_key(caller, person.contact_key) if person.contact_key else lookup.named_key(caller, person)
    subject = await lookup.find(runner, caller.org, person.entity_id, key)
    if must_exist and person.entity_id is not None and subject.entity is None:
        raise NotFound("There is no entity with this id.", field="id")
    ids, records = await repository.subject(
        runner, caller.org, await repository.things(runner, caller.org, subject.user_ids)
    )
    subject = replace(subject, ids=[*subject.ids, *ids], records=[*subject.records, *records])
    finders = [feature.holdings for feature in features().values() if callable(feature.holdings)]
    theirs = Belongings(subject, [await find(runner, caller, subject, erasing=erasing) for find in finders])

    spellings = subjects.identifiers(subject, person.contact_key, caller.organization.region)
    earlier = {each: {each.value} for each in subjects.earlier_identifiers(subject) if each not in spellings}
    asked = spellings | earlier
    for identifier, held in zip(asked, await repository.sharers(runner, caller.org, asked), strict=True):
        holders = held.entity_ids + (held.former_entity_ids if subject.entity is None and not held.in_use else [])
        others = [each for each in holders if each != subject.entity_id]
        other_user = not set(held.user_ids) <= set(subject.user_ids)
        if identifier in earlier:
            theirs.identifiers += [] if others or other_user or held.in_use else [identifier]
        elif not others and not other_user and not is_desk(identifier.value):
            theirs.identifiers.append(identifier)
        elif identifier.certain:
            theirs.sharers += [each for each in others if each not in theirs.sharers]
            theirs.held_as_user_id |= other_user
    return theirs
