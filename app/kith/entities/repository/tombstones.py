"""Tombstones of erased records, which keep a source from sending them again."""

import hmac
import secrets
from collections.abc import Collection

from kith.db.statements import Command, Statement
from kith.db.writer import Transaction

_SECRET = Statement("entities/tombstones/secret", str)
_STANDING = Statement("entities/tombstones/standing", str)
_ADD = Command("entities/tombstones/add")


async def add(transaction: Transaction, record_keys: Collection[str]) -> None:
    if record_keys:
        org = transaction.org
        secret = await _SECRET.first(transaction, org=org) or secrets.token_hex(32)
        ids = [_id(org, secret, key) for key in record_keys]
        await _ADD.run(transaction, org=org, secret=secret, ids=ids, now=transaction.now)


async def standing(transaction: Transaction, record_keys: Collection[str], afresh: Collection[str]) -> set[str]:
    """Which of these records were erased. The tombstones of those that start `afresh` are lifted."""
    if (secret := await _SECRET.first(transaction, org=transaction.org)) is None:
        return set()
    keys = {_id(transaction.org, secret, key): key for key in record_keys}
    lifted = [each for each, key in keys.items() if key in afresh]
    return {keys[each] for each in await _STANDING.all(transaction, ids=list(keys), lifted=lifted, now=transaction.now)}


def _id(org: str, secret: str, record_key: str) -> str:
    """Without the organization's secret, it cannot be tested against a guessed id."""
    return f"{org}:{hmac.digest(secret.encode(), record_key.encode(), 'sha256').hex()[:32]}"
