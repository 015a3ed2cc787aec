"""Reads which relations a question asks to follow: "Who manages Bo's sister?" is `family`, and then `reports_to`.

Any of its words may name a type or a role of the caller's own. Only the four built-in types have a lexicon, in English.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kith.core.text.english import STOP_WORDS
from kith.relations.models import FAMILY, PART_OF, REPORTS_TO, WORKS_AT, Step

_OUT, _IN = True, False
_KIN = (
    "(?:grand|step|half)?-?(?:sister|brother|mother|father|mum|mom|dad|parent|son|daughter|child|children|kid)s?"
    "(?:-in-law)?|siblings?|wife|husband|spouse|partner|fianc[eé]e?|cousins?|aunt|uncle|niece|nephew|family|relatives?"
    "|married(?: to)?|related to"
)
_NOUNS: list[tuple[str, str, bool | None]] = [
    ("(?:line )?managers?|boss(?:es)?|supervisors?|superiors?|team lead(?:er)?", REPORTS_TO, _OUT),
    ("(?:direct )?reports|team(?: members?)?|subordinates?|staff", REPORTS_TO, _IN),
    ("employers?|company|firm|workplace|organi[sz]ation|business|account", WORKS_AT, _OUT),
    ("employees?|staff(?:er)?|people|contacts?|team(?: members?)?|(?:who|\\w+one|\\w+body) (?:at|from)", WORKS_AT, _IN),
    ("(?:parent|holding)(?: company| firm| group)?|owners?|group", PART_OF, _OUT),
    ("subsidiar(?:y|ies)|divisions?|branch(?:es)?|units?", PART_OF, _IN),
    (_KIN, FAMILY, None),
]
_VERBS: list[tuple[str, str, bool | None]] = [
    (
        "(?:report|answer)(?:s|ed|ing)? to|work(?:s|ed|ing)? (?:for|under)|(?:managed|supervised|led) by",
        REPORTS_TO,
        _OUT,
    ),
    ("manag(?:es?|ed|ing)|supervis(?:es?|ed)|oversees?|leads?|in charge of", REPORTS_TO, _IN),
    ("work(?:s|ed|ing)?(?: (?:at|for))?|employed(?: (?:at|by))?", WORKS_AT, _OUT),
    ("employs?", WORKS_AT, _IN),
    ("part of|belongs? to|owned by", PART_OF, _OUT),
    ("owns?", PART_OF, _IN),
]
"""With the direction that each has after the name. Before it, as in "who reports to Bo", it has the other."""
_PEERS = {
    "colleagues?|co-?workers?": WORKS_AT,
    "teammates?|peers?": REPORTS_TO,
    "sister (?:compan(?:y|ies)|firms?)": PART_OF,
}
"""These lead out, and back in."""

_LEXICON = [*_PEERS, *(words for words, _, _ in (*_VERBS, *_NOUNS))]
_PATTERNS = [re.compile(rf"(?:{words})\b", re.IGNORECASE) for words in _LEXICON]
_WORD = re.compile(r"\w+")
_WORKING_ON = re.compile(r"work\w* (?:on|with|out)\b", re.IGNORECASE)
_FORMER = re.compile(r"\b(?:former(?:ly)?|previous(?:ly)?|used? to|ex|old|before)\b", re.IGNORECASE)
_IDLE = {"name", "names", "called", "list", "show", "tell", "person", "current", "currently", "now", "exactly"}
_STEM = 5


class Cue(NamedTuple):
    start: int
    end: int
    words: str
    types: frozenset[tuple[str, bool | None]] = frozenset()
    """The built-in types that it may mean, each with whether it leads from the subject. None is either way."""

    def select(self, steps: Sequence[tuple[str, Step]]) -> list[tuple[str, Step]]:
        """Those that it means, of some entities' relations. "Sister" is any relative only if none is called so."""
        own = [(at, step) for at, step in steps if step.type not in (WORKS_AT, REPORTS_TO, PART_OF, FAMILY)]
        built_in = [
            (at, step) for at, step in steps if {(step.type, None), (step.type, at == step.subject_id)} & self.types
        ]
        roles = [(at, step) for at, step in steps if at == step.object_id and self._among(step.role or "")]
        return roles or built_in or [(at, step) for at, step in own if self._among(f"{step.type} {step.role or ''}")]

    def _among(self, label: str) -> bool:
        """The word "supplier" is among those of `supplies`."""
        asked, words = (set(re.findall(r"[^\W_]+", each.lower())) - STOP_WORDS for each in (self.words, label))
        return any(
            len(a) > 2 and len(b) > 2 and a[: len(b)][:_STEM] == b[: len(a)][:_STEM] for a in asked for b in words
        )


def cues(gapped: str) -> list[Cue]:
    """In the order in which they apply: outwards from the name, which is a NUL, and first those that follow it."""
    name = gapped.find("\0")
    found = list(_cues(gapped, name))
    return sorted(found, key=lambda cue: (cue.start < name, abs(cue.start - name)))


def asks_for_former(question: str) -> bool:
    return _FORMER.search(question) is not None


def only_asks_who(unused: Sequence[Cue]) -> bool:
    """Whether the relations are themselves the answer."""
    return all(cue.types or cue.words.lower() in _IDLE or asks_for_former(cue.words) for cue in unused)


def without(gapped: str, used: Sequence[Cue]) -> str:
    for cue in used:
        gapped = gapped[: cue.start] + "\0" * (cue.end - cue.start) + gapped[cue.end :]
    return gapped


def _cues(gapped: str, name: int) -> Iterator[Cue]:
    end = 0
    for word in _WORD.finditer(gapped):
        if (start := word.start()) < end:
            continue
        phrases = [found[0] for each in _PATTERNS if (found := each.match(gapped, start))]
        words = word[0] if _WORKING_ON.match(gapped, start) else max(phrases, key=len, default=word[0])
        end = start + len(words)
        if peers := next((kind for each, kind in _PEERS.items() if re.fullmatch(each, words, re.IGNORECASE)), None):
            yield from (Cue(start, end, words, frozenset({(peers, way)})) for way in (_OUT, _IN))
            continue
        turned = [(each, kind, way != (start < name)) for each, kind, way in _VERBS]
        types = {(kind, way) for each, kind, way in (*_NOUNS, *turned) if re.fullmatch(each, words, re.IGNORECASE)}
        if _WORKING_ON.match(gapped, start):
            types = set()
        if types or words.lower() not in STOP_WORDS:
            yield Cue(start, end, words, frozenset(types))
