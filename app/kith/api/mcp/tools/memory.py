"""The operations that REST has too, with long content cut to what a model can afford."""

from dataclasses import replace

from pydantic import Field

from kith.api.operations import Paging, entries
from kith.api.operations.arguments import Arguments
from kith.api.operations.responses import Entry, shown
from kith.application import Services
from kith.core.caller import Caller
from kith.core.errors import Invalid, NotFound
from kith.core.inputs import Id, Input
from kith.core.pagination import Slice
from kith.entities.models import ResolveInput
from kith.entries.models import EntryFilter
from kith.memory.models import SearchMemoryInput

_LISTED = 2_000
_PART = 20_000
_READERS = {"note": "get_note", "turn": "get_conversation", "page": "read_memory"}


class _Part(Input):
    id: Id | None = None
    offset: int = Field(0, ge=0, description="With an entry's `id`, the character to read from.")


def _cut(entry: Entry, start: int = 0, size: int = _LISTED, *, past: bool = False) -> None:
    """Keep a part of its content, and say how to read on."""
    whole, end = entry.content or "", start + size
    if start:
        entry.content = whole[start:]
    if len(whole) > end:
        how = f'Call `recall` {"as before, and " if past else ""}with id="{entry.id}" and offset={end} for more'
        if reader := _READERS.get(getattr(entry, "kind", "")):
            how = f"`{reader}` has it all"
        entry.content = f"{whole[start:end]}… [Cut at character {end} of {len(whole)}. {how}.]"


async def _recall(
    services: Services, caller: Caller, wanted: EntryFilter, asked: entries.RecallInput, paging: Paging, part: _Part
) -> entries.Recalled:
    past = asked.as_of is not None
    if part.id is None and part.offset:
        raise Invalid("`offset` needs the `id` of the entry to read.", field="offset")
    if part.id is None or past:  # A past version is reached through its entity.
        found = await entries.recall.run(services, caller, wanted, asked, paging)
        assert isinstance(found, entries.Recalled)
        if part.id is None:
            for each in found.entries:
                _cut(each, past=past)
            return found
        named = [each for each in found.entries if each.id == part.id]
    else:
        entry = await services.entries.get(caller, part.id)
        named = await shown(services, caller, entry) if entry else []
    if not named:
        raise NotFound("There is no entry with this id.", field="id")
    if part.offset > (length := len(named[0].content or "")):
        raise Invalid(f"`offset` is past the end: the content has {length} characters.", field="offset")
    _cut(named[0], part.offset, _PART, past=past)
    return entries.Recalled.of(Slice(), entries=named)


async def _search(services: Services, caller: Caller, wanted: EntryFilter, asked: SearchMemoryInput) -> entries.Found:
    found = await entries.search_memory.run(services, caller, wanted, asked)
    assert isinstance(found, entries.Found)
    for each in found.entries:
        _cut(each)
    return found


async def _resolve(services: Services, caller: Caller, record: ResolveInput, scope: Input) -> entries.Resolved:
    found = await entries.resolve_with_memory.run(services, caller, record, scope)
    assert isinstance(found, entries.Resolved)
    for each in found.entries:
        _cut(each)
    return found


memorize = entries.memorize
recall = replace(
    entries.recall,
    description="List the entries about one person or organization, newest first, by `entity_id`, `user_id` or "
    "`fields`. Or read one entry, by `id`.",
    arguments=Arguments([*entries.recall.arguments.models, _Part], entries.recall.arguments.aliases),
    run=_recall,
)
search_memory = replace(entries.search_memory, run=_search)
resolve_with_memory = replace(entries.resolve_with_memory, run=_resolve)
sync_knowledge = entries.sync_knowledge
set_entry_status = entries.set_entry_status
