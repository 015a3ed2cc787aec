"""Reading notes."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from kith.core.pagination import Slice, Window
from kith.core.vectors import Vector
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities.contact_keys import contact_id
from kith.notebooks.counting import Sample
from kith.notebooks.models.notes import Note, NoteFilter, NoteScope, space
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import filters
from kith.search.repository.vectors import VectorStatement

_BY_IDS = Statement("notebooks/notes/by_ids", Note)
_LIST = Statement("notebooks/notes/lists/list", Note)
_COUNT = Statement("notebooks/notes/lists/count", int)
_GROUPS = Statement("notebooks/notes/lists/groups", tuple[str, str, NoteScope, str | None, int])
_OF_SPACES = Statement("notebooks/notes/of_spaces", tuple[str, list[Note]])
_OF_CONVERSATIONS = Statement("notebooks/notes/of_conversations", tuple[str, list[Note]])
_OF_CONTACTS = Statement("notebooks/notes/of_contacts", Note)
_TO_FORGET = Statement("notebooks/notes/to_forget", tuple[Note, bool])
_BY_GISTS = VectorStatement("notebooks/notes/by_gists", tuple[str, Note, float])
_TO_REREAD = Statement("notebooks/notes/to_reread", Note)
_REMEMBERED = Statement("notebooks/notes/remembered_always", int)
_LINE_COUNTS = Statement("notebooks/lines/note_counts", tuple[str, int])
_SAMPLES = VectorStatement("notebooks/lines/samples", tuple[str, str, str, list[float]])


async def by_ids(runner: Runner, reader: Reader, ids: Collection[str]) -> dict[str, Note]:
    return {note.id: note for note in await _BY_IDS.all(runner, ids=list(ids), **reader.parameters())}


async def page(runner: Runner, reader: Reader, wanted: NoteFilter, window: Window) -> Slice[Note]:
    return window.slice(await _LIST.all(runner, **_filter(reader, wanted), **window.parameters()), Note.cursor)


async def count(runner: Runner, reader: Reader, wanted: NoteFilter) -> int:
    return await _COUNT.one(runner, **_filter(reader, wanted))


async def groups(
    runner: Runner, reader: Reader, wanted: NoteFilter
) -> list[tuple[str, str, NoteScope, str | None, int]]:
    """How many notes share a day, an agent, a scope and a line."""
    return await _GROUPS.all(runner, **_filter(reader, wanted))


async def of_spaces(runner: Runner, reader: Reader, spaces: Collection[str], window: Window) -> dict[str, Slice[Note]]:
    rows = await _OF_SPACES.all(runner, spaces=list(spaces), **reader.parameters(), **window.parameters())
    return {found: window.slice(notes, Note.cursor) for found, notes in rows}


async def of_conversations(runner: Runner, reader: Reader, ids: Collection[str]) -> dict[str, list[Note]]:
    """What was noted in each conversation, oldest first."""
    return dict(await _OF_CONVERSATIONS.all(runner, ids=list(ids), **reader.parameters()))


async def of_contacts(runner: Runner, reader: Reader, contact_keys: Collection[str]) -> list[Note]:
    """The notes about these people, with the working notes of their conversations."""
    ids = [contact_id(reader.org, key) for key in contact_keys]
    return await _OF_CONTACTS.all(runner, ids=ids, working=True, **reader.parameters())


async def to_forget(
    runner: Runner, reader: Reader, contact_keys: Collection[str], agent: str | None, *, working: bool
) -> tuple[list[Note], list[Note]]:
    """All the notes about these people, with working notes if asked, and then those that the reader may read."""
    ids = [contact_id(reader.org, key) for key in contact_keys]
    rows = await _TO_FORGET.all(runner, ids=ids, agent=agent, working=working or None, **reader.parameters())
    return [note for note, _ in rows], [note for note, readable in rows if readable]


async def alike(
    runner: Runner, reader: Reader, generation: int, new: Sequence[tuple[Note, Vector]]
) -> list[tuple[str, Note, float]]:
    """The stored notes that have a new one's space, audience and gist, each after its id and before their cosine."""
    wanted = [
        {"id": note.id, "space": note.space, "audience": note.audience, "gist": note.gist, "vector": vector.tolist()}
        for note, vector in new
    ]
    return await _BY_GISTS.all(runner, wanted=wanted, generation=generation, **reader.parameters()) if new else []


async def to_reread(runner: Runner, reader: Reader, agent: str, contact_key: str | None, bound: int) -> list[Note]:
    """The notes remembered always, then the person's, then other business notes, each latest first."""
    return await _TO_REREAD.all(runner, **reread_parameters(reader, agent, contact_key, bound))


def reread_parameters(reader: Reader, agent: str, contact_key: str | None, bound: int) -> Mapping[str, object]:
    business = space(reader.org, agent, NoteScope.AGENT_GLOBAL)
    person = space(reader.org, agent, NoteScope.PER_CONTACT, contact_key) if contact_key else ""
    contact = contact_id(reader.org, contact_key) if contact_key else ""
    return reader.parameters() | {"business": business, "person": person, "contact_id": contact, "bound": bound}


async def remembered_always(runner: Runner, reader: Reader, business_space: str) -> int:
    return await _REMEMBERED.one(runner, space=business_space, **reader.parameters())


async def line_counts(runner: Runner, reader: Reader, line_ids: Collection[str]) -> dict[str, int]:
    return dict(await _LINE_COUNTS.all(runner, ids=list(line_ids), **reader.parameters()))


async def samples(
    runner: Runner, reader: Reader, generation: int, line_ids: Collection[str], most: int
) -> dict[str, list[Sample]]:
    """Each line's latest notes, with their vectors."""
    found: dict[str, list[Sample]] = {line_id: [] for line_id in line_ids}
    for line_id, content, day, vector in await _SAMPLES.all(
        runner, ids=list(line_ids), most=most, generation=generation, **reader.parameters()
    ):
        found[line_id].append(Sample(content, day, np.array(vector, dtype=np.float32)))
    return found


def _filter(reader: Reader, wanted: NoteFilter) -> dict[str, object]:
    # Most notes are about people, so the other scopes say more than an agent does.
    broad = ("agent", "scope") if wanted.scope is NoteScope.PER_CONTACT else ("scope", "agent")
    return filters.parameters(reader, wanted, ("session_key", "line_id", *broad))
