"""Loads what changes are about, and keeps those that a subscriber asked for and may read."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from kith.core.caller import Caller, Permission
from kith.core.changes import Action, Subject, agent_mark, audience_mark
from kith.core.errors import NotFound
from kith.db.database import Database
from kith.entities.models import Entity
from kith.entities.service.entities import Entities
from kith.entries.models import Entry
from kith.entries.service.reading import Entries
from kith.feed import repository as feed
from kith.feed.cursors import Cursors
from kith.feed.models import BY_ID, FOLLOWED, ChangeFilter, Recorded
from kith.memory import repository as memories
from kith.notebooks.models.notes import Note
from kith.notebooks.models.readers import require_notebooks, sight_of
from kith.notebooks.repository import note_lists
from kith.notebooks.repository.notes import owners
from kith.relations.models import Origin, Relation, Sight
from kith.relations.repository import relations


@dataclass(frozen=True, slots=True)
class Change:
    cursor: str
    subject: Subject
    action: Action
    id: str
    at: datetime
    entry: Entry | None
    entity: Entity | None
    note: Note | None
    relation: Relation | None


class Delivery:
    def __init__(
        self, database: Database, entries: Entries, entities: Entities, wanted: ChangeFilter, cursors: Cursors
    ) -> None:
        self.subjects = wanted.subjects or FOLLOWED
        self._database = database
        self._entries = entries
        self._entities = entities
        self._wanted = wanted
        self._cursors = cursors
        self._erased: set[str] | None = None
        """Once the wanted entity is gone, the ids that were one with it."""

    async def check(self, caller: Caller, *, resuming: bool) -> None:
        if Subject.NOTE in self.subjects:
            caller.agent(self._wanted.agent)
        if set(self.subjects) == {Subject.NOTE}:
            require_notebooks(caller, Permission.READ)
        # Whoever resumes may be about to learn that the entity was erased.
        if (entity_id := self._wanted.entity_id) and not resuming and not await self._entities.get(caller, entity_id):
            raise NotFound("There is no entity with this id.", field="entity_id")

    async def sift(self, caller: Caller, rows: Sequence[Recorded]) -> list[Change]:
        """A thing that has been deleted since is not found, so only its deletion is told."""
        ids = {s: {row.id for row in rows if row.subject is s and row.action is not Action.DELETED} for s in Subject}
        entries = await self._entries.by_ids(caller, wanted) if (wanted := ids[Subject.ENTRY]) else {}
        entities = await self._entities.by_ids(caller, ids[Subject.ENTITY])
        reader = sight_of(caller)
        notes = await note_lists.by_ids(self._database, reader, wanted) if (wanted := ids[Subject.NOTE]) else {}
        related = await relations.by_ids(self._database, Sight.of(caller), ids[Subject.RELATION])
        found = entries.keys() | entities.keys() | notes.keys() | related.keys()
        wanted = ids[Subject.STATEMENT] if caller.may(Permission.READ) else set()
        readable, outdated = await memories.by_ids(self._database, reader, wanted) if wanted else ({}, {})
        rows = [
            row
            for row in rows
            if (
                row.id in readable and row.id in outdated
                if row.subject is Subject.STATEMENT
                else row.id in found or _may_know_id(caller, row)
            )
        ]
        if agent := self._wanted.agent:
            own = {i for i, entry in entries.items() if entry.author == agent}
            own |= {i for i, note in notes.items() if note.agent == agent}
            own |= {i for i, relation in related.items() if relation.stated_by == agent}
            mark = agent_mark(caller.org, agent)
            rows = [row for row in rows if row.id in own or mark in row.marks]
        if rows and (entity_id := self._wanted.entity_id):
            ends = {i: {each.subject_id, each.object_id} for i, each in related.items()}
            rows = [replace(row, marks=row.marks.union(ends.get(row.id, ()))) for row in rows]
            rows = await self._about(caller, entity_id, rows, notes)
        return [
            Change(
                self._cursors.seal(row.next, row.at),
                row.subject,
                row.action,
                row.id,
                row.at,
                entries.get(row.id),
                entities.get(row.id),
                notes.get(row.id),
                related.get(row.id),
            )
            for row in rows
        ]

    async def _about(
        self, caller: Caller, entity_id: str, rows: Sequence[Recorded], notes: dict[str, Note]
    ) -> list[Recorded]:
        seq = rows[0].seq
        if not caller.may(Permission.RECORDS):  # Which entity holds a note's number or address is in its records.
            rows = [row for row in rows if row.subject is not Subject.NOTE]
        linked, about = await asyncio.gather(
            self._entities.of_entries(caller, {row.id for row in rows if row.subject is Subject.ENTRY}),
            owners(self._database, caller.org, notes.values()),
        )
        whose = [
            {row.id, *row.marks, *about.get(row.id, ()), *(entity.id for entity in linked.get(row.id, ()))}
            for row in rows
        ]
        # All are followed through merges in one statement, so a merge that lands meanwhile moves both sides alike.
        kept = await self._entities.by_ids(caller, {entity_id}.union(*whose))
        if entity_id in kept:
            family = {i for i, entity in kept.items() if entity.id == kept[entity_id].id}
        else:
            family = self._erased or {entity_id, *await feed.erased_with(self._database, caller.org, entity_id, seq)}
            self._erased = family
        return [row for row, ids in zip(rows, whose, strict=True) if not ids.isdisjoint(family)]


def _may_know_id(caller: Caller, row: Recorded) -> bool:
    """The rules on who may read what, for a thing that is not loaded: they go by its marks."""
    if not (caller.may(BY_ID[row.subject]) if row.subject in BY_ID else row.action is Action.DELETED):
        return False
    if row.subject in (Subject.AGENT, Subject.LINE):
        bound = caller.bound_agent
        return caller.organization.notebooks and (bound is None or agent_mark(caller.org, bound) in row.marks)
    reader = sight_of(caller)
    if row.subject is Subject.RELATION:
        sees_all = reader.reach is None and reader.audiences is None
        return Origin.STATED in row.marks or (
            caller.may(Permission.RECORDS) and (sees_all or "conversation" not in row.marks)
        )
    if row.subject not in (Subject.NOTE, Subject.CONVERSATION):
        return True
    reaches = reader.reach is None or agent_mark(caller.org, reader.reach) in row.marks
    holds = reader.audiences is None or any(audience_mark(caller.org, each) in row.marks for each in reader.audiences)
    return reaches and holds
