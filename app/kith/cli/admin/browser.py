"""`kith browser`."""

from kith.cli.options import DataDir
from kith.cli.output import results
from kith.core.errors import SetupError

_ACCESS = """\
These credentials open the whole database: every organization, every note whatever its audience, and write access.
Nothing done with them is in the audit log, and a write can corrupt what Kith keeps. Give them only to someone who may
see everything. The address works on this machine alone.

Queries to paste, and the style sheet kith.grass, are in {folder}"""

_OWN_SERVER = """\
KITH_NEO4J_URI is set, so Kith runs no Neo4j of its own. Open that server's Browser (usually on its port 7474), or
Aura's console, and log in as one of its users. Whoever can read the database sees every organization and every
audience. Queries to paste are in {folder}"""


def browser(data_dir: DataDir = None) -> None:
    """Print Neo4j Browser's address and credentials, which give full access to every organization."""
    from kith.db.statements import CYPHER
    from kith.runtime.storage import served_neo4j
    from kith.settings import load_settings

    settings, folder = load_settings(data_dir=data_dir), CYPHER / "analyst"
    if settings.neo4j_uri is not None:
        raise SetupError(_OWN_SERVER.format(folder=folder))
    address = served_neo4j(settings)
    if address is None:
        raise SetupError(f"No server is running on {settings.data_dir}. Start `kith serve` there, and try again.")
    results.print(f"Browser:   {address.http_url}/browser/")
    results.print(f"Connect:   {address.bolt_uri}")
    results.print(f"Username:  {address.user}")
    results.print(f"Password:  {address.password}\n")
    results.print(_ACCESS.format(folder=folder))
