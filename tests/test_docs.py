"""The docs' snippets are real."""

import ast
import re
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import typer
from graphql import parse, validate
from markdown_it import MarkdownIt

from kith.api.graphql.schema import schema
from kith.cli.main import app
from tests.sdk.programs import SCRIPTED_MODEL, noticing, output_of

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", ROOT / "sdk/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(doc, language):
    fences = (token for token in MarkdownIt().parse(doc.read_text()) if token.type == "fence")
    return [(token.map[0] + 1, token.content) for token in fences if token.info.strip() == language]


def test_every_graphql_block_fits_the_schema():
    found = [(f"{doc.name}:{line}", block) for doc in DOCS for line, block in blocks(doc, "graphql")]
    problems = {place: [error.message for error in validate(schema._schema, parse(block))] for place, block in found}
    assert found
    assert {place: messages for place, messages in problems.items() if messages} == {}


def uses_the_sdk(doc):
    return any("import kith_client" in block for _, block in blocks(doc, "python"))


@pytest.mark.parametrize("doc", list(filter(uses_the_sdk, DOCS)), ids=lambda doc: str(doc.relative_to(ROOT)))
async def test_a_docs_python_runs_in_order_and_prints_what_its_comments_say(doc, gateway, settings, kith, tmp_path):
    source = "\n".join(block for _, block in blocks(doc, "python"))
    lines = source.splitlines()
    prints = [node for node in ast.walk(ast.parse(source)) if ast.unparse(node).startswith("print(")]
    promised = {lines[node.end_lineno - 1].partition("  # ")[2] for node in prints if isinstance(node, ast.Call)}
    model = f"{SCRIPTED_MODEL}\nllm = Scripted(('list_memories', {{}}))\n" if "llm=llm" in source else ""
    (tmp_path / "snippets.py").write_text(model + source)

    async with noticing(settings, kith) if "wait=True" in source else nullcontext():
        printed = await output_of(tmp_path / "snippets.py", gateway, kith, tmp_path)

    assert promised - {""} <= set(printed.splitlines())
    shown = "".join(block for _, block in blocks(doc, "text"))
    assert undated_lines(shown) <= undated_lines(printed)


def undated_lines(text):
    """A briefing's lines, without its headings' dates and its citations' numbers, which depend on the day."""
    return set(re.sub(r"^([\d-]{10}$|\[\d+\] )", "", text, flags=re.MULTILINE).splitlines()) - {""}


def inlines(doc, kind):
    return [
        each
        for token in MarkdownIt().enable("table").parse(doc.read_text())
        for each in token.children or ()
        if each.type == kind
    ]


def anchors(doc):
    headings = (
        text.content for mark, text in pairwise(MarkdownIt().parse(doc.read_text())) if mark.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for doc in [*DOCS, ROOT / "CHANGELOG.md"]:
        for link in inlines(doc, "link_open"):
            address = urlsplit(link.attrs["href"])
            target = doc.parent / address.path if address.path else doc
            if not address.scheme and not (
                target.exists() and (not address.fragment or address.fragment in anchors(target))
            ):
                broken.append(f"{doc.name}: {address.geturl()}")
    assert broken == []


def test_every_source_file_that_is_named_exists():
    source = re.compile(r"(app|cypher|tests|harness|scripts|benchmarks)/[\w./-]*|[\w-]+/[\w/-]+\.(py|cypher|js)")
    roots = [ROOT, ROOT / "app/kith", ROOT / "app/kith/api/dashboard/static"]
    named = {code.content for doc in DOCS for code in inlines(doc, "code_inline") if source.fullmatch(code.content)}
    assert named
    assert {
        path for path in named if "FEATURE" not in path and not any((root / path).exists() for root in roots)
    } == set()


def test_the_readme_links_to_every_page():
    linked = {urlsplit(link.attrs["href"]).path for link in inlines(ROOT / "README.md", "link_open")}
    assert {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")} - linked == set()


def command_names(command, name="kith"):
    inner = getattr(command, "commands", None)
    return {each for part, sub in inner.items() for each in command_names(sub, f"{name} {part}")} if inner else {name}


def test_every_command_is_in_the_table():
    rows = "".join(line for line in (ROOT / "docs/commands.md").read_text().splitlines() if line.startswith("| `kith"))
    assert {name for name in command_names(typer.main.get_command(app)) if f"`{name}" not in rows} == set()
