"""`kith pages`."""

import typer

app = typer.Typer()
