"""`kith demo`."""

import asyncio
import shlex
from typing import TYPE_CHECKING

from kith.cli.options import DataDir
from kith.cli.output import messages, results

if TYPE_CHECKING:
    from kith.runtime.demo import Demo
    from kith.settings import Settings


_FILLED = """\
Filled the organization `demo` with Larkspur Cycles, an invented bike shop.
Its script says which sentences answer its lines, so no noticing model was needed. A conversation that you add is
noticed for real, and the first one fetches that model (3 GB)."""


def demo(data_dir: DataDir = None) -> None:
    """Fill the organization `demo` with an invented bike shop and print a key, whether or not the server is running."""
    from kith.runtime.storage import gateway_address
    from kith.settings import load_settings

    settings = load_settings(data_dir=data_dir)
    made = asyncio.run(_fill(settings))
    messages.print(_FILLED if made.filled else "The organization `demo` was filled before, and is left as it is.")
    if address := gateway_address(settings):
        messages.print(f"\nOpen the dashboard at {address}/ and sign in with this key:\n")
    else:
        serve = "kith serve" if data_dir is None else f"kith serve --data-dir {shlex.quote(str(data_dir))}"
        messages.print(f"\nWith `{serve}` running, open {settings.url(settings.port)}/ and sign in with this key:\n")
    results.print(made.secret)


async def _fill(settings: "Settings") -> "Demo":
    from kith.runtime.demo import fill_demo
    from kith.runtime.storage import borrowed_database
    from kith.runtime.wiring import open_services

    async with open_services(settings, borrowed_database) as (services, _):
        return await fill_demo(services)
