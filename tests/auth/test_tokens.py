import asyncio
import secrets
import time
from base64 import urlsafe_b64encode
from types import SimpleNamespace
from unittest.mock import Mock

import httpx2
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from mcp.client.auth.utils import extract_resource_metadata_from_www_auth
from mcp.shared.auth import ProtectedResourceMetadata

from harness.client import Client, refusal
from kith.auth.service import signing_keys
from kith.auth.service.tokens import Tokens
from kith.core.errors import SetupError, Unauthenticated, Unavailable
from kith.monitoring.faults import kind
from kith.settings import load_settings
from tests.api.clients import listed, rest
from tests.auth.provider import Provider
from tests.support.streams import admitted, events

ME = "{ me { name boundAgent permissions audiences organization { name notebooks } } }"


@pytest.fixture
async def org(gateway):
    name = f"test-{secrets.token_hex(6)}"
    return SimpleNamespace(name=name, admin=await gateway.organization(name))


async def test_a_token_that_claims_nothing_only_reads_and_only_what_everyone_may(hosted, provider, org):
    for audience in (None, "hr"):
        await org.admin.mutate("startConversation", "id", input={"agent": "desk", "audience": audience})
    client = Client(hosted.http, provider.token(org.name))

    me = await client(ME)

    assert (me["name"], me["permissions"], me["audiences"]) == ("ann", ["READ"], [])
    assert me["organization"]["name"] == org.name
    assert await client.query("conversations", "totalCount") == {"totalCount": 1}
    assert (await refusal(client.memorize("x"))).code == "FORBIDDEN"


async def test_an_mcp_client_without_a_token_is_told_where_to_sign_in(hosted, provider, gateway):
    async with httpx2.AsyncClient() as http:
        address = extract_resource_metadata_from_www_auth(await http.post(f"{hosted.url}/mcp"))
        told = ProtectedResourceMetadata.model_validate_json((await http.get(address)).content)
        proxied = await http.get(address, headers={"Host": "kith.example", "X-Forwarded-Proto": "https"})
        unhosted = await http.get(address.replace(hosted.url, gateway.url))

    assert str(told.resource) == f"{hosted.url}/mcp"
    assert list(map(str, told.authorization_servers)) == [provider.settings.issuer]
    assert (proxied.json()["resource"], unhosted.status_code) == ("https://kith.example/mcp", 404)


async def test_claims_make_the_same_caller_in_every_interface_but_never_an_admin(hosted, provider, org):
    claims = {"kith_permissions": "openid read WRITE admin", "kith_agent": "desk", "kith_audiences": ["*"]}
    client = Client(hosted.http, provider.token(org.name, **claims))

    me = await client(ME)

    assert (me["boundAgent"], me["permissions"], me["audiences"]) == ("desk", ["READ", "WRITE"], None)
    assert (await rest(client, "POST", "/v1/memory", title="x"))["author"] == "desk"
    assert "memorize" in await listed(client)
    async with admitted(client):
        assert await org.admin.titles() == ["x"]


@pytest.mark.parametrize(
    "claims",
    [
        {
            "aud": None,
            "token_use": "access",
            "client_id": "kith",
            "kith_permissions": "kith/read kith/write crm/manage",
        },
        {"kith_permissions": ["read:memory", "write:memory", "manage:billing"]},
    ],
    ids=["Cognito", "Auth0"],
)
async def test_a_providers_own_scopes_count_and_those_of_other_resources_do_not(hosted, provider, org, claims):
    me = await Client(hosted.http, provider.token(org.name, kith_audiences="sales, support", **claims))(ME)

    assert (me["permissions"], me["audiences"]) == (["READ", "WRITE"], ["sales", "support"])


async def test_keycloaks_organization_and_roles_are_read(gateway, provider, org):
    named = {"org_claim": "organization", "permissions_claim": "realm_access.roles"}
    tokens = Tokens(gateway.database, provider.settings.model_copy(update=named))

    for organization in ([org.name], {org.name: {"id": "7"}}):
        token = provider.token(None, organization=organization, realm_access={"roles": ["offline_access", "write"]})
        caller = await tokens.caller(token)
        assert (caller.organization.name, caller.permissions) == (org.name, {"write"})


