"""The entry point. Commands import what they need when they run, so that the quick ones start quickly."""

import typer

from kith.cli.admin import browser, check, demo, doctor, exports, keys, organizations, reembed, scrub, serve
from kith.cli.client import everyday, imports, mcp, pages, sync
from kith.cli.exit import leave
from kith.cli.output import messages
from kith.core.errors import KithError, SetupError

app = typer.Typer(
    help="Kith: the memory that an organization's AI agents share.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.add_typer(everyday.app)
app.add_typer(mcp.app)
app.add_typer(demo.app)
app.add_typer(browser.app)
app.add_typer(doctor.app)
app.add_typer(keys.app, name="key")
app.add_typer(organizations.app, name="org")
app.add_typer(check.app)
app.add_typer(exports.app)
app.add_typer(imports.app, name="import")
app.add_typer(reembed.app)
app.add_typer(sync.app)
app.add_typer(scrub.app)
app.add_typer(pages.app, name="pages")


def main() -> None:
    try:
        app()
    except (SetupError, KithError) as error:
        messages.print(f"kith: {error}")
        leave(1)
