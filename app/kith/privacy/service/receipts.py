"""Says what an erasure takes and leaves, as far as the caller may read."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice

from kith.core.caller import Caller, Permission
from kith.core.graph import Node
from kith.core.ids import token
from kith.db import scrub_marks
from kith.db.database import Runner
from kith.privacy.models import MOST_LEFT, Erasure, Left, LeftKind, LeftReason
from kith.privacy.service.holdings import Belongings


async def receipt(
    runner: Runner, caller: Caller, theirs: Belongings, blanked: Sequence[Node] = (), more: Sequence[Left] = ()
) -> Erasure:
    """`blanked` are the things that lose the person's name or identifiers, and `more` others that are left."""
    subject, parts = theirs.subject, [await each.receipt(runner, caller) for each in theirs.holdings]
    shared = LeftReason.SHARED_IDENTIFIER if subject.entity else LeftReason.HOLDER
    left = [Left(LeftKind.ENTITY, each, shared) for each in theirs.sharers if caller.may(Permission.RECORDS)]
    left += [*(each for part in parts for each in part.left), *more]

    things = {kind: [each.subject_id for each in left if each.kind is kind] for kind in LeftKind}
    for node in blanked:
        things[LeftKind.of(node)].append(node.unit.key)
    readable = {*things[LeftKind.ENTITY], *(things[LeftKind.RECORD] if caller.may(Permission.RECORDS) else ())}
    for holdings in theirs.holdings:
        readable.update(await holdings.readable(runner, caller, things))
    shown = sorted(
        (each for each in left if each.subject_id in readable), key=lambda e: list(LeftReason).index(e.reason)
    )
    going = [*subject.ids, *(record.id for record in subject.records), *(each for part in parts for each in part.going)]
    return Erasure(
        **sum((Counter(part.counts) for part in parts), Counter()),  # type: ignore[arg-type]
        entity_id=subject.entity_id,
        records_deleted=len(subject.records),
        texts_blanked=sum(node.unit.key in readable for node in blanked),
        shared_entry_ids=[each.subject_id for each in left if each.reason is LeftReason.SHARED_ENTRY],
        left=[each for _, some in groupby(shown, lambda each: each.reason) for each in islice(some, MOST_LEFT)],
        held_by_others=subject.entity is None and bool(theirs.sharers),
        held_as_user_id=theirs.held_as_user_id,
        fingerprint=token(*sorted(going), *sorted(each.value for each in theirs.identifiers)),
        scrub_due=await scrub_marks.due(runner, caller.org),
    )
