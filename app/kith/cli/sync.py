"""`kith sync`."""

import typer

app = typer.Typer()
