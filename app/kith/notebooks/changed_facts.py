"""Puts a changed fact ahead of the old one, among the notes that a question brought to mind."""

from collections.abc import Mapping, Sequence

from kith.core.text.words import query_terms
from kith.ml.noticing.english import any_word, pattern
from kith.notebooks.models.notes import Note, NoteHit, NoteScope

_AS_CLOSE = 0.1
"""Two notes whose cosines to the question differ by less answer it equally well."""
_ONE_ANSWER = pattern(r"(?:\w+ )?(?:where|when|whether|if|how|is|are|do|does|did|has|have|can|will|would)\b")
_MANY = any_word(
    r"any|and|or|\w*things?|what they|health|history|family|children|\w+[^\Wsui]s(?<!has)(?<!was)(?<!does)"
)


def gathers_many(line: str) -> bool:
    """Whether a line's answers add up, as those of "Their allergies" do, where those of "Their job" replace another."""
    return not _ONE_ANSWER.match(line) and bool(_MANY.search(line))


def freshest_first(hits: Sequence[NoteHit], closeness: Mapping[str, float]) -> list[NoteHit]:
    """The same scores in the same places, with each note just behind those that may have changed it.

    Only a later note of the same line can: one in mostly the same words or, about a person, one that answers the
    question as well, or the latest of a line that has one answer. "I like tea" does not change "I like aisle seats".
    """
    latest_first = sorted((hit.note for hit in hits), key=lambda note: (note.learned_at, note.id), reverse=True)
    words = {note.id: set(query_terms(note.content)) for note in latest_first if note.line_id}
    latest = {line: (note, text) for note in reversed(latest_first) for line, text in note.lines_answered.items()}
    only_answers = {(note.id, line) for line, (note, text) in latest.items() if not gathers_many(text)}

    def changes(new: Note, old: Note) -> bool:
        if not (shared := set(new.line_ids).intersection(old.line_ids)):
            return False
        if 2 * len(words[new.id] & words[old.id]) >= len(words[new.id] | words[old.id]):
            return True
        as_close = closeness[new.id] > closeness[old.id] - _AS_CLOSE
        return old.scope is NoteScope.PER_CONTACT and (
            as_close or any((new.id, line) in only_answers for line in shared)
        )

    places = {note.id: place for place, note in enumerate(latest_first)}
    ordered: dict[str, Note] = {}
    for hit in hits:
        if hit.note.id not in ordered:
            ordered |= {new.id: new for new in latest_first[: places[hit.note.id]] if changes(new, hit.note)}
            ordered[hit.note.id] = hit.note
    return [NoteHit(hit.score, note) for hit, note in zip(hits, ordered.values(), strict=True)]
