"""A page's markdown as tokens, from which a client builds its own elements. None of them holds HTML."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.token import Token

PARSED = 100_000
"""Parsing is slow, so whatever follows this many characters is one block of plain text."""

_DEEPEST = 40
_SAFE = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_KEPT = ("type", "tag", "nesting", "content", "href", "src", "start")


class _Parser(MarkdownIt):
    def __init__(self, *without: str) -> None:
        super().__init__("gfm-like", {"html": False, "maxNesting": _DEEPEST})
        # Each use of a reference would repeat its address, so a short page could make a huge answer.
        self.disable(["reference", *without])
        self.linkify = LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False})

    def validateLink(self, url: str) -> bool:
        return bool(_SAFE.match(url))


_PARSER, _WITHOUT_TABLES = _Parser(), _Parser("table")


def tokens(content: str) -> list[dict[str, object]]:
    end = len(content) if len(content) <= PARSED else content.rfind("\n", 0, PARSED) + 1
    lines = re.split(r"\r\n?|\n", content[:end])
    parsed = (_PARSER if _cells(lines) <= 2 * end else _WITHOUT_TABLES).parse(content[:end])
    # The parser drops what is nested too deep, and often all that follows.
    if any(token.level + token.nesting >= _DEEPEST for token in parsed):
        parsed, end = [], 0
    rest = [Token("code_block", "code", 0, content=content[end:])] if content[end:] else []
    return list(_flat([*parsed, *rest]))


def _cells(lines: list[str]) -> int:
    """The most that tables could have. Short rows are filled up, so there can be far more cells than characters."""
    blocks = ([line.count("|") for line in block] for _, block in groupby(lines, bool))
    return sum(max(bars) * len(bars) for bars in blocks)


def _flat(parsed: Iterable[Token]) -> Iterator[dict[str, object]]:
    for token in parsed:
        if token.type == "inline":
            yield from _flat(token.children or ())
        else:
            yield {name: value for name in _KEPT if (value := getattr(token, name, token.attrs.get(name)))}
