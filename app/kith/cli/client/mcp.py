"""`kith mcp`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from kith.cli.options import DEFAULT_URL, ApiKey, Url

_Agent = Annotated[
    str | None, typer.Option(envvar=["KITH_AGENT_NAME", "KANONIV_AGENT_NAME"], help="The agent to act as.")
]
_Project = Annotated[str | None, typer.Option(envvar="KITH_PROJECT", help="The project of calls that name none.")]
_Tools = Annotated[str | None, typer.Option(envvar="KITH_TOOLS", help="List only these sets, such as memory,pages.")]


def mcp(
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
    agent: _Agent = None,
    project: _Project = None,
    tools: _Tools = None,
    config: Annotated[bool, typer.Option("--config", help="Print the JSON with which a client starts this.")] = False,
) -> None:
    """Serve a running Kith's tools to an MCP client, over standard input and output."""
    from kith.cli.client.mcp_forwarder import Forwarder

    if config:
        given = {"URL": url, "API_KEY": api_key or "KEY", "AGENT_NAME": agent, "PROJECT": project, "TOOLS": tools}
        variables = {f"KITH_{name}": value for name, value in given.items() if value}
        # A desktop application does not have the shell's PATH.
        server = {"command": str(Path(sys.argv[0]).absolute()), "args": ["mcp"], "env": variables}
        return print(json.dumps({"mcpServers": {"kith": server}}, indent=2))
    return Forwarder(url, api_key, agent, {"project": project, "tools": tools}, sys.stdout.buffer).serve(
        sys.stdin.buffer
    )
