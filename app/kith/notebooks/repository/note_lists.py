"""Reading notes."""

from collections.abc import Collection, Mapping, Sequence

from kith.core.pagination import Slice, Window
from kith.core.vectors import Vector
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.entities.contact_keys import contact_id
from kith.notebooks.models.notes import Note, NoteFilter, NoteScope, space
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import filters
from kith.search.repository.vectors import VectorStatement

Among = list[str] | None
"""The ids that a list is limited to, if any."""

_BY_IDS = Statement("notebooks/notes/by_ids", Note)
_LIST = Statement("notebooks/notes/lists/list", Note)
_COUNT = Statement("notebooks/notes/lists/count", int)
_GROUPS = Statement("notebooks/notes/lists/groups", tuple[str, str, NoteScope, list[str], int])
_OF_SPACES = Statement("notebooks/notes/of_spaces", tuple[str, list[Note]])
_OF_CONVERSATIONS = Statement("notebooks/notes/of_conversations", tuple[str, list[Note]])
_OF_CONTACTS = Statement("notebooks/notes/of_contacts", Note)
_TO_FORGET = Statement("notebooks/notes/to_forget", tuple[Note, bool])
_BY_GISTS = VectorStatement("notebooks/notes/by_gists", tuple[str, Note, float])
_TO_REREAD = Statement("notebooks/notes/to_reread", Note)
_REMEMBERED = Statement("notebooks/notes/remembered_always", int)
_LINE_COUNTS = Statement("notebooks/lines/note_counts", tuple[str, int])


async def by_ids(runner: Runner, reader: Reader, ids: Collection[str]) -> dict[str, Note]:
    return {note.id: note for note in await _BY_IDS.all(runner, ids=list(ids), **reader.parameters())}


async def page(runner: Runner, reader: Reader, wanted: NoteFilter, among: Among, window: Window) -> Slice[Note]:
    parts = _filters(reader, wanted, among)
    found = [note for part in parts for note in await _LIST.all(runner, **part, **window.parameters())]
    return window.slice(sorted(found, key=Note.cursor, reverse=True), Note.cursor)


async def count(runner: Runner, reader: Reader, wanted: NoteFilter, among: Among) -> int:
    return sum([await _COUNT.one(runner, **part) for part in _filters(reader, wanted, among)])


async def groups(
    runner: Runner, reader: Reader, wanted: NoteFilter, among: Among
) -> list[tuple[str, str, NoteScope, list[str], int]]:
    """How many notes share a day, an agent, a scope and their lines."""
    return [group for part in _filters(reader, wanted, among) for group in await _GROUPS.all(runner, **part)]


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
        | {"said_in": note.conversation_id if note.hearsay else None}
        for note, vector in new
    ]
    return await _BY_GISTS.all(runner, wanted=wanted, generation=generation, **reader.parameters()) if new else []


async def to_reread(runner: Runner, reader: Reader, agent: str, contact_key: str | None, bound: int) -> list[Note]:
    """The notes remembered always, the latest of every line, then the rest: the person's before the business's."""
    return await _TO_REREAD.all(runner, **reread_parameters(reader, agent, contact_key, bound))


def reread_parameters(reader: Reader, agent: str, contact_key: str | None, bound: int) -> Mapping[str, object]:
    business = space(reader.org, agent, NoteScope.AGENT_GLOBAL)
    person = space(reader.org, agent, NoteScope.PER_CONTACT, contact_key) if contact_key else ""
    contact = contact_id(reader.org, contact_key) if contact_key else ""
    places = {"agent": agent, "business": business, "person": person, "contact_id": contact}
    return reader.parameters() | places | {"bound": bound}


async def remembered_always(runner: Runner, reader: Reader, business_space: str) -> int:
    return await _REMEMBERED.one(runner, space=business_space, **reader.parameters())


async def line_counts(runner: Runner, reader: Reader, line_ids: Collection[str]) -> dict[str, int]:
    return dict(await _LINE_COUNTS.all(runner, ids=list(line_ids), **reader.parameters()))


def _filters(reader: Reader, wanted: NoteFilter, among: Among) -> list[dict[str, object]]:
    """The index of lines has each note under its first, so those that a line answers besides are a second part."""
    if among is not None:
        given = filters.parameters(reader, wanted, ())
        return [given | {"ids": among, "by_ids": given.get("by_time"), "by_time": None}]
    # Most notes are about people, so the other scopes say more than an agent does.
    broad = ("agent", "scope") if wanted.scope is NoteScope.PER_CONTACT else ("scope", "agent")
    first = filters.parameters(reader, wanted, ("session_key", "line_id", *broad))
    return [first, first | {"by_line_id": None, "by_other_line": True}] if "by_line_id" in first else [first]
