"""Files that are one document each: markdown, plain text, HTML, Word and PDF."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

import yaml
from markdown_it import MarkdownIt

from kith.cli.decoding import decode
from kith.cli.readers import markup
from kith.cli.readers.models import Document, Skipped, check_size
from kith.core.errors import Invalid
from kith.entries.citations import FIRST_PAGE, PAGE_BREAK

PROPERTIES = "properties"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_BLOCKS = MarkdownIt().disable("inline")
_OWN = ("slug", "title", "tags")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_LINE_END = re.compile(r"\r\n?")


def markdown(file: str, data: bytes) -> Iterator[Document]:
    path = PurePosixPath(file)
    said, content = _front_matter(_text(data))
    content = content.lstrip("\n").rstrip()
    properties = {name: value for name, value in said.items() if name not in _OWN and _worded(value)}
    slug, title, tags = (said.get(name) for name in _OWN)
    tags = tags.split(",") if isinstance(tags, str) else tags or []
    if not isinstance(tags, list) or not all(isinstance(each, str) for each in (slug or "", title or "", *tags)):
        raise Invalid("In its front matter, `slug`, `title` and each of `tags` must be text. Quote them.")
    if content or title or properties or any(tags):
        yield Document(
            slug or str(path.with_suffix("")),
            file,
            title or _heading(content) or path.stem,
            content,
            summary="\n".join(f"{name}: {_worded(value)}" for name, value in properties.items()) or None,
            tags=list(dict.fromkeys(filter(None, map(str.strip, tags)))) if "tags" in said else None,
            metadata={PROPERTIES: properties} if properties else {},
        )


def text(file: str, data: bytes) -> Iterator[Document]:
    return _document(file, None, _text(data).strip())


def html(file: str, data: bytes) -> Iterator[Document]:
    title, content = markup.read(data if b"charset" in data[:1024].lower() else _text(data))
    return _document(file, title or _heading(content), content)


def word(file: str, data: bytes) -> Iterator[Document]:
    import mammoth

    if data.startswith(_COMPOUND_FILE):
        raise Invalid("It is encrypted, or in Word 97's format. Save it as .docx, without a password.")
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        check_size(sum(each.file_size for each in parts.infolist() if each.filename.endswith(".xml")))
    converted = mammoth.convert_to_html(
        io.BytesIO(data), style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda _: []
    )
    _, content = markup.read(converted.value)
    return _document(file, _heading(content), content)


def pdf(file: str, data: bytes) -> Iterator[Document | Skipped]:
    import pypdfium2 as pdfium

    try:
        opened = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise Invalid("It is encrypted." if locked else "It is damaged, or is no PDF.") from None
    pages, scanned = [], []
    with opened:
        for number, page in enumerate(opened, 1):
            # PDFium marks where it has joined a word that was hyphenated over two lines.
            pages.append(
                re.sub("[\x02\ufffe\f]", "", _LINE_END.sub("\n", page.get_textpage().get_text_range())).strip()
            )
            if not pages[-1] and next(page.get_objects(), None):
                scanned.append(number)
            page.close()
    if any(pages):
        yield Document(file, file, PurePosixPath(file).stem, f"\n\n{PAGE_BREAK}".join(pages), metadata={FIRST_PAGE: 1})
        if scanned:
            yield Skipped(f"{file}, page {', '.join(map(str, scanned))}", "It holds only pictures.", failed=False)
    elif scanned:
        raise Invalid("It is scanned, and holds no text. Run it through OCR first.")


def _document(file: str, title: str | None, content: str) -> Iterator[Document]:
    if content:
        yield Document(file, file, title or PurePosixPath(file).stem, content)


def _text(data: bytes) -> str:
    if "\0" in (read := decode(data).text):
        raise Invalid("It holds NUL bytes, which text does not.")
    return _LINE_END.sub("\n", read)


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # This loader keeps every value as text, so that a title such as `No` or `2.10` stays as it was typed.
        said = yaml.load(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        cause = getattr(error, "problem", "it cannot be read")
        raise Invalid(f"Its front matter is not YAML: {cause}. Quote any value that has a colon or a brace.") from None
    if not isinstance(said, dict):
        return {}, text
    return {name.lower(): value for name, value in said.items()}, text[match.end() :]


def _worded(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{name}: {_worded(inner)}" for name, inner in value.items()]
    return ", ".join(filter(None, map(_worded, value))) if isinstance(value, list) else str(value)


def _heading(content: str) -> str | None:
    """The first top-level heading, or any heading that the text opens with."""
    blocks = _BLOCKS.parse(content)
    for index, block in enumerate(blocks):
        if block.type == "heading_open" and (index == 0 or block.tag == "h1"):
            return blocks[index + 1].content
    return None
