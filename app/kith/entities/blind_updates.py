"""Updates of a record by a key that may not see it."""

import json
from dataclasses import replace
from typing import Any

from kith.core.errors import LimitExceeded
from kith.core.inputs import to_json
from kith.core.limits import TEXT_LENGTH
from kith.core.text.folding import is_placeholder
from kith.entities.matching import Profile
from kith.entities.models import EntityKind
from kith.entities.resolution import Filed, Incoming


def laid_over(before: Filed, record: Incoming) -> Incoming:
    """A key that cannot see a record, and did not write it, sets the fields that it gives and leaves the rest."""
    if record.reread is None or record.writer == before.writer:
        return record
    data = _laid_over(json.loads(before.data), json.loads(record.data))
    if (stored := to_json(data, sort_keys=True)) == record.data:
        return record
    if len(stored) > TEXT_LENGTH:
        message = f"With the fields that it has already, the record would be over {TEXT_LENGTH} characters long."
        raise LimitExceeded(message, bound="text", limit=TEXT_LENGTH, field="data")
    kind = Profile.loads(before.profile).kind
    profile = record.reread(data) if kind is EntityKind.PERSON else record.reread(data, kind=kind)
    return replace(record, data=stored, profile=profile, writer=None)


def _laid_over(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _laid_over(old.get(key), value) for key, value in new.items()}
    if isinstance(old, list) and isinstance(new, list):
        given = {to_json(item) for item in new}
        return [*new, *(item for item in old if to_json(item) not in given)]
    is_blank = new in (None, [], {}) or (isinstance(new, str) and is_placeholder(new))
    return old if old is not None and is_blank else new
