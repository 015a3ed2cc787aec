"""The organizations, as their operator looks them up."""

from kith.domain.organizations import Organization
from kith.store.database import Runner
from kith.store.statements import Statement

_ORGANIZATIONS = Statement("operator/organizations", Organization)
_COUNT = Statement("operator/count_organizations", int)


async def organizations(runner: Runner, after: str, limit: int) -> list[Organization]:
    return await _ORGANIZATIONS.all(runner, after=after, limit=limit)


async def organization(runner: Runner, org_id: str | None, name: str | None) -> Organization | None:
    return await _ORGANIZATIONS.first(runner, after="", limit=1, id=org_id, name=name)


async def count_organizations(runner: Runner) -> int:
    return await _COUNT.one(runner)
