"""HTML as plain text, with markdown's headings."""

import re

from selectolax.lexbor import LexborHTMLParser

_UNSEEN = "head, script, style, template, noscript, iframe, svg, nav, select, [hidden]"
_BLOCKS = "p, pre, ul, ol, dl, table, blockquote, section, article, header, footer, aside, figure, h1,h2,h3,h4,h5,h6"
# Unicode's noncharacters stand for the breaks and spaces that must outlast the collapsing of white space.
_PARAGRAPH, _LINE, _SPACE, _CELL = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_GAP = re.compile(rf"[\s{_PARAGRAPH}{_LINE}{_CELL}]+")


def read(html: str | bytes) -> tuple[str | None, str]:
    """The title and the text. Bytes are read in the encoding that they declare."""
    page = LexborHTMLParser(html, encoding=True)
    title = " ".join(named.text().split()) if (named := page.css_first("head > title")) else None
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    for node in page.css("br"):
        node.replace_with(_LINE)
    for node in page.css("td > p:only-child, th > p:only-child, li > p:first-child"):
        node.unwrap()
    for node in reversed(page.css("h1, h2, h3, h4, h5, h6")):
        if words := _GAP.sub(" ", node.text()).strip():
            node.replace_with(f"{_PARAGRAPH}{'#' * int(str(node.tag)[1])} {words}{_PARAGRAPH}")
    for node in reversed(page.css("pre")):
        code = node.text().strip("\n").replace("\n", _LINE).replace(" ", _SPACE)
        node.replace_with(f"{_PARAGRAPH}```{_LINE}{code}{_LINE}```{_PARAGRAPH}")
    for selector, before, after in (
        (_BLOCKS, _PARAGRAPH, _PARAGRAPH),
        ("div, tr, dt, dd, caption, figcaption, summary, address, hr", _LINE, _LINE),
        ("li", f"{_LINE}- ", _LINE),
        ("td, th", _CELL, _CELL),
    ):
        for node in page.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    return title, _GAP.sub(_gap, page.text()).replace(_SPACE, " ").strip()


def _gap(run: re.Match[str]) -> str:
    return "\n\n" if _PARAGRAPH in run[0] else "\n" if _LINE in run[0] else " " + "| " * (run[0].count(_CELL) // 2)
