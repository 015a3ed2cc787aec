"""What every deletion of a person's data shares."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller
from kith.core.errors import Invalid
from kith.core.text.contacts import contact_key
from kith.db import scrub_marks
from kith.db.idempotency import idempotency_id, once
from kith.db.writer import Transaction, Writer
from kith.privacy.models import Erasure


def own_key(caller: Caller, typed: str) -> str:
    key = contact_key(typed, caller.organization.region)
    if key is None:
        raise Invalid("A withheld number is nobody, and nothing is kept under it.", field="contact_key")
    return key


async def erase_once(
    writer: Writer,
    caller: Caller,
    action: str,
    request: object,
    erase: Callable[[Transaction], Awaitable[Erasure]],
    subject_id: str | None = None,
) -> Erasure:
    """Run a deletion and put it in the audit log. A retry is given the first receipt."""

    async def audited(transaction: Transaction) -> Erasure:
        erasure = await erase(transaction)
        # Even if nothing went, or the mark would tell the caller of notes that it cannot read.
        await scrub_marks.mark_due(transaction)
        await audit.record(transaction, caller, action, subject_id or erasure.entity_id, **erasure.audited())
        return erasure

    async def work(transaction: Transaction) -> Erasure:
        receipt = await once(transaction, idempotency_id(caller, action, request), audited, Erasure)
        return replace(receipt, scrub_due=await scrub_marks.due(transaction, caller.org))

    return await writer.write(caller.org, work, vital=True)
