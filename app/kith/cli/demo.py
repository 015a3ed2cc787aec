"""`kith demo`."""

import typer

app = typer.Typer()
