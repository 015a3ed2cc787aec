"""`kith mcp`."""

import sys
from typing import Annotated

import typer

from kith.cli.options import DEFAULT_URL, ApiKey, Url

_Agent = Annotated[
    str | None, typer.Option(envvar=["KITH_AGENT_NAME", "KANONIV_AGENT_NAME"], help="The agent to act as.")
]
_Project = Annotated[str | None, typer.Option(envvar="KITH_PROJECT", help="The project of calls that name none.")]
_Tools = Annotated[str | None, typer.Option(envvar="KITH_TOOLS", help="List only these sets, such as memory,pages.")]


def mcp(
    url: Url = DEFAULT_URL, api_key: ApiKey = None, agent: _Agent = None, project: _Project = None, tools: _Tools = None
) -> None:
    """Serve a running Kith's tools to an MCP client, over standard input and output."""
    from kith.cli.client.mcp_forwarder import Forwarder

    Forwarder(url, api_key, agent, {"project": project, "tools": tools}, sys.stdout.buffer).serve(sys.stdin.buffer)
