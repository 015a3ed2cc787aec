"""The entry point. Commands import what they need when they run, so that the quick ones start quickly."""

import atexit
import gc

import typer

from kith.cli.admin import browser, check, demo, doctor, exports, keys, organizations, reembed, scrub, serve
from kith.cli.client import entries, forget, imports, mcp, pages, relations, sheets, sync
from kith.cli.exit import leave
from kith.cli.output import messages, plain
from kith.core.errors import KithError, SetupError

_COLLECT_AFTER = 20_000
"""New objects between collections. At the default of 700, one request sets off several, and imports hundreds."""

app = typer.Typer(
    help="Kith: the memory that an organization's AI agents share.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
EVERYDAY = (entries.memorize, entries.search, entries.recall, sheets.sheet, forget.forget)
_OTHERS = (demo.demo, browser.browser, doctor.doctor, check.check, exports.export, reembed.reembed, scrub.scrub)
for command in (serve.serve, *EVERYDAY, sync.sync, mcp.mcp, *_OTHERS):
    app.command()(command)
for name, group in {
    "key": keys,
    "org": organizations,
    "import": imports,
    "pages": pages,
    "relation": relations,
}.items():
    app.add_typer(group.app, name=name)


def main() -> None:
    gc.set_threshold(_COLLECT_AFTER)
    atexit.register(gc.freeze)  # Or Python goes through every object again as it exits.
    try:
        app()
    except (SetupError, KithError) as error:
        messages.print(plain(f"kith: {error}"))
        leave(1)
