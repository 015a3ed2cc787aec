"""A call to the services that takes and returns plain JSON. A REST route or an MCP tool is one of these."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, get_type_hints

from pydantic import BaseModel, Field

from kith.api.operations.arguments import ArgumentAliases, Arguments
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.errors import KithError
from kith.core.inputs import Input
from kith.core.pagination import Window
from kith.monitoring.requests import doing

Run = Callable[..., Awaitable[BaseModel]]


class Effect(Enum):
    READS = auto()
    ADDS = auto()
    """It writes, and whatever it changes can still be read or put back."""
    DESTROYS = auto()


class ById(Input):
    id: str = Field(description="Its id.")


class Paging(Input):
    limit: int = Field(20, description="How many to return: at most 100, unless the server allows more.")
    after: str | None = Field(None, description="The `end_cursor` of the page before.")

    def window(self, services: Services) -> Window:
        services.limits.check_page(self.limit, "limit")
        return Window.of(self.limit, self.after, services.limits)


@dataclass(frozen=True)
class Operation:
    name: str
    description: str
    needs: Permission
    """For lists and documents. The service does the checking."""
    effect: Effect
    arguments: Arguments
    result: type[BaseModel]
    run: Run

    async def __call__(
        self, services: Services, caller: Caller, sent: Mapping[str, Any], project: str | None = None
    ) -> BaseModel:
        doing(self.name)
        try:
            return await self.run(services, caller, *self.arguments.read(sent, project))
        except KithError as refusal:
            self.arguments.respell(refusal)
            raise

    def spelled(self, aliases: ArgumentAliases) -> "Operation":
        return replace(self, arguments=Arguments(self.arguments.models, aliases))


def operation(
    needs: Permission, description: str, aliases: ArgumentAliases | None = None, *, destroys: bool = False
) -> Callable[[Run], Operation]:
    """Declare `async def name(services, caller, *inputs) -> Result`, whose annotations are its models."""

    def declare(run: Run) -> Operation:
        _, _, *models, result = get_type_hints(run).values()
        effect = Effect.READS if needs is Permission.READ else Effect.DESTROYS if destroys else Effect.ADDS
        arguments = Arguments(models, aliases or ArgumentAliases())
        return Operation(run.__name__, description, needs, effect, arguments, result, run)

    return declare
