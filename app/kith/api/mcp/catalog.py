"""Every tool, in the sets that `?tools=` chooses from."""

from collections.abc import Sequence
from functools import cache

import mcp_types as types

from kith.api.mcp.tools import coding, conversations, coordination, forgetting, lines, notes, pages
from kith.api.operations import Effect, Operation, entries, schemas
from kith.core.caller import Caller
from kith.core.errors import Invalid

SETS: dict[str, Sequence[Operation]] = {
    "memory": (
        entries.memorize,
        entries.recall,
        entries.search_memory,
        entries.resolve_with_memory,
        entries.sync_knowledge,
        entries.set_entry_status,
    ),
    "coding": coding.TOOLS,
    "pages": pages.TOOLS,
    "coordination": coordination.TOOLS,
    "conversations": conversations.TOOLS,
    "notes": notes.TOOLS,
    "lines": lines.TOOLS,
    "forgetting": forgetting.TOOLS,
}
TOOLS = {tool.name: tool for tools in SETS.values() for tool in tools}
_NEED_ENTITLEMENT = {tool.name for name in ("conversations", "notes", "lines") for tool in SETS[name]}


def chosen(wanted: str) -> Sequence[str]:
    """The tools that a comma-separated list of sets and tools names. With none, all of them."""
    names: list[str] = []
    for name in filter(None, (part.strip() for part in wanted.lower().split(","))):
        if name not in SETS and name not in TOOLS:
            raise Invalid(f"`tools` takes tools' names and these sets: {', '.join(SETS)}.", field="tools")
        names += [tool.name for tool in SETS[name]] if name in SETS else [name]
    return list(dict.fromkeys(names or TOOLS))


def allowed(name: str, caller: Caller) -> bool:
    return caller.may(TOOLS[name].needs) and (caller.organization.notebooks or name not in _NEED_ENTITLEMENT)


@cache
def listing(name: str) -> types.Tool:
    tool = TOOLS[name]
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema=schemas.of_arguments(tool.arguments.documented, nullable=tool is forgetting.set_retention),
        output_schema=schemas.of_result(tool.result),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.effect is Effect.READS,
            destructive_hint=tool.effect is Effect.DESTROYS,
            open_world_hint=False,
        ),
    )
