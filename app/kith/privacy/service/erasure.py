"""Erasing or exporting everything that is held on one person. Both work without the entitlement."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.errors import Conflict
from kith.core.ids import token
from kith.core.time import now
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entities.models import RESERVED_SOURCES
from kith.entities.repository import tombstones
from kith.entities.resolution import record_key
from kith.entities.service.regrouping import Regrouping, regrouping
from kith.privacy import repository
from kith.privacy.models import EraseInput, Erasure, LeftReason, Person, exported
from kith.privacy.service import blanking
from kith.privacy.service.blanking import BlankingPlan
from kith.privacy.service.holdings import Belongings, belongings
from kith.privacy.service.once import erase_once
from kith.privacy.service.receipts import receipt
from kith.privacy.subjects import DataSubject
from kith.search.models import Passage
from kith.search.service.backend import SearchBackend

EXPORT_VERSION = 1


class Privacy:
    def __init__(self, backend: SearchBackend) -> None:
        self._backend = backend

    async def erase(self, caller: Caller, wanted: EraseInput) -> Erasure:
        caller.require(Permission.MANAGE)
        database, indexer, salt = self._backend.database, self._backend.indexer, secrets.token_hex(16)

        async def planned(runner: Runner, *, must_exist: bool = True) -> tuple[Belongings, BlankingPlan, Erasure]:
            theirs = await belongings(runner, caller, wanted, erasing=True, must_exist=must_exist)
            plan = await blanking.plan(runner, caller.org, theirs, salt, caller.organization.stemming)
            return theirs, plan, await receipt(runner, caller, theirs, [node for node, _ in plan.blanked], plan.left)

        # A retry finds the entity gone, and is given its first try's receipt.
        _, plan, foreseen = await planned(database, must_exist=wanted.dry_run)
        if wanted.dry_run:
            return replace(foreseen, dry_run=True)
        embedded: dict[Sequence[str], list[Passage]] = {}
        await blanking.embed(indexer, plan, embedded)

        async def erase(transaction: Transaction) -> Erasure:
            theirs, plan, done = await planned(transaction)
            if wanted.fingerprint not in (None, done.fingerprint):
                message = "What is held on this person has changed since the dry run. Make another, and check it."
                raise Conflict(message, field="fingerprint")
            await blanking.embed(indexer, plan, embedded)  # Nothing is left, unless a text has changed meanwhile.
            others = [entity_id for node, _ in plan.blanked for entity_id in node.linked("DESCRIBES")]
            async with regrouping(transaction, Regrouping(described=[*theirs.subject.ids, *others])):
                await blanking.apply(transaction, caller.organization, plan, embedded)
                for holdings in theirs.holdings:
                    await holdings.erase(transaction)
                    await holdings.blank(transaction, plan.eraser, plan.queries)
                if theirs.subject.ids:
                    await _delete_entity(transaction, theirs.subject)
            return done

        return await erase_once(self._backend.writer, caller, "erase_person", wanted, erase)

    async def export(self, caller: Caller, person: Person) -> dict[str, Any]:
        """Everything that erasing would remove and that the caller may read, with the shared entries too."""
        for permission in (Permission.MANAGE, Permission.READ, Permission.RECORDS):
            caller.require(permission)
        database = self._backend.database
        theirs = await belongings(database, caller, person, erasing=False)
        subject, told = theirs.subject, await receipt(database, caller, theirs)
        told = replace(
            told, left=[each for each in told.left if each.reason in (LeftReason.HOLDER, LeftReason.SHARED_KEY)]
        )
        document: dict[str, Any] = {
            "version": EXPORT_VERSION,
            "exported_at": now().isoformat(),
            "entity": subject.entity and exported(subject.entity),
            "contact_keys": subject.contact_keys,
            "records": [
                exported(each, "key", "profile", "former") | {"data": json.loads(each.data)} for each in subject.records
            ],
        }
        for holdings in theirs.holdings:
            for name, things in (await holdings.export(database, caller)).items():
                document.setdefault(name, []).extend(things)
        await self._backend.writer.write(
            caller.org, lambda tx: audit.record(tx, caller, "export_person", subject.entity_id)
        )
        return document | {"left": list(map(exported, told.left)), "advice": told.advice}


async def _delete_entity(transaction: Transaction, subject: DataSubject) -> None:
    change = Regrouping(
        keys=[*subject.contact_keys, *subject.shared_keys], rekeyed=[each.id for each in subject.records]
    )
    async with regrouping(transaction, change):
        await repository.delete_entity(transaction, subject)
    # An id that has gone to somebody else stays open, except to the very record that was erased.
    sent = [
        token(record_key(transaction.org, each.source_name, each.external_id), each.data) if each.former else each.key
        for each in subject.records
        if not each.source_name.startswith(RESERVED_SOURCES)
    ]
    await tombstones.add(transaction, sent)
