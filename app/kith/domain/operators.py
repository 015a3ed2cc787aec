"""Whoever hosts Kith for others. An operator is no `Caller`, so no service that reads memories will take one."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, SecretStr

_SHORTEST = 32


@dataclass(frozen=True, slots=True)
class Operator:
    """Proof that a request came with the operator key."""

    request_key: str | None = None
    """The request's idempotency key."""


def operator_secrets(setting: SecretStr) -> list[str]:
    """There are two while one replaces the other."""
    return setting.get_secret_value().replace(",", " ").split()


def _strong(setting: SecretStr) -> SecretStr:
    if any(len(secret) < _SHORTEST or not secret.isascii() for secret in operator_secrets(setting)):
        raise ValueError(f"must be at least {_SHORTEST} random ASCII characters, as from `openssl rand -hex 32`")
    return setting


OperatorKey = Annotated[SecretStr, AfterValidator(_strong)]
