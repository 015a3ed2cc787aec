"""Reads a markdown file as knowledge."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Any

import yaml
from markdown_it import MarkdownIt

from kith.coordination.models import KnowledgeInput
from kith.core.errors import Invalid
from kith.core.inputs import parse
from kith.entries.models import TITLE_LENGTH

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_BLOCKS = MarkdownIt().disable("inline")


def read(path: PurePosixPath, text: str) -> KnowledgeInput | None:
    """What a file says, given its path within the folder. An empty one says nothing."""
    said, content = _front_matter(re.sub(r"\r\n?", "\n", text))
    content = content.lstrip("\n").rstrip()
    if not content and not said.get("title"):
        return None
    # macOS spells accents in file names its own way, which must not make a second entry.
    slug = unicodedata.normalize("NFC", str(path.with_suffix("")))
    found = {"slug": said.get("slug") or slug, "title": said.get("title") or _heading(content) or path.stem}
    tags = said.get("tags") or []
    if isinstance(tags, str):
        tags = [tag for tag in tags.split(",") if tag.strip()]
    return parse(KnowledgeInput, found | {"content": content} | ({"tags": tags} if "tags" in said else {}))


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # This loader keeps every value as text, so that a title such as `No` or `2.10` stays as it was typed.
        said = yaml.load(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        cause = getattr(error, "problem", "it cannot be read")
        raise Invalid(f"Its front matter is not YAML: {cause}. Quote any value that has a colon.") from None
    if not isinstance(said, dict):
        return {}, text
    return {name.lower(): value for name, value in said.items()}, text[match.end() :]


def _heading(content: str) -> str | None:
    """The first top-level heading, or any heading that the text opens with."""
    blocks = _BLOCKS.parse(content)
    for index, block in enumerate(blocks):
        if block.type == "heading_open" and (index == 0 or block.tag == "h1"):
            return blocks[index + 1].content[:TITLE_LENGTH]
    return None
