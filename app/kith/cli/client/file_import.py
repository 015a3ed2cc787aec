"""`kith import FILE`: an export, mem0's memories, or the MCP memory server's file."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel

from kith.backup import file_format
from kith.backup.service import backup
from kith.cli import decoding
from kith.cli.admin import local
from kith.cli.client import graph_import, markdown
from kith.cli.output import messages, plain, results
from kith.cli.progress import counting
from kith.cli.readers import chats, mcp_memory
from kith.core.errors import Invalid, SetupError
from kith.core.inputs import parse
from kith.core.organization import OrganizationName
from kith.core.time import now
from kith.entries import mem0
from kith.runtime.client import Refused, Remote

_COMPRESSED = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"PK\x03\x04")
_CHATS = "For an export from ChatGPT or Claude, say whose it is with `--user ID`."


@contextmanager
def opened(file: str) -> Iterator[io.BufferedReader]:
    with (
        markdown.using(Path(file)),
        os.fdopen(sys.stdin.fileno(), "rb") if file == "-" else Path(file).open("rb") as stream,
    ):
        yield stream


def import_file(
    file: str, data_dir: Path | None, org: str | None, url: str, api_key: str | None, source: str, *, server_named: bool
) -> bool:
    """Returns whether anything was skipped. A server that the command line names is never passed over for a store."""
    if server_named and (org is not None or data_dir):
        raise SetupError("--url and --api-key name a server, and --org and --data-dir a store. Give only one kind.")
    with opened(file) as stream:
        opening = stream.peek()
        if opening.startswith(_COMPRESSED):
            raise Invalid(f"The file is compressed. Unpack it, as in `zcat FILE | kith import -`. {_CHATS}")
        encoding = json.detect_encoding(opening)
        if file_format.is_export(opening.decode(encoding, errors="ignore")):
            if server_named:
                raise Invalid("An export goes straight into a store. Give --data-dir, not --url or --api-key.")
            _restore(io.TextIOWrapper(stream, encoding), data_dir, org)
            return False
        if chats.looks_like_export(opening.decode(encoding, errors="ignore")):
            raise Invalid(_CHATS)
        text = decoding.decode(stream.read()).text
        found = mcp_memory.read(text) if mcp_memory.is_graph(text) else mem0.read(text, now().date())

    if org is None and (data_dir or not api_key):
        served = "" if data_dir else ", or with KITH_API_KEY for a running server"
        raise SetupError(f"Say whose memories these become: with --org NAME{served}.")
    for line in (*found.skipped, *found.remarks):
        messages.print(plain(line))
    with nullcontext(Remote(url, api_key)) if org is None else _direct(data_dir, org) as call:
        if isinstance(found, mcp_memory.Graph):
            return graph_import.import_graph(call, found, source) or bool(found.skipped)
        dumped = (entry.model_dump(mode="json", exclude_unset=True) for entry in found.entries)
        entries = [{to_camel(name): value for name, value in entry.items()} for entry in dumped]
        markdown.send(entries, lambda batch: markdown.tally(call(markdown.MEMORIZE, inputs=batch)))
        return graph_import.relate(call, found.relations) or bool(found.skipped)


def _restore(text: io.TextIOBase, data_dir: Path | None, org: str | None) -> None:
    async def work(opened: local.Local) -> None:
        lines = iter(partial(text.readline, file_format.LINE_CHARACTERS), "")
        with counting("Stored") as count:
            restored = await backup.restore(opened.database, lines, org and org.strip(), count)
        names = ", ".join(each.name for each in restored) or "no organization"
        results.print(plain(f"Imported {names}: {count.done:,} nodes."))

    try:
        local.run(data_dir, work)
    except UnicodeDecodeError:
        raise Invalid("The export is damaged or cut short: it is no longer text in UTF-8.") from None


@contextmanager
def _direct(data_dir: Path | None, org: str) -> Iterator[markdown.Call]:
    from anyio.from_thread import start_blocking_portal

    from kith.api.graphql.context import Context
    from kith.api.graphql.operations import Operation
    from kith.auth.service.organizations import local_caller
    from kith.runtime.storage import borrowed_database
    from kith.runtime.wiring import open_services
    from kith.settings import load_settings

    wanted = parse(OrganizationName, {"name": org})
    opening = open_services(load_settings(data_dir=data_dir), borrowed_database)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as (services, _):
        organization, made = portal.call(services.organizations.ensure, wanted)
        if made:
            messages.print(plain(f"Made the organization `{organization.name}`."))

        def call(document: str, /, **variables: object) -> Any:
            operation = Operation(query=document, variables=variables)
            answer = portal.call(operation.answer, Context(services, local_caller(organization))) or {}
            if "errors" in answer:
                raise Refused(answer["errors"][0])
            return next(iter(answer["data"].values()))

        yield call
