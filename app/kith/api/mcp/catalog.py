"""Every tool, in the sets that `?tools=` chooses from."""

from collections.abc import Sequence
from functools import cache

import mcp_types as types

from kith.api.mcp.descriptions import shortened
from kith.api.mcp.inputs import Schema, portable
from kith.api.mcp.tools import assistant, coding, conversations, coordination, forgetting, lines, memory, notes, pages
from kith.api.operations import Effect, Operation, relations, schemas
from kith.core.caller import Caller, Permission
from kith.core.errors import Invalid

_MODULES = (memory, coding, pages, coordination, relations, conversations, notes, lines, forgetting, assistant)
SETS: dict[str, Sequence[Operation]] = {
    module.__name__.rpartition(".")[2]: [each for each in vars(module).values() if isinstance(each, Operation)]
    for module in _MODULES
}
"""A set is the operations that its module defines, in that order."""
TOOLS = {tool.name: tool for tools in SETS.values() for tool in tools}
_ON_REQUEST = {tool.name for name in ("assistant", "relations") for tool in SETS[name]}
_NEED_ENTITLEMENT = {tool.name for name in ("conversations", "notes", "lines") for tool in SETS[name]}


def chosen(wanted: str) -> Sequence[str]:
    """The tools that a comma-separated list of sets and tools names. With none, all but `_ON_REQUEST`."""
    names: list[str] = []
    for name in filter(None, (part.strip() for part in wanted.lower().split(","))):
        if name not in SETS and name not in TOOLS:
            raise Invalid(f"`tools` takes tools' names and these sets: {', '.join(SETS)}.", field="tools")
        names += [tool.name for tool in SETS[name]] if name in SETS else [name]
    return list(dict.fromkeys(names or (name for name in TOOLS if name not in _ON_REQUEST)))


def allowed(name: str, caller: Caller) -> bool:
    return caller.may(TOOLS[name].needs) and (caller.organization.notebooks or name not in _NEED_ENTITLEMENT)


@cache
def input_schema(name: str) -> Schema:
    return schemas.of_arguments(TOOLS[name].arguments.documented, nullable=False)


@cache
def listing(name: str) -> types.Tool:
    tool, arguments = TOOLS[name], input_schema(name)
    # A manager's calls may be past undoing, so their arguments are told in full.
    if tool.needs is not Permission.MANAGE and tool not in SETS["assistant"]:
        arguments = shortened(arguments)
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema=portable(arguments),
        output_schema=schemas.of_result(tool.result),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.effect is Effect.READS,
            destructive_hint=tool.effect is Effect.DESTROYS,
            open_world_hint=False,
        ),
    )
