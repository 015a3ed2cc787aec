"""The docs' snippets are real."""

import ast
from contextlib import nullcontext
from pathlib import Path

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


def command_names(command, name="kith"):
    inner = getattr(command, "commands", None)
    return {each for part, sub in inner.items() for each in command_names(sub, f"{name} {part}")} if inner else {name}


def test_every_command_is_in_the_table():
    rows = "".join(line for line in (ROOT / "docs/commands.md").read_text().splitlines() if line.startswith("| `kith"))
    assert {name for name in command_names(typer.main.get_command(app)) if f"`{name}" not in rows} == set()
