"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None, typer.Option(help="Where the embedded Neo4j keeps its data. Also KITH_DATA_DIR.", show_default=False)
]
Org = Annotated[str, typer.Option(help="The organization's name.", show_default=False)]
Url = Annotated[str, typer.Option(envvar="KITH_URL", help="The server's address.")]
ApiKey = Annotated[str | None, typer.Option(envvar="KITH_API_KEY", help="The key to act with.", show_default=False)]
AgentName = Annotated[
    str | None, typer.Option(envvar="KITH_AGENT_NAME", help="The agent to act as.", show_default=False)
]
DEFAULT_URL = "http://127.0.0.1:8700"
