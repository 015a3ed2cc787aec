"""Writing entries: memorize, and update by id or by source id."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Conflict, NotFound
from kith.core.ids import new_id
from kith.core.inputs import alone, item
from kith.core.limits import check_batch_text
from kith.core.time import now
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, once_each
from kith.db.writer import Transaction
from kith.entries import drafts
from kith.entries import indexing as entry_indexing
from kith.entries.drafts import Draft
from kith.entries.indexing import Wording
from kith.entries.links import relinked
from kith.entries.models import Entry, Memorized, MemorizeInput
from kith.entries.repository import storage as entries
from kith.entries.repository.storage import Linked
from kith.entries.service.linking import WantedLinks, find_links, wanted_links
from kith.search.models import Passage
from kith.search.repository import passages
from kith.search.service.backend import SearchBackend, SearchService
from kith.search.service.indexing import Earlier

_TICK = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Prepared:
    """One entry's write, with all that could be done before taking the lock."""

    entry_id: str | None
    source_key: str | None
    draft: Draft
    links: WantedLinks
    request_id: str | None
    embedded: dict[Wording, list[Passage]] = field(default_factory=dict)
    corrector: Caller | None = None
    """Who updates the entry by its id, which the audit log records."""


@dataclass(frozen=True, slots=True)
class _Outcome:
    entry_id: str
    created: bool
    changed: bool

    @classmethod
    def of(cls, stored: Memorized) -> "_Outcome":
        return cls(stored.entry.id, stored.created, stored.changed)

    def memorized(self, entry: Entry | None) -> Memorized:
        if entry is None:
            raise NotFound("This entry was stored by an earlier try, and has been erased since.")
        return Memorized(entry, self.created, self.changed, repeated=True)


class Memorizing(SearchService):
    def __init__(self, backend: SearchBackend, intent_life: timedelta) -> None:
        super().__init__(backend)
        self._intent_life = intent_life

    async def memorize(self, caller: Caller, given: MemorizeInput) -> Memorized:
        with alone():
            return (await self.memorize_many(caller, [given]))[0]

    async def memorize_many(self, caller: Caller, batch: Sequence[MemorizeInput]) -> list[Memorized]:
        return await self._write(caller, batch, None)

    async def update(self, caller: Caller, entry_id: str, given: MemorizeInput) -> Memorized:
        with alone():
            return (await self._write(caller, [given], entry_id))[0]

    async def prepare(
        self, caller: Caller, batch: Sequence[MemorizeInput], entry_id: str | None = None
    ) -> list[Prepared]:
        """Check, redact and embed a batch, for `store` to write."""
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(batch), "inputs")
        check_batch_text((text for e in batch for text in (e.title, e.summary, e.content, *(e.tags or ()))), "inputs")
        size = sum(len(e.content or "") + len(e.summary or "") + len(f"{e.metadata}{e.entity_fields}") for e in batch)
        prepared = await compute(size, lambda: _drafted(caller, batch, entry_id))
        stored = await _stored(self._database, caller.org, prepared)
        planned = self._plan_changes(caller.org, prepared, stored, [now()] * len(prepared))
        last = {after.id: (each, after) for each, (_, after) in zip(prepared, planned, strict=True)}
        await self._embed(caller.org, stored, (pair for pair in last.values() if _needs_passages(stored, pair[1])))
        return prepared

    async def store(self, transaction: Transaction, batch: Sequence[Prepared]) -> list[Memorized]:
        """Write a prepared batch, in order: a source id that comes twice is created and then updated."""
        rows = [(each.request_id, each) for each in batch]
        done = await once_each(transaction, rows, self._store, _Outcome, _Outcome.of)
        retried = [each.entry_id for each in done if isinstance(each, _Outcome)]
        found = await entries.by_ids(transaction, transaction.org, retried) if retried else {}
        return [each.memorized(found.get(each.entry_id)) if isinstance(each, _Outcome) else each for each in done]

    async def _store(self, transaction: Transaction, batch: Sequence[Prepared]) -> list[Memorized]:
        org = transaction.org
        found = await find_links(transaction, [each.links for each in batch])
        stored = await _stored(transaction, org, batch)
        # Each write has a time of its own, so that the history shows which wording went with which links.
        moments = [transaction.now + index * _TICK for index in range(len(batch))]
        steps = await _positioned(transaction, self._plan_changes(org, batch, stored, moments))

        latest = dict(stored)
        last: dict[str, Prepared] = {}
        created, updated, moved, results = [], [], [], []
        for each, pairs, (before, after), moment in zip(batch, found, steps, moments, strict=True):
            links_before = latest[after.id].links if before else {}
            links = relinked(links_before, each.links.replaced, pairs)
            latest[after.id], last[after.id] = Linked(after, links), each
            if before is None:
                created.append(latest[after.id])
            elif after != before:
                updated.append((before, after))
            if before and links != links_before:
                moved.append((after.id, links, moment))
            results.append(Memorized(after, before is None, after != before or links.keys() != links_before.keys()))
            if each.corrector and results[-1].changed:
                await audit.record(transaction, each.corrector, "update_entry", after.id)

        # A new entry may take the source id that a stored one gives up.
        await entries.update(transaction, [step for step in updated if step[0].id in stored])
        await entries.create(transaction, created)
        await entries.update(transaction, [step for step in updated if step[0].id not in stored])
        await entries.relink(transaction, moved)
        transaction.now = moments[-1] + _TICK
        await self._index(transaction, stored, [(last[i], now) for i, now in latest.items() if now != stored.get(i)])
        return results

    async def _write(self, caller: Caller, batch: Sequence[MemorizeInput], entry_id: str | None) -> list[Memorized]:
        prepared = await self.prepare(caller, batch, entry_id)
        if entry_id is not None:
            prepared = [replace(each, corrector=caller) for each in prepared]
        results = await self._writer.write_rows(caller.org, self.store, prepared, optimistic=True)
        # An update answers with the fields that it left alone, which a key that cannot read must not learn.
        return [
            each if each.created and not each.repeated else replace(each, entry=drafts.shown(caller, each.entry, sent))
            for each, sent in zip(results, (each.draft for each in prepared), strict=True)
        ]

    def _plan_changes(
        self, org: str, batch: Sequence[Prepared], stored: dict[str, Linked], moments: Sequence[datetime]
    ) -> list[tuple[Entry | None, Entry]]:
        """Each write's entry before and after it."""
        by_id = {entry_id: linked.entry for entry_id, linked in stored.items()}
        by_source = {drafts.source_key(org, drafts.source_of(entry)): entry.id for entry in by_id.values()}
        by_source.pop(None, None)
        steps = []
        for index, (each, moment) in enumerate(zip(batch, moments, strict=True)):
            with item(index):
                before = by_id.get(each.entry_id or by_source.get(each.source_key, ""))
                if each.entry_id is not None and before is None:
                    raise NotFound("There is no entry with this id.", field="id")
                after = drafts.apply(each.draft, before, moment, self._intent_life)
                if before:
                    by_source.pop(drafts.source_key(org, drafts.source_of(before)), None)
                key = drafts.source_key(org, drafts.source_of(after))
                if key is not None and by_source.setdefault(key, after.id) != after.id:
                    raise Conflict("Another entry of that project and user has this source id.", field="source_id")
            by_id[after.id] = after
            steps.append((before, after))
        return steps

    async def _embed(self, org: str, stored: dict[str, Linked], wanted: Iterable[tuple[Prepared, Entry]]) -> None:
        missing = [(each, e.id, wording) for each, e in wanted if (wording := Wording.of(e)) not in each.embedded]
        before = {entry_id: Wording.of(stored[entry_id].entry) for _, entry_id, _ in missing if entry_id in stored}
        after = [wording for *_, wording in missing]
        texts, earlier = await compute(
            sum(wording.size() for wording in (*after, *before.values())),
            lambda: ([each.texts() for each in after], Earlier(org, {i: each.texts() for i, each in before.items()})),
        )
        for (each, _, wording), made in zip(missing, await self._indexer.passages(texts, earlier), strict=True):
            each.embedded[wording] = made

    async def _index(
        self, transaction: Transaction, stored: dict[str, Linked], changed: Sequence[tuple[Prepared, Linked]]
    ) -> None:
        metadata = {
            now.entry.id: entry_indexing.passage_metadata(transaction.org, now.entry, now.links) for _, now in changed
        }
        fresh = [(each, now.entry) for each, now in changed if _needs_passages(stored, now.entry)]
        # Nothing is left to embed here, unless another write changed the fields that this one omits.
        await self._embed(transaction.org, stored, fresh)
        await passages.remove(transaction, [entry.id for _, entry in fresh if entry.id in stored], reworded=True)
        await passages.add(transaction, [(metadata.pop(e.id), each.embedded[Wording.of(e)]) for each, e in fresh])
        await passages.refile(transaction, list(metadata.values()))


