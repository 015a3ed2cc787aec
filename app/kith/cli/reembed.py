"""`kith reembed`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, results

if TYPE_CHECKING:
    from rich.progress import Progress

    from kith.settings import Settings

app = typer.Typer()


@app.command()
def reembed(
    model: Annotated[
        str | None, typer.Option(help="A sentence-transformers model, by name or folder. Also KITH_EMBEDDING_MODEL.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Change the store's embedding model. Running gateways go on answering. If it is stopped, run it again."""
    from rich.progress import MofNCompleteColumn, Progress

    from kith.settings import load_settings

    settings = load_settings(data_dir=data_dir, embedding_model=model)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=messages.console) as bars:
        changed = asyncio.run(_reembed(settings, _Steps(bars)))
    name = settings.embedding_model
    results.print(
        f"The store now uses {name}. Set KITH_EMBEDDING_MODEL to it." if changed else f"The store uses {name}."
    )


async def _reembed(settings: "Settings", steps: "_Steps") -> bool:
    from kith.models.embedder import load_embedder
    from kith.services.reembedding import Reembedding
    from kith.storage import borrowed_database

    embedder = load_embedder(settings.embedding_model, settings.device)
    async with borrowed_database(settings) as database:
        return await Reembedding(database, embedder, steps).run()


class _Steps:
    def __init__(self, bars: "Progress") -> None:
        self._bars = bars

    def begin(self, step: str, passages: int | None = None) -> None:
        self._bars.add_task(step, total=passages)

    def advance(self, passages: int) -> None:
        self._bars.advance(self._bars.task_ids[-1], passages)
