"""Stating, ending and deleting relations."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Invalid, NotFound, existing
from kith.core.ids import new_id
from kith.core.inputs import alone, item
from kith.core.redaction import redact
from kith.core.time import utc
from kith.db import scrub_marks
from kith.db.backend import Service
from kith.db.idempotency import write_once
from kith.db.writer import Transaction
from kith.entities import resolution
from kith.entities.repository import records
from kith.entities.service.naming import id_by_name
from kith.entries.links import Through
from kith.entries.service.linking import WantedLinks, find_links
from kith.relations.models import Origin, RelateInput, Relation, RelationEnd, Sight
from kith.relations.repository import relations

_SIDES = ("subject", "object")
_GONE = "This relation was stated by an earlier try, and has been deleted since."


class Stating(Service):
    async def relate(self, caller: Caller, given: RelateInput) -> Relation:
        with alone():
            return (await self.relate_many(caller, [given]))[0]

    async def relate_many(self, caller: Caller, batch: Sequence[RelateInput]) -> list[Relation]:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(batch), "inputs")
        ends, wanted, named = [], [], dict[str | None, str]()
        for index, given in enumerate(batch):
            for side, end in zip(_SIDES, (given.subject, given.object), strict=True):
                with item(index):
                    if end.name and end.name not in named:
                        named[end.name] = await id_by_name(self._database, caller, end.name, side)
                    wanted.append(_wanted(caller, end, named.get(end.name, end.entity_id), caller.author(given.agent)))
                ends.append(end)

        async def work(transaction: Transaction) -> str:
            try:
                found = await _found(transaction, ends, wanted)
            except NotFound as error:
                index, side = divmod(error.index or 0, 2)
                raise NotFound(error.message, field=_SIDES[side], index=index) from None
            known = await relations.touching(transaction, caller.org, {e for e, _ in found[::2]}, as_subject=True)
            stated, ids, new = defaultdict(list), [], []
            for each in known:
                stated[_fact(each)].append(each)
            for index, given in enumerate(batch):
                with item(index):
                    made = _relation(caller, given, found[2 * index], found[2 * index + 1], transaction.now)
                alike = stated[_fact(made)]
                if (same := next((each for each in alike if _covers(each, made)), made)) is made:
                    alike.append(made)
                    new.append(made)
                ids.append(same.id)
            await relations.add(transaction, new)
            return " ".join(ids)

        ids = (await write_once(self._writer, caller, work, str, "relate", *batch)).split()
        found = await relations.by_ids(self._database, Sight.of(caller), ids)
        if not found.keys() >= set(ids):
            raise NotFound(_GONE)
        return [found[each] for each in ids]

    async def end(self, caller: Caller, relation_id: str, until: datetime | None) -> Relation:
        """One that has ended stays as it is, unless `until` says otherwise."""
        caller.require(Permission.WRITE)
        until = until and utc(until)

        async def work(transaction: Transaction) -> Relation:
            relation = await _readable(transaction, caller, relation_id)
            if relation.origin is not Origin.STATED:
                caller.require(Permission.MANAGE)
            if until and until < relation.valid_from:
                raise Invalid(f"It began at {relation.valid_from.isoformat()}, and cannot end earlier.", field="until")
            if until or relation.valid_until is None or relation.valid_until > transaction.now:
                await relations.end(transaction, [relation_id], until, caller.author())
                await audit.record(transaction, caller, "end_relation", relation_id)
            return await _readable(transaction, caller, relation_id)

        return await self._writer.write(caller.org, work)

    async def delete(self, caller: Caller, relation_id: str) -> str:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            if (await _readable(transaction, caller, relation_id)).origin is not Origin.STATED:
                raise Conflict("This relation follows from a record or a text. Change that, or end it.", field="id")
            await relations.delete(transaction, [relation_id])
            await scrub_marks.mark_due(transaction)
            await audit.record(transaction, caller, "delete_relation", relation_id)
            return relation_id

        return await write_once(self._writer, caller, work, str, "delete_relation", relation_id, vital=True)


async def _readable(transaction: Transaction, caller: Caller, relation_id: str) -> Relation:
    return existing((await relations.by_ids(transaction, Sight.of(caller), [relation_id])).get(relation_id), "relation")


async def _found(
    transaction: Transaction, ends: Sequence[RelationEnd], wanted: Sequence[WantedLinks]
) -> list[tuple[str, str]]:
    """The entity at each end, and the id of the entity or record that it was named through."""
    linked, record_ids = await find_links(transaction, wanted), {end.record_id for end in ends if end.record_id}
    filed = await records.by_ids(transaction, transaction.org, record_ids) if record_ids else {}
    found = []
    for place, (end, links) in enumerate(zip(ends, linked, strict=True)):
        found += [(entity, handle.partition(":")[2]) for entity, handle in links]
        if end.record_id:
            with item(place):
                found.append((existing(filed.get(end.record_id), "record").entity_id, end.record_id))
    return found


def _wanted(caller: Caller, end: RelationEnd, entity_id: str | None, author: str) -> WantedLinks:
    if end.user_id is not None:
        return WantedLinks((), (), [(Through.USER, resolution.user(caller.organization, end.user_id, author))])
    if end.fields is not None:
        record = resolution.raw_fields(caller.organization, end.fields, author, new_id("rel"))
        return WantedLinks((), (), [(Through.FIELDS, record)])
    return WantedLinks((), [entity_id] if entity_id else (), ())


def _relation(
    caller: Caller, given: RelateInput, subject: tuple[str, str], other: tuple[str, str], moment: datetime
) -> Relation:
    if subject[0] == other[0]:
        raise Invalid("The subject and the object are one entity.", field="object")
    until = given.valid_until
    since = given.valid_from or min(moment, until or moment)
    if until and until < since:
        raise Invalid("A relation cannot end before it began.", field="valid_until")
    return Relation(
        id=new_id("rel"),
        type=redact(given.type).text,
        subject_id=subject[0],
        object_id=other[0],
        subject_via=subject[1],
        object_via=other[1],
        origin=Origin.STATED,
        stated_by=caller.author(given.agent),
        created_at=moment,
        valid_from=since,
        valid_until=until,
        role=given.role and redact(given.role).text,
    )


def _fact(relation: Relation) -> tuple[object, ...]:
    """With the ids that it was stated through, so that an undo loses nothing."""
    return relation.origin, relation.subject_via, relation.type, relation.role, relation.object_via


def _covers(known: Relation, new: Relation) -> bool:
    return known.valid_from <= new.valid_from and known.valid_until == new.valid_until
