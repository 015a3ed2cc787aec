"""`kith serve`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.exit import leave
from kith.cli.options import DataDir
from kith.cli.output import results

if TYPE_CHECKING:
    from kith.application import Services

_FIRST_START = """
This is your first key, for the organization `default`. It is shown only now:

  export KITH_API_KEY={key}

Paste that line and this request into another terminal:

  curl {address}/graphql -H "Authorization: Bearer $KITH_API_KEY" -H 'Content-Type: application/json' \\
    -d '{{"query": "mutation {{ memorize(input: {{content: \\"Acme renews in March.\\"}}) {{ entry {{ id }} }} }}"}}'
"""


def serve(
    data_dir: DataDir = None,
    port: Annotated[
        int | None, typer.Option(help="The port to listen on. Also KITH_PORT.", show_default="8700")
    ] = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. Also KITH_HOST.", show_default="127.0.0.1")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="How many processes answer requests. Also KITH_WORKERS.", show_default="1")
    ] = None,
    join: Annotated[int | None, typer.Option(hidden=True, help="A worker's inherited listening socket.")] = None,
) -> None:
    """Run the gateway, with its own Neo4j unless KITH_NEO4J_URI names one. Ctrl-C stops both."""
    from kith.monitoring import logs
    from kith.runtime import server
    from kith.settings import load_settings

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    settings = load_settings(data_dir=data_dir, port=port, host=host, workers=workers)
    logs.configure(settings.log_level, settings.log_format)
    run(server.serve(settings, _announce) if join is None else server.join(settings, join))
    leave(0)


async def _announce(services: "Services", address: str) -> None:
    from kith.auth.models import KeyInput
    from kith.auth.service.organizations import local_caller
    from kith.core.organization import OrganizationName

    first = ""
    if not await services.organizations.every():
        services.check_room()  # Or the organization would be made, and its first key never.
        organization, made = await services.organizations.ensure(OrganizationName(name="default"))
        if made:
            issued = await services.keys.create(local_caller(organization), KeyInput())
            first = _FIRST_START.format(key=issued.secret, address=address)
    results.print(f"Kith is ready at {address}/graphql\n{first}".rstrip())
