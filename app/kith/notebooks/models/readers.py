"""Who may read what in a notebook. Statements apply it through cypher/notebooks/_readable.cypher."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field

from kith.core.caller import Caller, Permission
from kith.core.errors import Forbidden, Invalid
from kith.core.inputs import Id, Input, Name
from kith.core.text.contacts import contact_key
from kith.core.time import now

EVERYONE = ""
"""The audience of the whole organization. No caller can name it, and every key holds it."""
CONTACT_KEY = "A phone number or email address as people type it, or another handle."


class NotebookFilter(Input):
    """Without an agent it covers every notebook that the key reaches."""

    agent: Name | None = Field(
        default=None, description="Only this agent's. The default is every agent's that the key reaches."
    )
    contact_key: Id | None = Field(default=None, description=f"Only this person's. {CONTACT_KEY}")
    contact_keys: Annotated[tuple[Id, ...], Field(max_length=500)] | None = Field(
        default=None, description="More keys, any of which will do."
    )
    session_key: Id | None = Field(default=None, description="Only this session's.")


F = TypeVar("F", bound=NotebookFilter)


@dataclass(frozen=True, slots=True)
class Reader:
    org: str
    audiences: tuple[str, ...] | None = None
    """None stands for all of them."""
    reach: str | None = None
    """The only agent whose notebook it reaches, if it is bound to one."""
    expired_too: bool = False
    """Whether it also finds notes that have expired and are about to be deleted."""

    def parameters(self) -> dict[str, object]:
        return {
            "org": self.org,
            "audiences": self.audiences,
            "reach": self.reach,
            "alive_at": None if self.expired_too else now(),
        }


def reach_of(caller: Caller) -> Reader:
    """What a caller may act on."""
    return Reader(caller.org, None if caller.audiences is None else (EVERYONE, *caller.audiences), caller.bound_agent)


def sight_of(caller: Caller) -> Reader:
    """What a caller may be shown, which is nothing without `read` or the organization's entitlement."""
    sees = caller.may(Permission.READ) and caller.organization.notebooks
    return reach_of(caller) if sees else Reader(caller.org, audiences=())


def require_notebooks(caller: Caller, permission: Permission) -> None:
    caller.require(permission)
    if not caller.organization.notebooks:
        raise Forbidden("This organization is not entitled to notebooks. Its operator can turn them on.")


def notebook_of(caller: Caller, named: str | None) -> str:
    """The one agent whose notebook a call is about."""
    if agent := caller.agent(named):
        return agent
    raise Invalid("Name the agent, by argument or in the X-Kith-Agent header, or use a key bound to it.", field="agent")


def held_audience(caller: Caller, audience: str | None) -> str:
    if audience is not None and caller.audiences is not None and audience not in caller.audiences:
        raise Forbidden(f"This key does not hold the audience `{audience}`.", field="audience")
    return audience or EVERYONE


def stored_filter(caller: Caller, wanted: F) -> F:
    """A filter with its contact keys as they are stored. A bound key cannot name another agent in it."""
    caller.agent(wanted.agent)

    def stored(key: str) -> str:
        # No key is stored with spaces around it, so a withheld number matches nothing.
        return contact_key(key, caller.organization.region) or " "

    one, more = wanted.contact_key, wanted.contact_keys
    return wanted.model_copy(
        update={"contact_key": one and stored(one), "contact_keys": more and tuple(map(stored, more))}
    )
