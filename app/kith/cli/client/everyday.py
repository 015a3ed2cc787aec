"""The commands for a person at a terminal: `kith memorize`, `search`, `recall`, `sheet` and `forget`."""

import typer

from kith.cli.client import entries, forget, sheets

app = typer.Typer()
for command in (entries.memorize, entries.search, entries.recall, sheets.sheet, forget.forget):
    app.command()(command)
