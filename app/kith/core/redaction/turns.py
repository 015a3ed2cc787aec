"""A card that is read out over several turns. Each piece goes as it comes, since a stored one would stay."""

import re

from kith.core.redaction.context import NumberInText
from kith.core.redaction.cued import RUN
from kith.core.redaction.cues import CueKind, cues_in
from kith.core.redaction.spans import Marker, Span, fold, replace
from kith.core.redaction.spoken import digits_of
from kith.core.redaction.text import Redacted

_TURNS_TO_WAIT, _LONGEST_TURN = 4, 1000
_NAMES_NUMBER = re.compile(r"(?!.*\b(?:last|end(?:s|ing))\b).*(?:num|\bno\.|digit|detail|号|번호|номер)", re.DOTALL)
_FIRST_GROUPS = re.compile(r"[2-6]\d{7}|3\d{9}")


def card_pieces(turn: Redacted, previous: str, awaited: int) -> tuple[Redacted, int]:
    """A redacted turn without them, and for how many turns more are `awaited`: none, once the talk has moved on."""
    if Marker.CARD in turn.text or len(turn.text) > _LONGEST_TURN:
        return turn, 0
    view = fold(turn.text)
    cues = [(cue, found.start()) for cue, found in cues_in(view) if found[0] not in ("part", "line")]
    card = next((at for cue, at in cues if cue is CueKind.CARD), None)
    end = next((at for cue, at in cues if cue is not CueKind.CARD and at >= (card or 0)), len(view))
    runs = [run for run in RUN.finditer(view, card or 0, end) if _is_piece(run)]
    opens = card is not None and bool(_NAMES_NUMBER.match(view))
    if runs and not (opens or awaited) and _FIRST_GROUPS.fullmatch(digits_of(runs[0][0])):
        opens = card is not None or any(cue is CueKind.CARD for cue, _ in cues_in(fold(previous[-_LONGEST_TURN:])))
    spans = [Span(*run.span(), Marker.CARD) for run in runs if opens or awaited]
    left = 0 if end < len(view) and not opens else _TURNS_TO_WAIT if opens or spans else max(awaited - 1, 0)
    return Redacted(replace(turn.text, spans), turn.count + len(spans)), left


def _is_piece(run: re.Match[str]) -> bool:
    number = NumberInText(run.string, *run.span(), digits_of(run[0]), {}, "", {})
    return len(number.digits) >= 3 and (". " in run[0] or not number.is_quantity())
