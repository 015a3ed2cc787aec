"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None, typer.Option(help="Where the embedded Neo4j keeps its data. Also KITH_DATA_DIR.", show_default=False)
]
Org = Annotated[str, typer.Option(help="The organization's name.", show_default=False)]
