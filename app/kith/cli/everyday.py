"""`kith everyday`."""

import typer

app = typer.Typer()
