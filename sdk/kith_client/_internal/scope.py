"""Refuses None for an argument that says whose memories a call means. An unset variable would make that everybody's."""

from collections.abc import Mapping
from typing import Any

from kith_client.errors import Invalid

_PERSON = ("user_id", "contact_key")
_ENTITY = ("entity_id", "entity_ids", "entity_fields")
_PLACE = ("project", "session_id", "task_id", "source_id", "author")
_ALSO = {
    "_Verbs.search": _PLACE,
    "_Verbs.recall": _PLACE,
    "_Verbs.add": ("audience",),
    "Entries.latest": _PLACE,
    "Coordination.experts": _PLACE,
    "Coordination.track_record": _PLACE,
    "Conversations.start": ("audience",),
    "Conversations.latest": ("agent", "session_key"),
    "Notebooks.notes": ("agent", "session_key"),
    "Notebooks.add_note": ("session_key", "conversation_id"),
    "People.wipe": ("agent",),
}
"""What else would widen each call, or who may read what it writes."""
_EXEMPT = ("Entries.update", "People.erase", "People.export")
"""None clears a field in an update, and the others are refused unless they name exactly one person."""


def refuse_none(given: Mapping[str, Any], call: str = "") -> None:
    if call in _EXEMPT:
        return
    named = any(given.get(name) for name in (*_PERSON, *_ENTITY))
    for name in (*_PERSON, *(() if named else _ENTITY), *_ALSO.get(call, ())):
        if name in given and given[name] is None:
            raise Invalid(f"`{name}` is None. Give it a value, or leave it out.", field=name)
