"""Reading the audit log."""

from kith.domain.audit import AuditEvent, AuditFilter
from kith.domain.callers import Caller, Permission
from kith.domain.paging import Slice, Window
from kith.services.core import Core
from kith.store import audit


class Audit:
    def __init__(self, core: Core) -> None:
        self._database = core.database

    async def page(self, caller: Caller, wanted: AuditFilter, window: Window) -> Slice[AuditEvent]:
        caller.require(Permission.MANAGE)
        return await audit.page(self._database, caller.org, wanted, window)

    async def count(self, caller: Caller, wanted: AuditFilter) -> int:
        caller.require(Permission.MANAGE)
        return await audit.count(self._database, caller.org, wanted)
