"""Who is calling, and what they may do."""

from dataclasses import dataclass
from enum import StrEnum

from kith.core.errors import Forbidden
from kith.core.organization import Organization


class Permission(StrEnum):
    READ = "read"
    WRITE = "write"
    RECORDS = "records"
    MANAGE = "manage"
    ADMIN = "admin"


@dataclass(frozen=True, slots=True)
class Caller:
    organization: Organization
    key_id: str
    name: str
    """The key's own name."""
    permissions: frozenset[Permission]
    audiences: frozenset[str] | None = None
    """None stands for all of them."""
    bound_agent: str | None = None
    named_agent: str | None = None
    """The agent that the request's header names."""
    request_key: str | None = None
    """The request's idempotency key: a write that is sent again with it is not made again."""

    @property
    def org(self) -> str:
        return self.organization.id

    def may(self, permission: Permission) -> bool:
        return permission in self.permissions

    def require(self, permission: Permission) -> None:
        if permission not in self.permissions:
            raise Forbidden(f"This key lacks the `{permission}` permission. Use one that has it.")

    def agent(self, named: str | None = None) -> str | None:
        """The agent that this call acts as, if any: the key's own, else the one named by argument or header."""
        if self.bound_agent is None:
            return named or self.named_agent
        if named not in (None, self.bound_agent):
            raise Forbidden(f"This key is bound to the agent `{self.bound_agent}`, and cannot act as another.")
        return self.bound_agent

    def author(self, named: str | None = None) -> str:
        """The name that this call's writes are recorded under."""
        return self.agent(named) or self.name
