"""`Memory`: a folder of pages as four tools for a model."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Unpack

from kith_client._internal.operations import Operation, mutation, query
from kith_client.client import Kith, Settings
from kith_client.errors import Forbidden, Invalid, LimitExceeded
from kith_client.pages import DEFAULT_FOLDER

_WRITE = mutation("writeMemory(folder: String!, key: String!, content: String!)", str)
_READ = query("readMemory(folder: String!, key: String!)", str)
_LIST = query("listMemories(folder: String!)", str)
_GREP = query("grepMemory(folder: String!, pattern: String!)", str)
_HAS_PAGES = query("pages(folder: String!, first: Int!).pageInfo.hasNextPage", bool)
_IMPORT = mutation(
    "importPages(folder: String!, files: [MarkdownFile!]!, sections: Boolean, onlyIfEmpty: Boolean!).redactions", int
)

_PROGRESS_FOLDER = "kith-imports"
"""Has a page for each import that took several commits, so that another process can tell if it was cut short."""
_UNFINISHED, _FINISHED = "Unfinished", "Finished"

_LOG = logging.getLogger("kith_client")
_BATCH_FILES = 500
_BATCH_BYTES = 4 * 1024 * 1024


class Memory:
    """Lasting notes under keys, which every agent that names the same folder shares.

    `memory_file` or `memory_dir` names the folder. No local file is written. If that path, or else `./memory.md`,
    holds markdown and the folder is empty, the first use imports it. A file that outgrew itself into a directory of
    the same name is read from there. `split_threshold` is ConnectOnion's, and has no effect.
    """

    def __init__(
        self,
        memory_file: str | PathLike[str] | None = None,
        memory_dir: str | PathLike[str] | None = None,
        split_threshold: int | None = None,
        *,
        agent_name: str | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        if memory_file and memory_dir:
            raise Invalid("Give `memory_file` or `memory_dir`, and not both.", field="memory_dir")
        named = memory_file or memory_dir
        self._folder = Path(named).as_posix() if named else DEFAULT_FOLDER
        self._path = Path(named or "memory.md").expanduser().absolute()
        outgrown = self._path.with_name(self._path.name.removesuffix(".md")) if self._path.name != ".md" else self._path
        if not memory_dir and outgrown.is_dir() and _markdown_files(outgrown):
            self._path = outgrown
        client = Kith(agent_name, **settings)
        self._runner, self._pages = client._runner, client.pages
        self._importing = threading.Lock()
        self._imported = False

    def write_memory(self, key: str, content: str) -> str:
        """Save something to remember under a key, replacing what that key held.

        Args:
            key: A short name of letters, digits, - and _, such as alice-notes.
            content: What to remember, in markdown.
        """
        return self._use(_WRITE, key=key, content=content)

    def read_memory(self, key: str) -> str:
        """Read what is saved under a key.

        Args:
            key: A key that list_memories shows.
        """
        return self._use(_READ, key=key)

    def list_memories(self) -> str:
        """List the keys of everything that is saved, with their sizes."""
        return self._use(_LIST)

    def search_memory(self, pattern: str) -> str:
        """Find the saved lines that match a regular expression. Case matters unless it starts with (?i).

        Args:
            pattern: A word or a regular expression, without lookarounds or backreferences.
        """
        try:
            return self._use(_GREP, pattern=pattern)
        except LimitExceeded as refused:
            if refused.field != "pattern":
                raise
            return f"Invalid pattern: it can be at most {refused.limit} characters long."

    def _use(self, operation: Operation[str], **arguments: str) -> str:
        with self._importing:
            if not self._imported:
                with suppress(Forbidden):  # A key that only reads leaves the import to one that writes.
                    self._import()
                self._imported = True
        return self._runner.run(operation(folder=self._folder, **arguments))

    def _import(self) -> None:
        """If this fails or the process dies, the next use goes on where it stopped."""
        if not (files := _markdown_files(self._path)):
            return
        progress = sha256(self._folder.encode()).hexdigest()
        if self._runner.run(_HAS_PAGES(folder=self._folder, first=0)):
            state = self._pages.read(progress, folder=_PROGRESS_FOLDER) if self._path.is_dir() else None
            if state is None or state.content != _UNFINISHED:
                return
            self._pages.write(progress, _UNFINISHED, folder=_PROGRESS_FOLDER)  # A key that only reads stops here.
            # A page that is there may have been rewritten since, and its file would undo that.
            batches = list(_batches([file for file in files if not self._pages.read(file.stem, folder=self._folder)]))
        elif len(batches := list(_batches(files))) > 1:
            self._pages.write(progress, _UNFINISHED, folder=_PROGRESS_FOLDER)
        else:
            # In a directory, the server splits only a lone memory.md into sections.
            sections = None if self._path.is_dir() else True
            try:
                self._send(batches[0], sections=sections, only_if_empty=True)
            except Invalid as refused:
                if not sections:
                    raise
                _LOG.warning("%s is read as ConnectOnion reads it. %s", self._path, refused)
                self._send(_plain_sections(batches[0][0]["text"]), sections=False, only_if_empty=True)
            return
        for batch in filter(None, batches):
            self._send(batch, sections=False, only_if_empty=False)
        self._pages.write(progress, _FINISHED, folder=_PROGRESS_FOLDER)

    def _send(self, files: list[dict[str, str]], **how: bool | None) -> None:
        if count := self._runner.run(_IMPORT(folder=self._folder, files=files, **how)):
            _LOG.warning("Sensitive numbers replaced in %s: %d.", self._path, count)


def _markdown_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.is_file() else []
    named = (each for each in path.iterdir() if each.suffix.lower() in (".md", ".markdown"))
    return sorted(each for each in named if each.is_file() and not each.name.startswith("."))


def _plain_sections(text: str) -> list[dict[str, str]]:
    """Every `## ` line starts a section, even in a code fence, and the last one of a key counts."""
    _, *parts = re.split(r"^## (.*)", re.sub(r"\r\n?", "\n", text), flags=re.MULTILINE)
    keys = (re.sub(r"[^\w-]", "", heading).lower() for heading in parts[::2])
    sections = dict(zip(keys, parts[1::2], strict=True))
    return [{"name": f"{key}.md", "text": content.strip()} for key, content in sections.items() if key]


def _batches(files: list[Path]) -> Iterator[list[dict[str, str]]]:
    batch: list[dict[str, str]] = []
    size = 0
    for file in files:
        held = file.read_bytes()
        if batch and (len(batch) == _BATCH_FILES or size + len(held) > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        try:
            batch.append({"name": file.name, "text": held.decode("utf-8-sig")})
        except UnicodeDecodeError:
            raise Invalid(f"{file} is not UTF-8. Save it so, or run `kith pages import` on it.") from None
        size += len(held)
    yield batch
