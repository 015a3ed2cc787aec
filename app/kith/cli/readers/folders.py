"""Finds a folder's files, and gives each to its reader."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kith.cli.readers import documents, mail, slack
from kith.cli.readers.models import Document, Skipped, check_size, reason, storable
from kith.core.errors import Invalid
from kith.core.limits import NAME_LENGTH, TEXT_LENGTH
from kith.entries.citations import FIRST_PAGE, PAGE_BREAK
from kith.entries.models import TITLE_LENGTH

MARKDOWN = (".md", ".markdown")
TEXT = (*MARKDOWN, ".txt", ".text", ".rst")
_READERS = (
    dict.fromkeys(TEXT, documents.text)
    | dict.fromkeys(MARKDOWN, documents.markdown)
    | dict.fromkeys((".html", ".htm", ".xhtml"), documents.html)
    | {".docx": documents.word, ".pdf": documents.pdf, ".eml": mail.eml}
)
SUFFIXES = (*_READERS, ".mbox", ".zip")
_CHARACTERS = 10_000_000
_PASSED_OVER = (".", "~$", "__MACOSX")
"""Hidden files, Word's lock files and what macOS adds to an archive."""


class File(NamedTuple):
    name: str
    """Its path within the folder."""
    path: Path


def find(path: Path, excluded: Sequence[str], name: str = "") -> Iterator[File | Skipped]:
    """In order. A Slack export counts as one file, and what is excluded is skipped for no reason."""
    try:
        if is_excluded(name, excluded):
            yield Skipped(name, "", failed=False)
        elif path.is_file() and (path.name.lower().endswith(SUFFIXES) or path.name == "mbox"):
            yield File(name, path)
        elif not path.is_dir():
            yield Skipped(name, "It is not of a kind that Kith reads.", failed=False)
        elif name and path.is_symlink():
            yield Skipped(name, "It is a linked folder.", failed=False)
        elif slack.is_export(path):
            yield File(name, path)
        else:
            for child in sorted(each.name for each in path.iterdir()):
                if not child.startswith(_PASSED_OVER) and child != "node_modules":
                    yield from find(path / child, excluded, f"{name}/{spelt(child)}".lstrip("/"))
    except OSError as error:
        yield Skipped(name, reason(error))


def is_excluded(name: str, globs: Sequence[str]) -> bool:
    """Whether a glob fits the name or path of this file, or of a folder that it lies in."""
    path = PurePosixPath(name)
    names = [spelling for each in (path, *path.parents) if each.name for spelling in (str(each), each.name)]
    return any(fnmatch(each, spelt(glob).removeprefix("./").rstrip("/")) for glob in globs for each in names)


def spelt(name: str) -> str:
    """macOS spells accents in file names its own way, which must not make a second entry."""
    return unicodedata.normalize("NFC", storable(name))


def read(file: File, private: bool) -> Iterator[Document | Skipped]:
    (name, path), suffix, empty = file, f".{file.path.name.lower().rpartition('.')[2]}", True
    found: Iterator[Document | Skipped]
    if path.is_dir():
        found = slack.export(name, path, private)
    elif suffix == ".zip":
        found = slack.archive(name, path, private)
    elif suffix == ".mbox":
        found = mail.mbox(name, path)
    else:
        check_size(size := path.stat().st_size)
        found = _READERS[suffix](name, path.read_bytes()) if size else iter(())
    for each in found:
        empty = False
        yield from _parts(each) if isinstance(each, Document) else [each]
    if empty:
        yield Skipped(name, "It is empty.", failed=False)


def _parts(whole: Document) -> Iterator[Document]:
    """What is too long for one entry goes on in the next, from the start of a page or a paragraph."""
    text, start, number = storable(whole.content), 0, 1
    if len(text) > _CHARACTERS:
        raise Invalid(f"It has more than {_CHARACTERS:,} characters.")
    if not whole.slug.strip() or len(whole.slug) > NAME_LENGTH:
        raise Invalid(f"Its slug must have 1 to {NAME_LENGTH} characters.")
    whole = replace(whole, title=storable(whole.title)[:TITLE_LENGTH])
    while number == 1 or start < len(text):
        end = start + TEXT_LENGTH
        if end < len(text):
            cuts = (text.rfind(mark, end - TEXT_LENGTH // 2, end) for mark in (PAGE_BREAK, "\n#", "\n\n", " "))
            end = next((cut for cut in cuts if cut > 0), end)
        pages = {FIRST_PAGE: 1 + text.count(PAGE_BREAK, 0, start)} if FIRST_PAGE in whole.metadata else {}
        slug = f"{whole.slug}#{number}" if start else whole.slug
        yield replace(whole, slug=slug, content=text[start:end], metadata=whole.metadata | pages)
        start, number = end, number + 1
