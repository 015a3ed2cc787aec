"""A folder as files: one `memory.md` of `## key` sections, or a `key.md` for each page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import PureWindowsPath
from typing import NamedTuple

from markdown_it import MarkdownIt

from kith.core.errors import Invalid, KithError, LimitExceeded
from kith.pages.models import MarkdownFile, check_length, page_key

SINGLE_FILE = "memory.md"
SINGLE_FILE_LINES = 3000
"""An export that would be longer is a file for each page."""
SECTIONED_LINES = 200_000
"""How many lines one import can split into sections."""

_BLOCKS = MarkdownIt("zero").enable(["fence", "code", "list", "blockquote", "heading"]).disable("inline")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_HEADING = ("## ", "##\t")
_CLOSING = re.compile(r"\s#+$")
_SUFFIX = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)


class _Part(NamedTuple):
    place: str
    name: str
    content: str


def read(files: Sequence[MarkdownFile], sections: bool | None = None) -> dict[str, str]:
    """The content of each key, as the key is written there. Without `sections`, only a lone `memory.md` is split."""
    if sections is None:
        sections = [PureWindowsPath(file.name).name.lower() for file in files] == [SINGLE_FILE]
    if sections and sum(max(map(file.text.count, "\r\n")) for file in files) > SECTIONED_LINES:
        message = f"At most {SECTIONED_LINES} lines can be split into sections at once. Import them in parts."
        raise LimitExceeded(message, bound="lines", limit=SECTIONED_LINES, field="files")
    found: dict[str, _Part] = {}
    for file in files:
        for part in _sections(file) if sections else [_whole(file)]:
            try:
                key = page_key(part.name)
                check_length(key, part.content)
            except KithError as error:
                error.message, error.field = f"{part.place}: {error.message}", "files"
                raise
            if key in found:
                raise Invalid(f"{found[key].place} and {part.place} are both `{key}`. Rename one.", field="files")
            found[key] = part
    return {_CLOSING.sub("", part.name.strip()): part.content for part in found.values()}


def write(pages: Mapping[str, str]) -> dict[str, str]:
    """The text of each file, by name, from which `read` gives exactly these pages."""
    if sum(content.count("\n") + 4 for content in pages.values()) <= SINGLE_FILE_LINES:
        single = "".join(f"## {key}\n\n{content}\n\n" for key, content in pages.items())
        if pages and _splits_back(single, pages):
            return {SINGLE_FILE: single}
    # A lone memory.md would be read as sections.
    suffix = ".markdown" if list(pages) == ["memory"] else ".md"
    return {f"{key}{suffix}": content for key, content in pages.items()}


def _splits_back(single: str, pages: Mapping[str, str]) -> bool:
    """Other readers of the format split at a heading in a code fence too, so a page may have none even there."""
    if sum(line.startswith(_HEADING) for line in _LINE.findall(single)) != len(pages):
        return False
    try:
        return read([MarkdownFile(name=SINGLE_FILE, text=single)]) == pages
    except KithError:
        return False


def _whole(file: MarkdownFile) -> _Part:
    return _Part(file.name, _SUFFIX.sub("", PureWindowsPath(file.name).name), file.text)


def _sections(file: MarkdownFile) -> Iterator[_Part]:
    text = file.text.removeprefix("\ufeff")
    lines = _LINE.findall(text)
    starts = _headings(file.name, text, lines)
    # What stands above the first section is a page too, named after the file, unless it is only a title.
    above = lines[: starts[0]] if starts else lines
    written = [line for line in above if line.strip()]
    if written[1:] or (written and not written[0].startswith("# ")):
        yield _whole(file)._replace(content=_body(above, written[0]) if starts else text)
    for start, end in pairwise([*starts, len(lines)]):
        yield _Part(f"{file.name} line {start + 1}", lines[start][2:], _body(lines[start + 1 : end], lines[start]))


def _headings(name: str, text: str, lines: Sequence[str]) -> list[int]:
    """The indexes of the lines that start a section, which those in a code fence do not."""
    starts = {index for index, line in enumerate(lines) if line.startswith(_HEADING)}
    for block in _BLOCKS.parse(text) if "```" in text or "~~~" in text else ():
        if block.type == "fence" and block.map and (inside := starts.intersection(range(*block.map))):
            first, end = block.map
            if end - first == 1 + len(_LINE.findall(block.content)):
                message = f"{name} line {first + 1}: this code fence never ends, and hides the sections after it."
                raise Invalid(f"{message} Close it.", field="files")
            starts -= inside
    return sorted(starts)


def _body(lines: Sequence[str], heading: str) -> str:
    """A section without the blank line on either side. Any further ones belong to the page."""
    body = "".join(lines)
    # An export ends its headings with LF, so any other line end is an editor's, and not the page's own.
    if ending := next((end for end in ("\r\n", "\r") if heading.endswith(end)), None):
        body = body.replace(ending, "\n")
    return body.removeprefix("\n").removesuffix("\n").removesuffix("\n")
