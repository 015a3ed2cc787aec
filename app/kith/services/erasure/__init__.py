"""Erasing or exporting everything that is held on one person. Both work without the entitlement."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kith.domain.callers import Caller, Permission
from kith.domain.drafts import without_words
from kith.domain.erasure import Erasure
from kith.domain.errors import Conflict
from kith.domain.indexing import Passage
from kith.domain.people import EraseInput, Person
from kith.services.core import Core
from kith.services.erasure import blanking, exporting, receipts
from kith.services.erasure.belongings import Belongings, belongings
from kith.services.key_holders import following_holders
from kith.services.notebooks.forgetting import erase_once
from kith.store import audit, entries, erasure, pages
from kith.store.notebooks import conversations, notes
from kith.store.writer import Transaction


class Erasing:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def erase(self, caller: Caller, wanted: EraseInput) -> Erasure:
        caller.require(Permission.MANAGE)
        database, salt = self._core.database, secrets.token_hex(16)
        if wanted.dry_run:
            theirs = await belongings(database, caller, wanted, erasing=True)
            plan = await blanking.plan(database, caller.org, theirs, salt)
            return replace(await receipts.receipt(database, caller, theirs, plan), dry_run=True)

        embedded: dict[Sequence[str], list[Passage]] = {}
        theirs = await belongings(database, caller, wanted, erasing=True, must_exist=False)
        await blanking.embed(self._core.indexer, await blanking.plan(database, caller.org, theirs, salt), embedded)

        async def erase(transaction: Transaction) -> Erasure:
            theirs = await belongings(transaction, caller, wanted, erasing=True)
            plan = await blanking.plan(transaction, caller.org, theirs, salt)
            receipt = await receipts.receipt(transaction, caller, theirs, plan)
            if wanted.fingerprint not in (None, receipt.fingerprint):
                message = "What is held on this person has changed since the dry run. Make another, and check it."
                raise Conflict(message, field="fingerprint")
            # Nothing is left to embed here, unless a text has changed meanwhile.
            await blanking.embed(self._core.indexer, plan, embedded)
            await blanking.apply(transaction, caller.organization, plan, embedded)
            await _delete(transaction, theirs)
            return receipt

        return await erase_once(self._core, caller, "erase_person", wanted, erase)

    async def export(self, caller: Caller, person: Person) -> dict[str, Any]:
        """Everything that erasing would remove and that the caller may read, with the shared entries too."""
        for permission in (Permission.MANAGE, Permission.READ, Permission.RECORDS):
            caller.require(permission)
        theirs = await belongings(self._core.database, caller, person, erasing=False)
        document = await exporting.document(self._core.database, caller, theirs)
        subject = theirs.found.entity_id
        await self._core.writer.write(caller.org, lambda tx: audit.record(tx, caller, "export_person", subject))
        return document


async def _delete(transaction: Transaction, theirs: Belongings) -> None:
    found = theirs.found
    await notes.delete(transaction, theirs.kept.notes)
    await conversations.delete(transaction, theirs.kept.conversations)
    await pages.delete(transaction, theirs.pages)
    if theirs.page_revisions:
        await pages.purge_revisions(transaction, set(theirs.page_revisions.values()), theirs.page_revisions)
    for entry in (await entries.by_ids(transaction, transaction.org, set(theirs.own_revisions.values()))).values():
        await entries.purge_revisions(transaction, without_words(entry), list(theirs.own_revisions))
    if found.entity is not None:
        async with following_holders(transaction, [*found.contact_keys, *found.other_keys]):
            await erasure.erase(transaction, found.held, theirs.own_entries)