def _drafted(caller: Caller, batch: Sequence[MemorizeInput], entry_id: str | None) -> list[Prepared]:
    prepared = []
    for index, given in enumerate(batch):
        with item(index):
            author = caller.author(given.author)
            draft = drafts.draft(given, author, caller.organization)
            key = drafts.source_key(caller.org, draft.fields)
            links = wanted_links(caller, given, author, occasion=entry_id or key or new_id("mem"))
            if "entity_fields" in given.model_fields_set:
                in_fields = sum(record.redactions for _, record in links.records)
                draft = replace(draft, redactions={**draft.redactions, "entity_fields": in_fields})
            prepared.append(
                Prepared(entry_id, key, draft, links, idempotency_id(caller, "entry", entry_id, index, given))
            )
    return prepared


async def _stored(runner: Runner, org: str, batch: Sequence[Prepared]) -> dict[str, Linked]:
    """The entries that a batch updates, or could collide with."""
    ids = {each.entry_id for each in batch if each.entry_id is not None}
    found = {linked.entry.id: linked for linked in await entries.linked(runner, org, ids)}
    keys = {each.source_key for each in batch if each.entry_id is None}
    sources = {entry_id: drafts.source_of(linked.entry) for entry_id, linked in found.items()}
    for each in batch:
        if each.entry_id in sources:
            sources[each.entry_id] |= each.draft.fields
            keys.add(drafts.source_key(org, sources[each.entry_id]))
    by_source = await entries.linked(runner, org, (), [key for key in keys if key is not None])
    return found | {linked.entry.id: linked for linked in by_source}


async def _positioned(
    transaction: Transaction, steps: Sequence[tuple[Entry | None, Entry]]
) -> list[tuple[Entry | None, Entry]]:
    """The same steps, with each entry that joins a session placed at its end."""
    joining = {after.session_id for before, after in steps if after.session_id != (before and before.session_id)}
    lengths = defaultdict(int, await entries.session_lengths(transaction, [each for each in joining if each]))
    latest: dict[str, Entry] = {}
    placed = []
    for unplaced, after in steps:
        before = latest.get(after.id, unplaced)
        if after.session_id is None:
            position = None
        elif before and before.session_id == after.session_id:
            position = before.position
        else:
            position = lengths[after.session_id]
            lengths[after.session_id] += 1
        latest[after.id] = replace(after, position=position)
        placed.append((before, latest[after.id]))
    return placed


def _needs_passages(stored: dict[str, Linked], entry: Entry) -> bool:
    return entry.id not in stored or Wording.of(stored[entry.id].entry) != Wording.of(entry)