WRONG = {
    "issuer": {"iss": "https://other.example.test/"},
    "audience": {"aud": "other"},
    "no audience": {"aud": None},
    "another application's": {"aud": None, "token_use": "access", "client_id": "other"},
    "this application's, for another audience": {"aud": "other", "token_use": "access", "client_id": "kith"},
    "no expiry": {"exp": None},
    "just expired": {"exp": time.time() - 1},
    "not yet": {"nbf": time.time() + 9999},
    "no subject": {"sub": None},
    "no organization": {"kith_org": None},
    "unknown organization": {"kith_org": "nobody's"},
    "two organizations": {"kith_org": ["one", "other"]},
    "blank agent": {"kith_agent": ""},
    "malformed audiences": {"kith_audiences": 5},
    "unsigned": {"algorithm": "none"},
    "shared secret": {"algorithm": "HS256", "key": "s" * 32},
    "algorithm not pinned": {"algorithm": "RS512"},
    "another type of key": {"algorithm": "ES256", "key": ec.generate_private_key(ec.SECP256R1())},
    "unpublished key": {"kid": "next"},
}


async def test_a_token_that_is_wrong_in_any_way_is_refused(hosted, provider, org):
    tokens = {case: provider.token(org.name, **change) for case, change in WRONG.items()}
    good, wider = provider.token(org.name), provider.token(org.name, kith_permissions="manage")
    tokens |= {"altered": f"{wider.rpartition('.')[0]}.{good.rpartition('.')[2]}", "garbled": "a.b.c"}
    tokens["nested"] = f"{urlsafe_b64encode(b'[' * 9000).decode()}.e30.e30"

    statuses = {case: (await Client(hosted.http, token).post(ME)).status_code for case, token in tokens.items()}

    assert statuses == dict.fromkeys(tokens, 401)
    assert (await refusal(Client(org.admin.http, good)(ME))).status == 401, "a gateway with no provider takes none"


async def test_a_subscription_ends_when_its_token_expires(hosted, provider, org, clock):
    client = Client(hosted.http, provider.token(org.name))
    async with events(client) as subscriber:
        entry = await org.admin.memorize("Heard")
        await subscriber.until(entry["id"])

        clock.advance(seconds=600)

        assert (await refusal(subscriber.take(9))).code == "UNAUTHENTICATED"


async def test_keys_rotate_and_outlast_an_outage_and_callers_cannot_force_fetches(gateway, org, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(signing_keys, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with Provider() as provider:
        tokens = Tokens(gateway.database, provider.settings)
        old, new = provider.token(org.name), provider.token(org.name, "next")
        unknown = [provider.token(org.name, str(n), provider.private["next"], "ES256") for n in range(50)]

        async def outcomes(*presented):
            settled = await asyncio.gather(*map(tokens.caller, presented), return_exceptions=True)
            return {type(each) if isinstance(each, Exception) else each.name for each in settled}

        assert await outcomes(old, old) == {"ann"}
        assert (await outcomes(new, *unknown), provider.fetches) == ({Unauthenticated}, 1)

        provider.published, clock.now = ["next"], signing_keys.REST_SECONDS
        assert (await outcomes(new, *unknown), provider.fetches) == ({"ann", Unauthenticated}, 2)
        assert await outcomes(old) == {Unauthenticated}

        monkeypatch.setattr(signing_keys.log, "warning", logged := Mock())
        provider.status, clock.now = 500, 2 * signing_keys.FRESH_SECONDS
        assert await outcomes(new) == {"ann"}
        assert (await outcomes(*unknown), provider.fetches) == ({Unavailable}, 3)
        assert kind(logged.call_args.args[1]) == "SetupError: it answered 500"
        clock.now = 2 * signing_keys.USABLE_SECONDS
        assert await outcomes(new) == {Unavailable}


@pytest.mark.parametrize(
    ("variable", "value"),
    [("JWKS_URL", "http://id.example.test/jwks"), ("ALGORITHMS", "RS256,HS256"), ("ISSUER", ""), ("AUDIENCE", "")],
)
def test_a_provider_that_is_not_pinned_stops_the_start(monkeypatch, variable, value):
    pinned = {"JWKS_URL": "https://id.example.test/jwks", "ISSUER": "i", "AUDIENCE": "a", "ALGORITHMS": "ES256"}
    for name, each in (pinned | {"ALLOW": "read, write"}).items():
        monkeypatch.setenv(f"KITH_JWT__{name}", each)
    assert load_settings().jwt.allow == {"read", "write"}

    monkeypatch.setenv(f"KITH_JWT__{variable}", value)

    with pytest.raises(SetupError, match=f"KITH_JWT__{variable}"):
        load_settings()
