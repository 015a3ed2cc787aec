"""`kith import`."""

import typer

app = typer.Typer()
