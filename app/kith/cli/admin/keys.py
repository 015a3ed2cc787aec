"""`kith key`."""

from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.options import DataDir, Org
from kith.cli.output import messages, plain, print_table, results
from kith.core.errors import NotFound

if TYPE_CHECKING:
    from kith.auth.models import Key
    from kith.cli.admin.local import Local
    from kith.core.caller import Caller

app = typer.Typer(help="Make, list and revoke keys, whether or not the server is running.", no_args_is_help=True)

AnyOrg = Annotated[str | None, typer.Option(help="Only this organization.", show_default=False)]
KeyId = Annotated[str, typer.Argument(metavar="ID", help="The key's id, as `kith key list` shows it.")]


@app.command()
def create(
    org: Org,
    data_dir: DataDir = None,
    agent: Annotated[str | None, typer.Option(help="Bind the key to this agent.")] = None,
    allow: Annotated[
        str | None,
        typer.Option(help="Any of read,write,records,manage,admin. An agent's key gets read,write; any other, all."),
    ] = None,
    audience: Annotated[list[str] | None, typer.Option(help="Hold only this audience. Can be repeated.")] = None,
    name: Annotated[
        str | None, typer.Option(help="The key's name, under which it writes if it names no agent.")
    ] = None,
    expires: Annotated[str | None, typer.Option(help="When it stops working, such as 2030-01-31 (UTC).")] = None,
) -> None:
    """Make a key and print it, once. The organization is made if need be."""
    from kith.auth.models import KeyInput
    from kith.auth.service.organizations import local_caller
    from kith.cli.admin.local import Local, run
    from kith.core.inputs import parse
    from kith.core.organization import OrganizationName

    permissions = None if allow is None else allow.lower().replace(",", " ").split()
    wanted = parse(
        KeyInput,
        {
            "name": name,
            "agent": agent,
            "permissions": permissions,
            "audiences": audience or None,
            "expires_at": expires,
        },
    )
    owner = parse(OrganizationName, {"name": org})

    async def work(local: Local) -> None:
        organization, made = await local.organizations.ensure(owner)
        if made:
            messages.print(f"Made the organization `{plain(organization.name)}`.")
        results.print((await local.keys.create(local_caller(organization), wanted)).secret)

    run(data_dir, work)


@app.command("list")
def list_keys(org: AnyOrg = None, data_dir: DataDir = None) -> None:
    """List keys. Their secrets are not stored, so only the last four characters show."""
    from kith.cli.admin.local import Local, run

    async def work(local: Local) -> list[list[object]]:
        return [
            [key.id, caller.organization.name, key.name, f"…{key.hint}", *_reach(key), _state(key)]
            for caller in await local.callers(org)
            for key in await local.keys.every(caller)
        ]

    headers = ["ID", "Organization", "Name", "Key", "Agent", "Permissions", "Audiences", "State"]
    print_table(headers, run(data_dir, work))


@app.command()
def expire(
    key_id: KeyId,
    at: Annotated[str, typer.Argument(help="A time such as 2030-01-31 (UTC), or `never`.")],
    org: AnyOrg = None,
    data_dir: DataDir = None,
) -> None:
    """Set when a key stops working."""
    from kith.auth.models import KeyExpiry
    from kith.cli.admin.local import Local, run
    from kith.core.inputs import parse

    expiry = parse(KeyExpiry, {"id": key_id, "expires_at": None if at == "never" else at})

    async def work(local: Local) -> "Key":
        return await local.keys.set_expiry(await _owner(local, org, key_id), expiry)

    messages.print(f"{key_id}: {_state(run(data_dir, work))}.")


@app.command()
def revoke(key_id: KeyId, org: AnyOrg = None, data_dir: DataDir = None) -> None:
    """End a key for good. Running servers refuse it within 5 seconds."""
    from kith.cli.admin.local import Local, run

    async def work(local: Local) -> "Key":
        return await local.keys.revoke(await _owner(local, org, key_id), key_id)

    messages.print(f"{key_id}: {_state(run(data_dir, work))}.")


async def _owner(local: "Local", org: str | None, key_id: str) -> "Caller":
    for caller in await local.callers(org):
        if any(key.id == key_id for key in await local.keys.every(caller)):
            return caller
    raise NotFound("There is no key with this id. `kith key list` shows the ids.")


def _reach(key: "Key") -> list[str | None]:
    return [key.agent, ",".join(key.permissions), ",".join(key.audiences or ["all"])]


def _state(key: "Key") -> str:
    from kith.core.time import now

    if key.revoked_at:
        return "revoked"
    if key.expires_at:
        return f"{'expires' if key.works_at(now()) else 'expired'} {key.expires_at:%Y-%m-%d %H:%M} UTC"
    return "active"
