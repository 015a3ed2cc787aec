"""The package against the server that it speaks for."""

import ast
import importlib
import sys
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args, is_typeddict

from graphql import parse, validate

import kith_client
from kith.api.graphql.schema import schema
from kith_client._internal.operations import Listing, Operation

FILES = sorted(Path(kith_client.__file__).parent.rglob("*.py"))
MODULES = [
    importlib.import_module(f"kith_client.{file.stem}")
    for file in FILES
    if "_" not in (file.stem[0], file.parent.name[0])
]


def test_all_names_every_result_input_and_error_and_nothing_else_is_exported():
    def wanted(thing):
        return is_dataclass(thing) or is_typeddict(thing) or issubclass(thing, Exception)

    defined = {
        name
        for module in MODULES
        for name, thing in vars(module).items()
        if isinstance(thing, type) and thing.__module__ == module.__name__ and name[0] != "_" and wanted(thing)
    }
    exported = {name for name, thing in vars(kith_client).items() if name[0] != "_" and type(thing) is not type(sys)}
    assert defined < exported == set(kith_client.__all__)


def test_it_imports_only_httpx_and_the_standard_library():
    for file in FILES:
        nodes = list(ast.walk(ast.parse(file.read_text())))
        names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        allowed = {"httpx", "kith_client", *sys.stdlib_module_names} | {"langgraph"} & {file.stem}
        assert {name.split(".")[0] for name in names} <= allowed
        assert "kith_client.langgraph" not in names


def test_every_operation_fits_the_schema():
    things = [thing for module in MODULES for thing in vars(module).values()]
    documents = {thing.document for thing in things if isinstance(thing, Operation | Listing)}
    assert len(documents) > 70
    for document in documents:
        assert validate(schema._schema, parse(document)) == [], document


def test_its_enums_are_the_servers():
    aliases = {name: get_args(getattr(kith_client, name)) for name in kith_client.__all__}
    assert sum(map(bool, aliases.values())) == 9
    for name, values in aliases.items():
        if values:
            assert set(values) == {value.lower() for value in schema._schema.get_type(name).values}
