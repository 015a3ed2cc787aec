"""Organizations in the graph."""

from collections.abc import Mapping

from kith.domain.changes import Action, Subject
from kith.domain.ids import new_id
from kith.domain.organizations import Organization
from kith.domain.times import now
from kith.store.database import Runner
from kith.store.statements import Statement
from kith.store.writer import Transaction

_ENSURE = Statement("organizations/ensure", Organization)
_ALL = Statement("organizations/all", Organization)
_LATEST_WRITTEN = Statement("organizations/latest_written", Organization)
_CLOSE = Statement("organizations/close", str)
_CONFIGURE = Statement("organizations/configure", Organization)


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
    return await _CONFIGURE.one(transaction, org=transaction.org, settings=settings)


async def close(transaction: Runner, org: str) -> str | None:
    """End an organization's keys and writes for good, and return its name if it was there. Its other nodes remain."""
    return await _CLOSE.first(transaction, org=org)
