"""Agents and their switches."""

from collections.abc import Collection
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.db.backend import Service
from kith.db.database import Runner
from kith.db.idempotency import idempotency_id, repeated
from kith.db.writer import Transaction
from kith.notebooks.models.agents import (
    PLATFORM_AGENTS,
    Agent,
    AgentInput,
    SharingInput,
    SwitchInput,
    check_not_platform,
)
from kith.notebooks.models.readers import notebook_of, require_notebooks
from kith.notebooks.repository import agents


async def memory_enabled(runner: Runner, org: str, name: str) -> bool:
    return (await agents.by_names(runner, org, [name])).get(name, Agent(name)).memory_enabled


class Agents(Service):
    async def get(self, caller: Caller, wanted: AgentInput) -> Agent | None:
        """The caller's own agent and the platform's are there before their first write."""
        caller.require(Permission.READ)
        name = notebook_of(caller, wanted.agent)
        found = await agents.by_names(self._database, caller.org, [name])
        if name in found or name in (*PLATFORM_AGENTS, caller.agent()):
            return _shown(caller, found.get(name, Agent(name)))
        return None

    async def every(self, caller: Caller) -> list[Agent]:
        """The agents whose notebooks the caller reaches, by name."""
        caller.require(Permission.READ)
        own = [caller.bound_agent] if caller.bound_agent else None
        found = {name: Agent(name) for name in own or PLATFORM_AGENTS}
        found |= await agents.by_names(self._database, caller.org, own)
        return [_shown(caller, found[name]) for name in sorted(found)]

    async def switches(self, caller: Caller, names: Collection[str]) -> dict[str, bool]:
        found = await agents.by_names(self._database, caller.org, names)
        return {name: _shown(caller, found.get(name, Agent(name))).memory_enabled for name in names}

    async def switch(self, caller: Caller, wanted: SwitchInput) -> Agent:
        require_notebooks(caller, Permission.MANAGE)
        name = notebook_of(caller, wanted.agent)
        check_not_platform(name)

        async def work(transaction: Transaction) -> Agent:
            if not await repeated(transaction, idempotency_id(caller, "switch", wanted)):
                await agents.switch(transaction, name, memory_enabled=wanted.enabled)
                await audit.record(transaction, caller, "enable_memory" if wanted.enabled else "disable_memory", name)
            return (await agents.by_names(transaction, caller.org, [name]))[name]

        return await self._writer.write(caller.org, work)

    async def sharing(self, caller: Caller, names: Collection[str]) -> dict[str, bool]:
        return {name: each.shared for name, each in (await agents.by_names(self._database, caller.org, names)).items()}

    async def share(self, caller: Caller, wanted: SharingInput) -> Agent:
        require_notebooks(caller, Permission.MANAGE)
        name = notebook_of(caller, wanted.agent)

        async def work(transaction: Transaction) -> Agent:
            if not await repeated(transaction, idempotency_id(caller, "share", wanted)):
                await agents.switch(transaction, name, shared=wanted.shared)
                await audit.record(transaction, caller, "share_notebook" if wanted.shared else "unshare_notebook", name)
            return (await agents.by_names(transaction, caller.org, [name]))[name]

        return await self._writer.write(caller.org, work)


def _shown(caller: Caller, agent: Agent) -> Agent:
    return agent if caller.organization.notebooks else replace(agent, memory_enabled=False)
