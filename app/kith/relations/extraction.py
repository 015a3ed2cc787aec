"""Relation extraction: what a plain English sentence says of the entities that it mentions. Precision comes first."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import regex

from kith.entities.models import EntityKind
from kith.relations import wordings
from kith.relations.mentions import Mention
from kith.relations.models import FAMILY, PART_OF, REPORTS_TO, WORKS_AT
from kith.relations.wordings import FIRST_ENTITY, MANAGES, WORKS_ON

ENDS = {
    WORKS_AT: "po",
    REPORTS_TO: "pp",
    FAMILY: "pp",
    PART_OF: "oo go gg pg tt",
    MANAGES: "pg pt",
    WORKS_ON: "pt",
}
"""What each type can relate: people, organizations, groups such as teams, and things."""

_FIRST_PERSON = regex.compile(r"(?i)\b(?:i['’]m|i['’]ve|i|my|me)\b|^(?:the )?user\b|^(?=(?:works|reports|married) )")
_SPOKEN = {"i'm": "{} am", "i've": "{} have", "my": "{}'s", "": "{} "}
_QUOTING = regex.compile(r"""["“”]|\b(?:said|says|wrote|writes):|^>""")
_TITLE = regex.compile(r"\b(?:mr|mrs|ms|miss|dr|prof)\.? (?=\p{Co})")
_CONTRACTED = regex.compile(r"(?<=\p{Co}|\bs?he|\bwho)'s(?= (?:an?|the|our|on|in|now|still|married|working)\b)")
_PRONOUN = regex.compile(r"\b(?:s?he|(?P<owning>his|her|its))\b(?= )")
_GROUP = regex.compile(rf"(?i)\b(?:{wordings.GROUPS})$")


class Claim(NamedTuple):
    subject: Mention
    type: str
    object: Mention
    role: str | None = None

    @property
    def fact(self) -> tuple[str, ...]:
        return self.subject.entity_id, self.type, self.object.entity_id


def speaker_in(sentence: str, entity_id: str) -> list[Mention]:
    """Where it speaks in the first person, unless it may be quoting somebody."""
    found = () if _QUOTING.search(sentence) else _FIRST_PERSON.finditer(sentence)
    return [Mention(entity_id, EntityKind.PERSON, *each.span(), spoken=True) for each in found]


def claims(sentence: str, mentions: Sequence[Mention]) -> Iterator[Claim]:
    """`mentions` are in order, and at most 256."""
    template = _template(sentence, mentions)
    for rule, readings in wordings.rules():
        for found in rule.finditer(template, overlapped=True):
            noun = found.groupdict().get("noun") or ""
            if wordings.UNASSERTED.search(template, 0, found.start()) or wordings.BYGONE.search(noun):
                continue
            role = wordings.FAMILIAR.get(noun, noun) if readings == FAMILY else None
            for a, b in product(*([mentions[ord(it) - FIRST_ENTITY] for it in found.captures(end)] for end in "ab")):
                read = (Claim(b, it[1:], a) if it[0] == "<" else Claim(a, it, b, role) for it in readings.split())
                yield from [each for each in read if fits(sentence, each)][:1]


def fits(sentence: str, claim: Claim) -> bool:
    def kind(end: Mention) -> str:
        grouped = end.kind is not EntityKind.PERSON and _GROUP.search(sentence[end.start : end.end])
        return "g" if grouped else end.kind[0]

    ends = kind(claim.subject) + kind(claim.object)
    return claim.subject.entity_id != claim.object.entity_id and ends in ENDS.get(claim.type, "").split()


def _template(sentence: str, mentions: Sequence[Mention]) -> str:
    marked, reached = "", 0
    plain = regex.sub(r"\p{Co}", " ", sentence).replace("’", "'")
    for number, each in enumerate(mentions):
        form = _SPOKEN.get(plain[each.start : each.end].lower(), "{}") if each.spoken else "{}"
        marked, reached = marked + plain[reached : each.start] + form.format(chr(FIRST_ENTITY + number)), each.end
    marked = " ".join((marked + plain[reached:]).lower().replace("*", "").split())
    template = _CONTRACTED.sub(" is", _TITLE.sub("", marked))

    def resolved(pronoun: regex.Match[str]) -> str:
        """It stands for the sentence's subject, if that is the only one of its kind to have been named."""
        kind = EntityKind.ORGANIZATION if pronoun[0] == "its" else EntityKind.PERSON
        places = {template.find(chr(FIRST_ENTITY + n)): it for n, it in enumerate(mentions) if not it.spoken}
        before = [at for at, it in places.items() if it.kind is kind and at < pronoun.start()]
        if len(before) != 1 or template.count(" ", 0, before[0]) > 2 or template.startswith("'s", before[0] + 1):
            return pronoun[0]
        return template[before[0]] + "'s" * bool(pronoun["owning"])

    return _PRONOUN.sub(resolved, template)
