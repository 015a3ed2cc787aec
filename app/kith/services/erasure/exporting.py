"""The right of access: everything that is held on one person, as JSON."""

import json
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from kith.domain.callers import Caller
from kith.domain.entries import Entry
from kith.domain.erasure import LeftReason
from kith.domain.notebooks.conversations import MOST_TURNS
from kith.domain.notebooks.readers import reach_of
from kith.domain.paging import Window
from kith.domain.times import now
from kith.services.erasure.belongings import Belongings
from kith.services.erasure.receipts import what_is_left
from kith.store import entries, entry_lists, pages
from kith.store.database import Runner
from kith.store.notebooks import conversations

VERSION = 1
_EVERY_REVISION = Window(2**31)
_INTERNAL = {
    *("space", "gist", "due_at", "lease", "attempts", "vetoes", "forgotten_turns", "profile", "redacted", "position"),
    *("user_key", "holders", "set_aside", "unconfirmed", "spelling", "revision_id"),
}


async def document(runner: Runner, caller: Caller, theirs: Belongings) -> dict[str, Any]:
    org, found, held = caller.org, theirs.found, theirs.kept.conversations
    shared = set(theirs.shared_entries)
    stored = await entries.by_ids(runner, org, [each for each, history in theirs.histories.items() if history.about()])
    every = await entry_lists.revisions(runner, org, set(theirs.revisions.values()), _EVERY_REVISION)
    revisions = {i: [_entry(r.entry) for r in some.nodes if r.id in theirs.revisions] for i, some in every.items()}
    own_pages = await pages.by_ids(runner, org, theirs.pages)
    earlier = await pages.revisions(runner, org, set(theirs.page_revisions.values()))
    versions = {i: [_plain(r) for r in some if r.revision_id in theirs.page_revisions] for i, some in earlier.items()}
    turns = await conversations.turns(runner, reach_of(caller), [each.id for each in held], 0, MOST_TURNS)
    receipt = await what_is_left(runner, caller, theirs, ())
    receipt = replace(receipt, left=[e for e in receipt.left if e.reason in (LeftReason.HOLDER, LeftReason.SHARED_KEY)])
    return {
        "version": VERSION,
        "exported_at": now().isoformat(),
        "entity": found.entity and _plain(found.entity),
        "contact_keys": found.contact_keys,
        "records": [_plain(record, "key") | {"data": json.loads(record.data)} for record in found.held.records],
        "entries": [
            _entry(entry) | {"shared": entry.id in shared, "revisions": revisions.pop(entry.id, [])}
            for entry in stored.values()
        ],
        "pages": [_plain(page) | {"revisions": versions.pop(page.id, [])} for page in own_pages.values()],
        "earlier_wordings": [each for some in (*revisions.values(), *versions.values()) for each in some],
        "conversations": [_plain(each) | {"turns": list(map(_plain, turns[each.id]))} for each in held],
        "notes": list(map(_plain, theirs.kept.notes)),
        "left": list(map(_plain, receipt.left)),
        "advice": receipt.advice,
    }


def _plain(thing: object, *without: str) -> dict[str, Any]:
    return {name: value for name, value in to_jsonable_python(thing).items() if name not in (*_INTERNAL, *without)}


def _entry(entry: Entry) -> dict[str, Any]:
    return _plain(entry) | {"metadata": entry.metadata and json.loads(entry.metadata)}
