"""Puts a changed fact ahead of the old one, among the notes that a question brought to mind."""

from collections.abc import Mapping, Sequence

from kith.core.text.words import query_terms
from kith.ml.noticing.wording import gathers_many
from kith.notebooks.models.notes import Note, NoteHit, NoteScope

_AS_CLOSE = 0.1
"""Two notes whose cosines to the question differ by less answer it equally well."""


def freshest_first(hits: Sequence[NoteHit], closeness: Mapping[str, float]) -> list[NoteHit]:
    """The same scores in the same places, with each note just behind those that may have changed it.

    Only a later note of the same line can: one in mostly the same words or, about a person, one that answers the
    question as well, or the latest of a line that has one answer. "I like tea" does not change "I like aisle seats".
    """
    latest_first = sorted((hit.note for hit in hits), key=lambda note: (note.learned_at, note.id), reverse=True)
    words = {note.id: set(query_terms(note.content)) for note in latest_first if note.line_id}
    latest = {note.line_id: note for note in reversed(latest_first)}
    only_answers = {note.id for note in latest.values() if note.line_text and not gathers_many(note.line_text)}

    def changes(new: Note, old: Note) -> bool:
        if new.line_id is None or new.line_id != old.line_id:
            return False
        if 2 * len(words[new.id] & words[old.id]) >= len(words[new.id] | words[old.id]):
            return True
        as_close = closeness[new.id] > closeness[old.id] - _AS_CLOSE
        return old.scope is NoteScope.PER_CONTACT and (as_close or new.id in only_answers)

    places = {note.id: place for place, note in enumerate(latest_first)}
    ordered: dict[str, Note] = {}
    for hit in hits:
        if hit.note.id not in ordered:
            ordered |= {new.id: new for new in latest_first[: places[hit.note.id]] if changes(new, hit.note)}
            ordered[hit.note.id] = hit.note
    return [NoteHit(hit.score, note) for hit, note in zip(hits, ordered.values(), strict=True)]
