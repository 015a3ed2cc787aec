"""`kith reembed`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, plain, results

if TYPE_CHECKING:
    from rich.progress import Progress


def reembed(
    model: Annotated[
        str | None,
        typer.Option(help="A sentence-transformers model, by name or folder. Without it, a stopped change carries on."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Change the embedding model, and apply changed languages. Gateways go on answering. If stopped, run it again."""
    from rich.progress import MofNCompleteColumn, Progress

    from kith.cli.admin.local import Local, run
    from kith.ml.embedder import load_embedder
    from kith.search.service.reembedding import Reembedding, generations
    from kith.settings import load_settings

    # Gateways load it by the name in the store, from wherever they were started.
    if model and (folder := Path(model)).is_dir() and not folder.is_absolute():
        model = str(folder.resolve())
    settings = load_settings(data_dir=data_dir)
    configured = settings.embedding_model if "embedding_model" in settings.model_fields_set else None

    async def work(local: Local) -> str:
        name = model or (await generations(local.database)).intended(configured)
        embedder = await asyncio.to_thread(load_embedder, name, settings.device)
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=messages.console) as bars:
            job = Reembedding(local.database, embedder, _Steps(bars))
            changed, restemmed = await job.run(), await job.restem()
        for organization in restemmed:
            messages.print(plain(f"`{organization}` is now searched in its language."))
        advice = "" if name == settings.embedding_model else " Set KITH_EMBEDDING_MODEL to it."
        if changed:
            return f"The store now uses {name}.{advice}"
        return f"The store uses {name}.{advice}" + ("" if model else " To change it, give --model.")

    results.print(run(data_dir, work, existing=True))


class _Steps:
    def __init__(self, bars: "Progress") -> None:
        self._bars = bars

    def begin(self, step: str, passages: int | None = None) -> None:
        self._bars.add_task(step, total=passages)

    def advance(self, passages: int) -> None:
        self._bars.advance(self._bars.task_ids[-1], passages)
