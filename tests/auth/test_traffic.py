import asyncio
import io
import json
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

import kith_client
from harness.client import Client, Refused, refusal
from kith.api.http.header_limit import HEAD_BYTES
from kith.cli.client.mcp_forwarder import Forwarder
from kith.core.limits import BODY_VALUES, SMALL_BYTES
from kith.runtime.client import Remote
from tests.api.clients import rest, rpc
from tests.support.streams import admitted, document, hear, say

ME = "{ me { name } }"
LARGE = "x" * SMALL_BYTES


def refuses(outcome):
    return isinstance(outcome, Refused)


async def exhausted(hosted):
    client = await hosted.organization()
    while (await client.post(ME)).status_code == 200:
        pass
    return client


async def test_a_key_past_its_rate_is_refused_in_every_interface_and_other_keys_are_not(hosted):
    client = await hosted.organization()
    other = await client.key()
    async with admitted(client) as socket:
        for _ in range(25):
            await client.post(ME)
        # The bucket drips meanwhile, so one of two calls may get in.
        for call in (lambda: rest(client, "GET", "/v1/memory/by-entity/x"), lambda: rpc(client, "ping")):
            refused = next(filter(refuses, await asyncio.gather(call(), call(), return_exceptions=True)))
            assert (refused.code, refused.status) == ("RATE_LIMITED", 429)
            assert refused.extensions["retry_after"] in (1, 2)
        streaming = Client(client.http, client.secret, {"Accept": "text/event-stream"})
        response = max(await asyncio.gather(streaming.post("{"), streaming.post("{")), key=lambda r: r.status_code)
        for name in "12":
            await say(socket, type="subscribe", id=name, payload={"query": ME})
        while (heard := await hear(socket))["type"] != "error":
            pass

    told = {"code": "RATE_LIMITED", "retryAfter": int(response.headers["retry-after"])}
    assert (response.status_code, response.json()["errors"][0]["extensions"]) == (429, told)
    assert heard["payload"][0]["extensions"]["code"] == "RATE_LIMITED"
    assert await other(ME) == {"name": "default"}


async def test_the_sdk_and_the_commands_wait_when_told_to(hosted):
    def by_sdk(key):
        with kith_client.get_memory(url=hosted.url, api_key=key) as memory:
            return memory.recall(entity_id="nobody") == []

    def by_command(key):
        return Remote(hosted.url, key)(ME) == {"name": "tester"}

    def by_mcp(key):
        Forwarder(hosted.url, key, None, {}, said := io.BytesIO()).serve([b'{"jsonrpc":"2.0","id":1,"method":"ping"}'])
        return "result" in json.loads(said.getvalue())

    async def served(call):
        return await asyncio.to_thread(call, (await exhausted(hosted)).secret)

    assert await asyncio.gather(*map(served, (by_sdk, by_command, by_mcp))) == [True] * 3


@asynccontextmanager
async def holding(hosted, client, **padding):
    """While the block runs, one of the client's requests keeps its place."""
    entered, released = asyncio.Event(), asyncio.Event()

    async def slowly(_):
        entered.set()
        await released.wait()
        return []

    with patch.object(hosted.services.keys, "every", slowly):
        held = asyncio.create_task(client("{ keys { id } }", **padding))
        await entered.wait()
        try:
            yield
        finally:
            released.set()
            await held


async def overflow(client, **padding):
    """Send three requests at once. Returns the first answer, and the calls that are still waiting."""
    calls = [asyncio.create_task(client.post(ME, **padding)) for _ in range(3)]
    [done], waiting = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
    return done.result(), waiting


async def test_requests_queue_and_then_are_shed_while_another_organization_is_served(hosted):
    first, stranger = await hosted.organization(), await hosted.organization()
    second, third = await first.key(), await first.key()

    async with holding(hosted, first):
        (shed, waiting), (_, more) = await overflow(first), await overflow(second)
        unqueued = await third.post(ME)
        assert await stranger(ME) == {"name": "tester"}

    assert [(each.status_code, each.headers["retry-after"]) for each in (shed, unqueued)] == [(429, "1"), (503, "1")]
    assert [each.status_code for each in await asyncio.gather(*waiting, *more)] == [200] * 4


async def test_large_requests_wait_apart_from_small_ones(hosted):
    client = await hosted.organization()

    async with holding(hosted, client, padding=LARGE):
        shed, waiting = await overflow(client, padding=LARGE)
        assert await client(ME) == {"name": "tester"}

    assert [each.status_code for each in (shed, *await asyncio.gather(*waiting))] == [429, 200, 200]


async def test_a_body_that_stops_arriving_gives_up_its_place(hosted):
    client = await hosted.organization()
    reader, writer = await asyncio.open_connection("127.0.0.1", client.http.base_url.port)
    head = f"POST /graphql HTTP/1.1\r\nAuthorization: Bearer {client.secret}\r\nContent-Length: 99999\r\n\r\n"
    writer.write(head.encode())

    await reader.readuntil(b"upload_seconds")
    writer.close()

    assert await client(ME, padding=LARGE) == {"name": "tester"}


async def test_a_burst_of_hundreds_is_answered_under_the_defaults(kith):
    async def call():
        reader, writer = await asyncio.open_connection("127.0.0.1", kith.http.base_url.port)
        writer.write(f"GET /v1/memory/by-entity/x HTTP/1.1\r\nAuthorization: Bearer {kith.secret}\r\n\r\n".encode())
        status = await reader.readline()
        writer.close()
        return status

    assert set(await asyncio.gather(*(call() for _ in range(200)))) == {b"HTTP/1.1 200 OK\r\n"}


async def test_wrong_keys_share_their_reads(gateway):
    with gateway.statements(None) as statements:
        tries = [gateway.services.keys.authenticate(f"kith_wrong{n}") for n in range(3000)]
        refusals = await asyncio.gather(*tries, return_exceptions=True)

    assert {each.code for each in refusals} == {"UNAUTHENTICATED", "UNAVAILABLE"}
    assert sum("digests" in each for each in statements) == 1


async def test_a_body_is_refused_for_its_values_and_not_for_the_commas_in_its_texts(kith):
    assert await kith(ME, padding=['\\", [{\\' * BODY_VALUES]) == {"name": "tester"}
    assert (await refusal(kith(ME, padding=["\\", [[]] * BODY_VALUES]))).extensions["bound"] == "body_values"


async def test_a_subscription_cannot_keep_a_large_request_in_memory(kith):
    streaming = Client(kith.http, kith.secret, {"Accept": "text/event-stream"})

    assert (await refusal(streaming(document(), padding=LARGE))).extensions["bound"] == "subscription_bytes"


@pytest.mark.parametrize(
    ("path", "expected"), [("/v1/memory/mem_1", (405, "INVALID", "PUT")), ("/v1/other", (404, "NOT_FOUND", None))]
)
async def test_rest_refuses_a_wrong_method_or_route_in_json(kith, path, expected):
    response = await kith.http.delete(path, headers=kith.headers)

    assert (response.status_code, response.json()["error"]["code"], response.headers.get("allow")) == expected


@pytest.mark.parametrize("start", ["GET /", "GET / HTTP/1.1\r\nCookie: "])
async def test_an_address_or_a_header_without_end_is_cut_off(kith, start):
    reader, writer = await asyncio.open_connection("127.0.0.1", kith.http.base_url.port)
    writer.write(start.encode().ljust(HEAD_BYTES + 1, b"x"))

    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()

    assert (head.split()[1], json.loads(body)["error"]["bound"]) == (b"431", "head_bytes")
