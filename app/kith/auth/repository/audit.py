"""The audit log in the graph."""

from collections.abc import Collection

from kith.auth.models import AuditEvent, AuditFilter
from kith.core.caller import Caller
from kith.core.changes import Action, Subject
from kith.core.ids import new_id
from kith.core.inputs import to_json
from kith.core.pagination import Slice, Window
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction

_RECORD = Command("auth/audit/record")
_LIST = Statement("auth/audit/list", AuditEvent)
_ACTIONS = Statement("auth/audit/actions", str)
_COUNT = Statement("auth/audit/count", int)


async def record(transaction: Transaction, caller: Caller, action: str, subject_id: str | None, **counts: int) -> None:
    """`action` is a verb and a noun, such as `delete_note`."""
    by, claimed = (caller.bound_agent, None) if caller.bound_agent else (caller.name, caller.named_agent)
    key_id = caller.key_id or None
    event = AuditEvent(new_id("aud"), action, by, transaction.now, to_json(counts), key_id, subject_id, claimed)
    await _append(transaction, [event])


async def record_automatic(transaction: Transaction, action: str, subject_ids: Collection[str]) -> None:
    """For what Kith decided by itself."""
    if subject_ids:
        events = [AuditEvent(new_id("aud"), action, "kith", transaction.now, "{}", None, each) for each in subject_ids]
        await _append(transaction, events)


async def _append(transaction: Transaction, events: Collection[AuditEvent]) -> None:
    transaction.record(Subject.AUDIT_EVENT, Action.CREATED, (event.id for event in events))
    await _RECORD.run(transaction, org=transaction.org, events=list(map(properties, events)))


async def actions(runner: Runner, org: str) -> list[str]:
    return await _ACTIONS.all(runner, org=org)


async def page(runner: Runner, org: str, wanted: AuditFilter, window: Window) -> Slice[AuditEvent]:
    return window.slice(await _LIST.all(runner, org=org, **dict(wanted), **window.parameters()), AuditEvent.cursor)


async def count(runner: Runner, org: str, wanted: AuditFilter) -> int:
    return await _COUNT.one(runner, org=org, **dict(wanted))
