"""What mem0's `get_all` returns, as entries to memorize and relations to state."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from pydantic import AliasChoices, BaseModel, Field

from kith.core.errors import Invalid, KithError
from kith.core.inputs import Name, parse
from kith.core.time import utc
from kith.entries.models import MemorizeInput

SOURCE = "mem0"

_FIELDS = {
    "memory": "content",
    "user_id": "user_id",
    "agent_id": "author",
    "run_id": "session_id",
    "session_id": "session_id",
    "app_id": "project",
    "created_at": "occurred_at",
    "categories": "tags",
}
_IDS = ("user_id", "agent_id", "run_id", "session_id", "app_id")
_NOT_KEPT = {"id", "metadata", "hash", "score", *_FIELDS}
_AROUND_USER = re.compile(r"^user_id:_?|,_(?:agent|run)_id:.*")
_BETWEEN = re.compile(r"\s*")
_EXPECTED = (
    "Kith imports its own exports, the MCP memory server's memory.jsonl, and what mem0's `get_all` returns as "
    "`json.dump` saves it."
)
_NONE = (
    "Warning: the file holds no memories. Some of mem0's stores answer with none when asked for over 10,000, and mem0 "
    "asks for four times `top_k` unless `show_expired` is set. Export again with `top_k=10_000, show_expired=True`, "
    "and check the `user_id`."
)


class _Relation(BaseModel):
    """Only the platform gives types."""

    source: Name
    relationship: Name
    target: Name = Field(validation_alias=AliasChoices("target", "destination"))
    source_type: Name | None = None
    target_type: Name | None = None


@dataclass
class Memories:
    entries: list[MemorizeInput] = field(default_factory=list)
    """Oldest first, so that each run's are in order."""
    relations: list[tuple[str, Mapping[str, object]]] = field(default_factory=list)
    """Each one's place in the file, and its `RelateInput` for GraphQL."""
    skipped: list[str] = field(default_factory=list)
    """Why, for each memory or relation that cannot be stored."""
    remarks: list[str] = field(default_factory=list)


def read(text: str, today: date) -> Memories:
    """The file may hold one answer or many: pages, or several users' answers, in a list or one after another."""
    if not text.strip():
        raise Invalid(f"The file is empty. {_EXPECTED}")
    found = Memories()
    by_id: dict[str | None, MemorizeInput] = {}
    pages: list[Mapping[str, Any]] = []
    expired = 0
    try:
        memories = [memory for document in _documents(text) for memory in _memories(document, pages)]
    except RecursionError:
        raise Invalid(f"The file is nested too deeply. {_EXPECTED}") from None
    if (
        not pages
        and not any(isinstance(each, dict) and "memory" in each for each in memories)
        and text.split() != ["[]"]
    ):
        raise Invalid(f"The file holds no memories. {_EXPECTED} For records, use `kith import records`.")
    for number, memory in enumerate(memories, 1):
        try:
            entry = _entry(memory)
        except KithError as error:
            found.skipped.append(f"Memory {number} is skipped. {_in_mem0s_words(error)}")
            continue
        if _has_expired(memory, today):
            expired += 1
        else:
            by_id[entry.source_id] = entry
    dated = [(utc(entry.occurred_at), entry) for entry in by_id.values() if entry.occurred_at]
    found.entries = [entry for _, entry in sorted(dated, key=lambda pair: pair[0])]
    found.entries += [entry for entry in by_id.values() if not entry.occurred_at]
    if not memories:
        found.remarks.append(_NONE)
    if expired:
        found.remarks.append(f"Left out because mem0 holds them expired: {expired}.")
    _relate(pages, found)
    if any(page.get("next") and isinstance(n := page.get("count"), int) and n > len(memories) for page in pages):
        found.remarks.append("mem0 has more pages than this file holds. Import the others too.")
    return found


