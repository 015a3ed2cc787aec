"""Says what an erasure takes and leaves, as far as the caller may read."""

from collections.abc import Sequence
from dataclasses import replace

from kith.domain.callers import Caller, Permission
from kith.domain.erasure import MOST_LEFT, Erasure, Left, LeftKind, LeftReason
from kith.domain.ids import token
from kith.domain.notebooks.notes import Note
from kith.domain.notebooks.readers import Reader, reach_of
from kith.services.erasure.belongings import Belongings
from kith.services.erasure.blanking import Plan
from kith.store import scrubs
from kith.store.database import Runner
from kith.store.notebooks import agents, conversations, note_lists


async def receipt(runner: Runner, caller: Caller, theirs: Belongings, plan: Plan) -> Erasure:
    found, kept = theirs.found, theirs.kept
    # An erasure is the one thing in which a bound key reaches other agents' notebooks.
    counted = await _in_notebooks(runner, replace(reach_of(caller), reach=None), kept.ids)
    notes = [each for each in kept.notes if each.id in counted]
    held = [each for each in kept.conversations if each.id in counted]
    blanked = [(LeftKind((node.kind or "").lower()), node.properties["id"]) for node, _ in plan.blanked]
    revisions = [
        *theirs.own_revisions,
        *(each for each, page in theirs.page_revisions.items() if page not in theirs.pages),
    ]
    going = [*found.held.ids, *theirs.own_entries, *theirs.pages, *revisions, *counted]
    return replace(
        await what_is_left(runner, caller, theirs, plan.left),
        entity_id=found.entity_id,
        notes_deleted=len(notes),
        conversations_deleted=len(held),
        entries_deleted=len(theirs.own_entries),
        records_deleted=len(found.held.records),
        contacts_deleted=len(({note.contact_key for note in notes} | {each.contact_key for each in held}) - {None}),
        pages_deleted=len(theirs.pages),
        revisions_deleted=len(revisions),
        texts_blanked=len(await _readable(runner, caller, blanked)),
        shared_entry_ids=theirs.shared_entries,
        entries_left=len(theirs.shared_entries),
        fingerprint=token(*sorted([*going, *(record.id for record in found.held.records)])),
        scrub_due=await scrubs.due(runner, caller.org),
    )


async def what_is_left(runner: Runner, caller: Caller, theirs: Belongings, more: Sequence[Left]) -> Erasure:
    named_nobody = theirs.found.entity is None
    together = {link.entity_id: None for each in theirs.own_entries for link in theirs.histories[each].links_at(None)}
    together.pop(theirs.found.entity_id or "", None)
    shared = LeftReason.HOLDER if named_nobody else LeftReason.SHARED_IDENTIFIER
    doubtful = [(LeftKind.NOTE if isinstance(e, Note) else LeftKind.CONVERSATION, e.id) for e in theirs.kept.doubtful]
    lists = [
        [Left(LeftKind.ENTITY, each, shared) for each in theirs.sharers if caller.may(Permission.RECORDS)],
        [Left(LeftKind.ENTRY, each, LeftReason.SHARED_ENTRY) for each in theirs.shared_entries],
        [Left(kind, each, LeftReason.SHARED_KEY) for kind, each in doubtful],
        [Left(LeftKind.ENTITY, each, LeftReason.WRITTEN_TOGETHER) for each in together],
        list(more),
    ]
    readable = await _readable(runner, caller, [(each.kind, each.subject_id) for listed in lists for each in listed])
    remaining = [kind for kind, each in doubtful if each in readable]
    return Erasure(
        left=[each for listed in lists for each in [e for e in listed if e.subject_id in readable][:MOST_LEFT]],
        notes_left=remaining.count(LeftKind.NOTE),
        conversations_left=remaining.count(LeftKind.CONVERSATION),
        held_by_others=named_nobody and bool(theirs.sharers),
        held_as_user_id=theirs.held_as_user_id,
        fingerprint="",
    )


async def _in_notebooks(runner: Runner, reader: Reader, ids: Sequence[str]) -> set[str]:
    """The notes and conversations among these that the reader may read."""
    return (
        {*await note_lists.by_ids(runner, reader, ids), *await conversations.by_ids(runner, reader, ids)}
        if ids
        else set()
    )


async def _readable(runner: Runner, caller: Caller, things: Sequence[tuple[LeftKind, str]]) -> set[str]:
    of = {kind: [each for its_kind, each in things if its_kind is kind] for kind in LeftKind}
    readable = await _in_notebooks(runner, reach_of(caller), of[LeftKind.NOTE] + of[LeftKind.CONVERSATION])
    readable.update(of[LeftKind.ENTITY])
    if caller.may(Permission.READ):
        readable.update(
            of[LeftKind.ENTRY], of[LeftKind.PAGE], of[LeftKind.RECORD] if caller.may(Permission.RECORDS) else ()
        )
        if of[LeftKind.LINE]:
            readable.update(await agents.lines_by_ids(runner, caller.org, caller.bound_agent, of[LeftKind.LINE]))
    return readable
