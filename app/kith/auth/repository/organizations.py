"""Organizations in the graph."""

from collections.abc import Mapping

from kith.core.changes import Action, Subject
from kith.core.ids import new_id
from kith.core.organization import Organization
from kith.core.time import now
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.db.writer import Transaction

_ENSURE = Statement("auth/organizations/ensure", Organization)
_ALL = Statement("auth/organizations/all", Organization)
_LATEST_WRITTEN = Statement("auth/organizations/latest_written", Organization)
_CLOSE = Statement("auth/organizations/close", str)
_CONFIGURE = Statement("auth/organizations/configure", Organization)


async def ensure(runner: Runner, name: str) -> tuple[Organization, bool]:
    """The organization of this name, and whether it had to be made. It has no lock to take until it exists."""
    fresh_id = new_id("org")
    organization = await _ENSURE.one(runner, name=name, id=fresh_id, now=now())
    return organization, organization.id == fresh_id


async def current(transaction: Transaction) -> Organization:
    return await _ALL.one(transaction, org=transaction.org)


async def every(runner: Runner) -> list[Organization]:
    return await _ALL.all(runner)


async def latest_written(runner: Runner) -> Organization | None:
    return await _LATEST_WRITTEN.first(runner)


async def configure(transaction: Transaction, settings: Mapping[str, object]) -> Organization:
    transaction.record(Subject.ORGANIZATION, Action.UPDATED, [transaction.org])
    changed = await _CONFIGURE.one(transaction, org=transaction.org, settings=settings)
    transaction.language = changed.stemming
    return changed


async def close(transaction: Runner, org: str) -> str | None:
    """End an organization's keys and writes for good, and return its name if it was there. Its other nodes remain."""
    return await _CLOSE.first(transaction, org=org)


_ORGANIZATIONS = Statement("auth/organizations/page", Organization)
_COUNT = Statement("auth/organizations/count", int)


async def organizations(runner: Runner, after: str, limit: int) -> list[Organization]:
    return await _ORGANIZATIONS.all(runner, after=after, limit=limit)


async def organization(runner: Runner, org_id: str | None, name: str | None) -> Organization | None:
    return await _ORGANIZATIONS.first(runner, after="", limit=1, id=org_id, name=name)


async def count_organizations(runner: Runner) -> int:
    return await _COUNT.one(runner)