def _documents(text: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(), 0
    while (position := _BETWEEN.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            document, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise Invalid(f"The file is not JSON at line {error.lineno}, column {error.colno}. {_EXPECTED}") from None
        except ValueError:
            raise Invalid("The file holds a number with thousands of digits.") from None
        yield document


def _memories(value: object, pages: list[Mapping[str, Any]]) -> Iterator[Any]:
    if isinstance(value, dict) and isinstance(value.get("results"), list):
        pages.append(value)
        value = value["results"]
    if isinstance(value, list):
        for each in value:
            yield from _memories(each, pages)
    else:
        yield value


def _entry(memory: object) -> MemorizeInput:
    if not isinstance(memory, dict):
        raise Invalid("It is not a JSON object.")
    given = {name: value for name, value in memory.items() if value not in (None, "", [], {})}
    if type(given.get("id")) not in (str, int) or not str(given.get("memory", "")).strip():
        raise Invalid("It needs an `id` and a `memory`.")
    fields = {
        ours: str(given[theirs]) if theirs in _IDS and type(given[theirs]) is int else given[theirs]
        for theirs, ours in _FIELDS.items()
        if theirs in given
    }
    metadata = given.get("metadata", {})
    if rest := {name: value for name, value in given.items() if name not in _NOT_KEPT}:
        beside = isinstance(metadata, dict) and SOURCE not in metadata
        metadata = (metadata if beside else {"metadata": metadata}) | {SOURCE: rest}
    source = {"source_id": f"{SOURCE}:{given['id']}", "source_type": SOURCE}
    return parse(MemorizeInput, fields | source | {"metadata": metadata or None})


def _relate(pages: Sequence[Mapping[str, Any]], found: Memories) -> None:
    """A relation does not say whose it is, but the memories beside it do: those of every page, if it is one of many."""
    paged = [page for page in pages if page.get("next") or page.get("previous")]
    types: dict[tuple[str, str], str] = {}
    for number, page in enumerate(pages, 1):
        if not (listed := page.get("relations")):
            continue
        beside = (each for it in (paged if page in paged else [page]) for each in it["results"])
        users = {str(each.get("user_id") or "") for each in beside if isinstance(each, dict)}
        if len(users) != 1 or not (user := users.pop()) or not isinstance(listed, list):
            why = "They must be a list beside the memories of one `user_id`. Export each user alone."
            found.skipped.append(f"The relations of answer {number} are skipped. {why}")
            continue
        for place, each in enumerate(listed, 1):
            where = f"Relation {place} of answer {number}"
            try:
                found.relations.append((where, _relation(each, user, types)))
            except KithError as error:
                found.skipped.append(f"{where} is skipped. {error.message}")


def _relation(given: object, user: str, types: dict[tuple[str, str], str]) -> dict[str, object]:
    """Any name but the user's is a thing of their own, as one user's `mom` is not another's."""
    if not isinstance(given, dict):
        raise Invalid("It is not a JSON object.")
    it = parse(_Relation, {name: value for name, value in given.items() if value != ""})

    def is_user(name: str) -> bool:
        """mem0 writes them as `ann`, `user_id:_ann` or `user_id:_ann,_agent_id:_desk`."""
        return _AROUND_USER.sub("", name.lower().replace(" ", "_")) == user.lower().replace(" ", "_")

    def thing(name: str, kind: str | None) -> dict[str, object]:
        kind = types.setdefault((user, name), kind or "thing")
        return {"fields": {"kind": "thing", "type": kind, "name": name.replace("_", " "), "ofUser": user}}

    subject = {"userId": user} if is_user(it.source) else thing(it.source, it.source_type)
    other = {"userId": user} if is_user(it.target) and "userId" not in subject else thing(it.target, it.target_type)
    return {"subject": subject, "type": it.relationship, "object": other}


def _has_expired(memory: Mapping[str, Any], today: date) -> bool:
    try:
        return datetime.fromisoformat(memory["expiration_date"]).date() < today
    except (KeyError, TypeError, ValueError):
        return False


def _in_mem0s_words(error: KithError) -> str:
    theirs = next((theirs for theirs, ours in _FIELDS.items() if ours == error.field), error.field)
    return error.message.replace(f"`{error.field}`", f"`{theirs}`")
