"""Relations from plain statements. The worker that links changed facts calls this for each text in its queue."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import filterfalse, groupby, islice
from typing import NamedTuple

from kith.auth.repository import organizations
from kith.core.concurrency.offload import compute
from kith.core.ids import new_id
from kith.core.text.folding import words
from kith.db.database import Database
from kith.db.writer import Transaction
from kith.entities.models import EntityKind
from kith.entities.repository import key_holders
from kith.ml.noticer import EndpointNoticer, NoticingFailed
from kith.notebooks.models.readers import Reader
from kith.relations import extraction, wordings
from kith.relations.extraction import Claim
from kith.relations.mentions import Mention, sentences, text_of
from kith.relations.models import FAMILY, Direction, Origin, Relation, RelationFilter, Sight
from kith.relations.repository import relations, texts
from kith.relations.repository.texts import Source
from kith.relations.service.mentions import mentioned

log = logging.getLogger(__name__)

_LONGEST_SENTENCE, _MOST_NAMES = 500, 12
_MOST_SENTENCES, _MOST_RELATIONS = 200, 100
"""For one text."""
_MOST_REPEATS = 3
"""A fact is taken from this many texts, so that it outlasts one of them and a signature does not bury the rest."""
_MOST_KNOWN = 1000
_WORK = 25_000
"""The rules' work on one sentence, in `compute`'s characters: enough for a thread, where they are compiled too."""
_REST_SECONDS = 60
"""How long an endpoint that has failed is left alone, so that it does not hold up the queue."""


class _Sentence(NamedTuple):
    source: Source
    text: str
    mentions: list[Mention]


class Finding(NamedTuple):
    source: Source
    sentence: str
    claim: Claim

    def named(self, end: Mention) -> tuple[str, list[str]]:
        said = (self.source.speaker_key or "") if end.spoken else self.sentence[end.start : end.end]
        return end.entity_id, words(said)


class Findings(NamedTuple):
    found: Sequence[Finding]
    read_before: Collection[str]
    """The subjects of the relations that the texts have given already."""


class Extractor:
    def __init__(self, database: Database, endpoint: EndpointNoticer | None) -> None:
        self._database = database
        self._endpoint = endpoint
        self._resting_until = 0.0

    async def read(self, org: str, ids: Collection[str]) -> Findings:
        """It takes no lock, and changes nothing."""
        sources = await texts.sources(self._database, org, ids)
        size = sum(len(text_of(each.written)) for each in sources)
        said = await compute(size, lambda: [(each, text) for each in sources for text in self._worth_reading(each)])
        found: dict[str, dict[tuple[str, ...], Finding]] = defaultdict(dict)
        for at in range(0, len(said), _MOST_SENTENCES):
            named = await self._named(org, said[at : at + _MOST_SENTENCES])
            read = await compute(_WORK * len(named), partial(_by_rules, named))
            for _, own in groupby(named, lambda each: each.source.id):
                read += await self._ask(list(own))
            for each in read:
                if len(first := found[each.source.id]) < _MOST_RELATIONS:
                    first.setdefault(each.claim.fact, each)
        kept = [each for first in found.values() for each in first.values()]
        return Findings(kept, {each.subject_id for source in sources for each in source.relations})

    def _worth_reading(self, source: Source) -> Iterator[str]:
        short = (text for text in dict.fromkeys(_sentences(source)) if len(text) <= _LONGEST_SENTENCE)
        cued = short if self._endpoint else filter(wordings.CUE.search, short)
        return islice(filterfalse(wordings.DOUBTED.search, cued), _MOST_SENTENCES)

    async def _named(self, org: str, said: Sequence[tuple[Source, str]]) -> list[_Sentence]:
        """The sentences that name two entities or more."""
        if not (organization := await organizations.organization(self._database, org, None)):
            return []
        found = await mentioned(self._database, organization, [text for _, text in said])
        keys = {source.speaker_key for (source, _), own in zip(said, found, strict=True) if own and source.speaker_key}
        holders = await key_holders.of(self._database, org, keys)
        for (source, text), own in zip(said, found, strict=True):
            if len(held := holders.get(source.speaker_key or "", [])) == 1 and held[0].kind is EntityKind.PERSON:
                spoken = extraction.speaker_in(text, held[0].id)
                own += [it for it in spoken if not any(each.start <= it.start < each.end for each in own)]
                own.sort(key=lambda each: each.start)
        named = (_Sentence(*each, own) for each, own in zip(said, found, strict=True) if len(own) <= _MOST_NAMES)
        return [each for each in named if len({it.entity_id for it in each.mentions}) > 1]

    async def _ask(self, named: Sequence[_Sentence]) -> list[Finding]:
        """A request holds one text, so that nobody's words can steer the reading of another's."""
        if not self._endpoint or time.monotonic() < self._resting_until:
            return []
        source = named[0].source
        taken = {each.quotation for each in source.relations}
        ends = {
            text: {"I" if it.spoken else text[it.start : it.end]: it for it in own}
            for _, text, own in named
            if text not in taken
        }
        try:
            answers = await self._endpoint.relate(ends, list(extraction.ENDS), wordings.KIN)
        except NoticingFailed as failure:
            log.warning("Relations are read by the local rules alone for a minute. %s", failure.message)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return []
        found = (
            Finding(source, text, Claim(ends[text][one], kind, ends[text][other], role if kind == FAMILY else None))
            for text, one, kind, other, role in answers
        )
        return [each for each in found if extraction.fits(each.sentence, each.claim)]


async def store(transaction: Transaction, findings: Findings) -> None:
    """Leaves out what was read from a text, or of an entity, that has gone since."""
    org, found = transaction.org, findings.found
    sources = {each.id: each for each in await texts.sources(transaction, org, {each.source.id for each in found})}
    found = [it for it in found if it.source.id in sources and sources[it.source.id].written == it.source.written]
    named = [each.named(end) for each in found for end in (each.claim.subject, each.claim.object)]
    ends = await texts.ends(transaction, org, named)
    subjects, outgoing = {end[0] for end in ends[::2] if end}, RelationFilter(direction=Direction.OUTGOING)
    known = await relations.around(transaction, Sight(Reader(org), True, True), subjects, _MOST_KNOWN, outgoing)
    repeats = Counter(_repeat(each) for own in known.values() for each in own if each.origin is Origin.TEXT)
    taken, new = {(each.memory_id, *_fact(each)) for source in sources.values() for each in source.relations}, []
    for (read, sentence, claim), subject, other in zip(found, ends[::2], ends[1::2], strict=True):
        if not subject or not other or subject[0] == other[0]:
            continue
        source = sources[read.id]
        made = Relation(
            id=new_id("rel"),
            type=claim.type,
            role=claim.role,
            subject_id=subject[0],
            object_id=other[0],
            subject_via=subject[1],
            object_via=other[1],
            origin=Origin.TEXT,
            stated_by=source.author,
            created_at=transaction.now,
            valid_from=source.said_at,
            confirmed=source.linked is not None and subject[0] not in source.linked and not source.speaker_key,
            memory_id=source.id,
            quotation=sentence,
        )
        if (source.id, *_fact(made)) not in taken and repeats[_repeat(made)] < _MOST_REPEATS:
            taken.add((source.id, *_fact(made)))
            repeats[_repeat(made)] += 1
            new.append(made)
    await relations.add(transaction, new)
    await texts.settle(transaction, {*findings.read_before, *(each.subject_id for each in new)})


async def forget(transaction: Transaction, ids: Collection[str], reworded: bool) -> None:
    """A text that was `reworded` keeps the relations whose sentences it still has."""
    going: list[Relation] = []
    for source in await texts.sources(transaction, transaction.org, ids, quoted=True):
        kept = set(_sentences(source) if reworded else ())
        going += [each for each in source.relations if each.quotation not in kept]
    await relations.delete(transaction, [each.id for each in going])
    await texts.settle(transaction, [each.subject_id for each in going])


def _sentences(source: Source) -> Iterator[str]:
    return (text.strip() for _, text in sentences(text_of(source.written)))


def _by_rules(named: Sequence[_Sentence]) -> list[Finding]:
    return [Finding(source, text, claim) for source, text, own in named for claim in extraction.claims(text, own)]


def _fact(relation: Relation) -> tuple[str, ...]:
    return relation.subject_id, relation.type, relation.object_id


def _repeat(relation: Relation) -> tuple[object, ...]:
    """One that is confirmed is from an entry, which all can read."""
    return *_fact(relation), relation.confirmed or relation.stated_by
