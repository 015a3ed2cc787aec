"""`kith sync`."""

from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.client import markdown
from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, Url
from kith.cli.output import messages, plain
from kith.core.errors import Invalid, SetupError
from kith.runtime.client import Remote

if TYPE_CHECKING:
    from kith.coordination.models import KnowledgeInput


def sync(
    folder: Annotated[Path, typer.Argument(help="A folder of markdown files, with its subfolders.")],
    project: Annotated[str | None, typer.Option(envvar="KITH_PROJECT", help="The project that they belong to.")] = None,
    agent: AgentName = None,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Keep a knowledge entry for each markdown file. Its slug is the file's path in the folder, without `.md`."""
    from kith.cli.client.folder_sync import FolderSync

    FolderSync(Remote(url, api_key, agent), folder, project).run(_read(folder))


def _read(folder: Path) -> "list[KnowledgeInput]":
    from kith.coordination import knowledge_files

    paths: dict[str, Path] = {}
    entries = []
    for path in markdown.files_in(folder, nested=True):
        with markdown.using(path):
            inside = PurePosixPath(path.relative_to(folder).as_posix())
            entry = knowledge_files.read(inside, markdown.decode(path.read_bytes()))
            if entry is None:
                messages.print(plain(f"{path} is empty, and was left out."))
            elif paths.setdefault(entry.slug, path) != path:
                raise Invalid(f"{paths[entry.slug]} has the slug `{entry.slug}` too. Change one of them.")
            else:
                entries.append(entry)
    if not entries:
        raise SetupError(f"{folder} has no markdown to sync.")
    return entries
