"""Keys in the graph, where only their digests are kept."""

from dataclasses import dataclass

from kith.auth.models import Key
from kith.core.changes import Action, Subject
from kith.core.organization import Organization
from kith.db.database import Runner
from kith.db.statements import Command, Statement, properties
from kith.db.writer import Transaction


@dataclass(frozen=True, slots=True)
class Credential:
    digest: str
    key: Key
    organization: Organization


_CREATE = Command("auth/keys/create")
_UPDATE = Command("auth/keys/update")
_LIST = Statement("auth/keys/list", Key)
_BY_DIGESTS = Statement("auth/keys/by_digests", Credential)
_ORGANIZATIONS_NAMED = Statement("auth/keys/organizations_named", Organization)


async def create(transaction: Transaction, key: Key, digest: str) -> None:
    transaction.record(Subject.KEY, Action.CREATED, [key.id])
    await _CREATE.run(transaction, org=transaction.org, key=properties(key), digest=digest)


async def update(transaction: Transaction, key: Key) -> None:
    transaction.record(Subject.KEY, Action.UPDATED, [key.id])
    await _UPDATE.run(transaction, org=transaction.org, key=properties(key))


async def every(runner: Runner, org: str) -> list[Key]:
    return await _LIST.all(runner, org=org)


async def by_id(runner: Runner, org: str, key_id: str) -> Key | None:
    return await _LIST.first(runner, org=org, id=key_id)


async def by_digests(runner: Runner, digests: list[str]) -> dict[str, Credential]:
    return {each.digest: each for each in await _BY_DIGESTS.all(runner, digests=digests)}


async def organizations_named(runner: Runner, names: list[str]) -> dict[str, Organization]:
    return {each.name: each for each in await _ORGANIZATIONS_NAMED.all(runner, names=names)}
