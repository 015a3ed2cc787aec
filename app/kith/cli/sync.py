"""`kith sync`."""

from pathlib import Path, PurePosixPath
from typing import Annotated

import typer

from kith.cli import markdown
from kith.cli.output import messages, plain
from kith.cli.remote import DEFAULT_URL, ApiKey, Remote, Url
from kith.domain.errors import Invalid, SetupError

app = typer.Typer()

_SYNC = """mutation ($entries: [KnowledgeInput!]!, $project: String, $author: String) {
  syncKnowledge(entries: $entries, project: $project, author: $author) { created updated unchanged }
}"""


@app.command()
def sync(
    folder: Annotated[Path, typer.Argument(help="A folder of markdown files, with its subfolders.")],
    project: Annotated[str | None, typer.Option(envvar="KITH_PROJECT", help="The project that they belong to.")] = None,
    agent: Annotated[str | None, typer.Option(envvar="KITH_AGENT_NAME", help="The agent that writes them.")] = None,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Keep a knowledge entry for each markdown file. Its slug is the file's path in the folder, without `.md`."""
    from kith.domain import knowledge_files

    remote = Remote(url, api_key)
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
                entries.append(entry.model_dump(exclude_unset=True))
    if not entries:
        raise SetupError(f"{folder} has no markdown to sync.")
    markdown.send(entries, lambda batch: remote(_SYNC, entries=batch, project=project, author=agent))
