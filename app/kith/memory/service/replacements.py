"""Links statements to the later ones that replace them, in the background, on every gateway.

The same pass takes relations from them, and from every other entry.

A statement joins a queue in the commit that stores or changes it, and leaves it in the commit that stores its links.
Comparing one twice changes nothing, so workers need no leases, and the work survives any crash.
"""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.concurrency.background import log_errors
from kith.core.errors import NotFound
from kith.db.writer import Transaction
from kith.memory import repository
from kith.ml.replacement import CHARACTERS, NEIGHBOURS, Detector, chosen
from kith.notebooks.models.readers import reach_of, require_notebooks
from kith.notebooks.repository import conversations
from kith.relations.service import from_text
from kith.search.repository import replacements
from kith.search.repository.replacements import Due, Stated
from kith.search.service.backend import SearchBackend, SearchService

log = logging.getLogger(__name__)

_BATCH, _BATCHES = 100, 10


class Replacements(SearchService):
    def __init__(self, backend: SearchBackend, extractor: from_text.Extractor) -> None:
        super().__init__(backend)
        self._extractor = extractor
        self._detector: Detector | None = None

    async def work(self) -> None:
        """Empty the queue, unless it has only a few statements or they fail."""
        while True:
            due, waiting = await replacements.due(self._database, _BATCH * _BATCHES), defaultdict(list)
            for org, statement_id in due:
                waiting[org].append(statement_id)
            batches = [
                (org, ids[at : at + _BATCH]) for org, ids in waiting.items() for at in range(0, len(ids), _BATCH)
            ]
            random.shuffle(batches)  # Two workers then seldom do the same at once.
            done = 0
            for org, ids in batches:
                with log_errors(log, "Linking statements failed, and will be tried again"):
                    await self.link(org, ids)
                    done += len(ids)
            if done < _BATCH:
                return

    async def link_conversation(self, caller: Caller, conversation_id: str) -> bool:
        """Link some of a conversation's turns and notes now. Returns whether none is left."""
        require_notebooks(caller, Permission.WRITE)
        await conversations.existing(self._database, reach_of(caller), conversation_id)
        ids = await replacements.due_in(self._database, caller.org, conversation_id, _BATCH + 1)
        if ids:
            await self.link(caller.org, ids[:_BATCH])
        return len(ids) <= _BATCH

    async def link(self, org: str, ids: Sequence[str]) -> None:
        """Compare these statements with their nearest, both earlier and later, and take relations from them."""
        due, stated, scores = await self._compare(org, ids)
        # What arrives late may be replaced by an earlier arrival, unless that one fits another better.
        if later := {new for _, new in chosen(scores)}.difference(ids):
            _, rivals, theirs = await self._compare(org, list(later))
            stated, scores = rivals | stated, theirs | scores
        if any(each.queued for each in due):
            links = [(stated[old], stated[new]) for old, new in chosen(scores)]
            findings = await self._extractor.read(org, [each.id for each in due if each.queued])

            async def work(transaction: Transaction) -> None:
                await from_text.store(transaction, findings)
                await replacements.link(transaction, due, links)

            await self._writer.write(org, work)

    async def _compare(
        self, org: str, ids: Sequence[str]
    ) -> tuple[list[Due], dict[str, Stated], dict[tuple[str, str], float]]:
        generation, embedder = self._embedders.current
        due, stated = await replacements.neighbours(self._database, org, ids, generation.number, NEIGHBOURS, CHARACTERS)
        if self._detector is None or self._detector.embedder is not embedder:
            self._detector = Detector(embedder)
        places = {each.id: place for place, each in enumerate(stated)}
        near = {places[own.id]: [places[i] for i in own.near if i in places] for own in due if own.id in places}
        scores = await self._detector.scores([s.text for s in stated], [s.vector for s in stated], near) if near else {}
        by_ids = {(stated[old].id, stated[new].id): score for (old, new), score in scores.items()}
        return due, {each.id: each for each in stated}, by_ids

    async def undo(self, caller: Caller, old_id: str) -> bool:
        """Returns whether the memory was outdated."""
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> bool:
            found, outdated = await repository.by_ids(transaction, reach_of(caller), [old_id])
            if not found:
                raise NotFound("There is no entry, note or searchable turn with this id.", field="id")
            if outdated:
                await replacements.undo(transaction, old_id)
                await audit.record(transaction, caller, "undo_replacement", old_id)
            return bool(outdated)

        return await self._writer.write(caller.org, work)
