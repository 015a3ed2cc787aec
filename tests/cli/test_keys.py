import secrets

import pytest

from harness.client import Client, refusal
from harness.gateways import command, store_variables


@pytest.fixture
def key(settings):
    return lambda *arguments: command("key", *arguments, **store_variables(settings))


async def test_keys_are_made_listed_and_revoked_while_the_server_runs(key, gateway, clock):
    org = f"[bold]{secrets.token_hex(4)}"
    first = await key("create", "--org", org, "--agent", "ann", "--audience", "sales", "--audience", "hr")
    second = await key("create", "--org", org, "--allow", "Read, admin", "--expires", "2999-01-31")

    assert (first.stderr, second.stderr) == (f"Made the organization `{org}`.\n", "")
    agent, admin = (Client(gateway.http, made.stdout.removesuffix("\n")) for made in (first, second))
    assert await agent.query("me", "boundAgent permissions audiences organization { name }") == {
        "boundAgent": "ann",
        "permissions": ["READ", "WRITE"],
        "audiences": ["hr", "sales"],
        "organization": {"name": org},
    }
    assert await admin.query("me", "permissions") == {"permissions": ["READ", "ADMIN"]}

    assert (await key("revoke", (await admin.query("keys", "id"))[0]["id"])).returncode == 0
    _, revoked, expiring = (await key("list", "--org", org)).stdout.splitlines()
    assert revoked.split()[1:] == [org, "ann", f"…{agent.secret[-4:]}", "ann", "read,write", "sales,hr", "revoked"]
    assert "expires 2999-01-31" in expiring
    clock.advance(seconds=2.1)
    assert (await refusal(agent.titles())).code == "UNAUTHENTICATED"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "--org", "x", "--allow", "fly"], "'read', 'write'"),
        (["list", "--org", "nobody"], "no organization named `nobody`"),
    ],
)
async def test_a_mistake_gets_one_clear_line(key, arguments, cause):
    done = await key(*arguments)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
