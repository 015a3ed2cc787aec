"""How what a caller sent becomes an entry, or changes one."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict, Invalid
from kith.core.fields import Form, declared
from kith.core.ids import new_id, token
from kith.core.inputs import in_zone, to_json
from kith.core.organization import Organization
from kith.core.redaction import redact, redact_json
from kith.entities.models import USERS_SOURCE
from kith.entities.resolution import record_key
from kith.entries.models import Entry, EntryStatus, EntryType, MemorizeInput, metadata_terms

_DEFAULT_TITLE_LENGTH = 80
_LINKS = {"entity_ids", "entity_fields", "user_id"}
_CLEARED: dict[str, Any] = {"type": EntryType.KNOWLEDGE, "title": ""}


@dataclass(frozen=True, slots=True)
class Draft:
    """The fields that one call sets, already redacted."""

    author: str
    fields: Mapping[str, Any]
    redactions: Mapping[str, int]
    time_zone: str | None
    """The organization's, for an entry that names none."""

    def tallies(self) -> list[str]:
        return [f"{name}:{count}" for name, count in self.redactions.items() if count]


def source_key(org: str, fields: Mapping[str, Any]) -> str | None:
    """What makes a second write an update of the first, given an entry's fields."""
    if fields.get("source_id") is None:
        return None
    return token(org, fields.get("project") or "", fields["source_id"], *filter(None, [fields.get("user_key")]))


def source_of(entry: Entry) -> dict[str, str | None]:
    return {"project": entry.project, "source_id": entry.source_id, "user_key": entry.user_key}


def default_title(content: str | None) -> str:
    """The start of the content's first line, cut at a word."""
    line = (content or "").lstrip()[: _DEFAULT_TITLE_LENGTH + 1].partition("\n")[0]
    if len(line) > _DEFAULT_TITLE_LENGTH:
        line = line.rpartition(" ")[0] or line[:-1]
    return line.rstrip()


def draft(given: MemorizeInput, author: str, organization: Organization) -> Draft:
    fields = {name: getattr(given, name) for name in given.model_fields_set - _LINKS - {"author"}}
    counts = _redact(fields) if organization.redact_entries else {}
    if "user_id" in given.model_fields_set:
        fields["user_key"] = given.user_id and record_key(organization.id, USERS_SOURCE, given.user_id)
    if "metadata" in fields:
        fields["metadata_terms"] = metadata_terms(fields["metadata"])
    for name, field in declared(Entry).items():
        if field.form is Form.JSON and fields.get(name) is not None:
            fields[name] = to_json(fields[name])
    return Draft(
        author, {name: _cleared(name) if v is None else v for name, v in fields.items()}, counts, organization.time_zone
    )


def _redact(fields: dict[str, Any]) -> dict[str, int]:
    """The title comes first, and is a cue for the other texts."""
    counts = {}
    for name, field in declared(Entry).items():
        if field.redacted and isinstance(value := fields.get(name), str) and field.form is not Form.JSON:
            redacted = redact(value, previous="" if name == "title" else fields.get("title") or "")
            fields[name], counts[name] = redacted.text, redacted.count
        elif field.redacted and value is not None:
            fields[name], counts[name] = redact_json(value)
    return counts


def apply(change: Draft, before: Entry | None, moment: datetime, intent_life: timedelta) -> Entry:
    """The entry that `change` makes of `before`: `before` itself when it says nothing new."""
    if before is not None and before.purged:
        raise Conflict("This entry was purged, and cannot be changed. Memorize a new one.")
    base = before or Entry(
        id=new_id("mem"),
        type=EntryType.KNOWLEDGE,
        status=EntryStatus.ACTIVE,
        title="",
        author=change.author,
        occurred_at=moment,
        created_at=moment,
        updated_at=moment,
        updated_by=change.author,
        time_zone=change.time_zone,
    )
    fields = dict(change.fields)
    occurred_at = fields.get("occurred_at", base.occurred_at) or base.created_at
    if "time_zone" in fields or not occurred_at.tzinfo:
        fields["time_zone"] = fields.get("time_zone", base.time_zone) or change.time_zone
    fields["occurred_at"] = in_zone(occurred_at, fields.get("time_zone"), "occurred_at")
    # A title that was only ever the start of the content follows the content, or it would keep the old words.
    if not fields.get("title", "" if base.title == default_title(base.content) else base.title).strip():
        fields["title"] = default_title(fields.get("content", base.content))
    after = replace(base, **fields)
    if not after.title:
        raise Invalid("An entry needs a title or content.", field="content")
    intent = after.type is EntryType.INTENT
    if after == before and not (intent and before.status is EntryStatus.LAPSED):
        return before
    kept = [tally for tally in base.redacted if tally.partition(":")[0] not in {*change.fields, *change.redactions}]
    return replace(
        after,
        status=EntryStatus.ACTIVE if after.status is EntryStatus.LAPSED else after.status,
        redacted=[*kept, *change.tallies()],
        lapses_at=moment + intent_life if intent else None,
        updated_at=moment,
        updated_by=change.author,
    )


def reworded(before: Entry, after: Entry) -> bool:
    """Whether anything that a caller can write differs, as opposed to the status and the server's own fields."""
    written = MemorizeInput.model_fields.keys() - _LINKS
    return any(getattr(before, name) != getattr(after, name) for name in written)


def without_words(entry: Entry) -> Entry:
    """The entry's shell."""
    return replace(entry, **{name: _cleared(name) for name, field in declared(Entry).items() if field.purged})


def _cleared(name: str) -> Any:
    """What null makes of a field."""
    factory = Entry.__dataclass_fields__[name].default_factory
    return _CLEARED.get(name) if factory is MISSING else factory()


def shown(caller: Caller, entry: Entry, sent: Draft | None = None) -> Entry:
    """What a write may say of an entry that was already stored."""
    if caller.may(Permission.READ):
        return entry
    return replace(without_words(entry), redacted=sent.tallies() if sent else [])
