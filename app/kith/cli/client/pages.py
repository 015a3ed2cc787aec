"""`kith pages`."""

from pathlib import Path
from typing import Annotated

import typer

from kith.cli.client import markdown
from kith.cli.options import DEFAULT_URL, ApiKey, Url
from kith.cli.output import messages, plain, results
from kith.core.errors import Invalid, SetupError
from kith.runtime.client import Remote

app = typer.Typer(help="Move a folder of pages to and from markdown files.", no_args_is_help=True)

Folder = Annotated[str, typer.Option(help="The folder of pages in Kith.")]

_IMPORT = """mutation ($folder: String!, $files: [MarkdownFile!]!) {
  importPages(folder: $folder, files: $files, sections: false) { created updated unchanged redactions }
}"""
_PAGES = """query ($folder: String!, $after: String) {
  pages(folder: $folder, after: $after) { nodes { key content } pageInfo { hasNextPage endCursor } }
}"""


@app.command("import")
def import_(
    path: Annotated[Path, typer.Argument(help="A file of `## key` sections, or a directory of `key.md` files.")],
    folder: Folder = "default",
    whole: Annotated[bool, typer.Option("--whole", help="Take each file as one page, whatever its headings.")] = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Write the pages that markdown files hold, replacing those with the same keys."""
    from kith.cli.readers.folders import SUFFIXES, TEXT
    from kith.core.inputs import parse
    from kith.pages import files as page_files
    from kith.pages.models import MarkdownFile

    remote, files = Remote(url, api_key), []
    found, others = markdown.files_in(path) if path.is_dir() else ([path], [])
    for file in others:
        messages.print(plain(f"Skipped {file}: It is not markdown."))
    for file in found:
        with markdown.using(file):
            if file.suffix.lower() in {*SUFFIXES} - {*TEXT} or "\0" in (text := markdown.decode(file.read_bytes())):
                raise Invalid("It is not markdown. `kith sync` reads documents and mail.")
            files.append(parse(MarkdownFile, {"name": file.name, "text": text}))
    # Everything is read here first, so that a fault in the last file stops the import before its first batch.
    pages = page_files.read(files, False if whole else None if path.is_dir() else True)
    if not pages:
        raise SetupError(f"{path} has no markdown to import.")
    named = [{"name": f"{key}.md", "text": content} for key, content in pages.items()]
    markdown.send(named, lambda batch: remote(_IMPORT, folder=folder, files=batch))


@app.command()
def export(
    directory: Annotated[Path, typer.Argument(help="Where to write. It must hold no markdown yet.")],
    folder: Folder = "default",
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Write a folder's pages into a directory, as one `memory.md` or, if they do not suit that, as `key.md` files."""
    from kith.pages import files as page_files

    if directory.is_dir() and (present := markdown.files_in(directory)[0]):
        raise SetupError(f"{present[0]} is in the way. Export to a directory that holds no markdown.")
    pages = {page["key"]: page["content"] for page in Remote(url, api_key).nodes(_PAGES, folder=folder)}
    if not pages:
        raise SetupError(f"The folder `{folder}` has no pages.")
    files = page_files.write(pages)
    with markdown.using(directory):
        directory.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if Path(name).name != name:
                raise Invalid(f"The server sent `{name}`, which is not a file's name.")
            with (directory / name).open("xb") as file:
                file.write(markdown.encode(text))
    written = directory / next(iter(files)) if len(files) == 1 else directory
    results.print(f"{len(pages)} exported to {written}")
