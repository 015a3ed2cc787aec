"""The two transports of subscriptions, and who may reach them from a browser."""

import asyncio
import socket
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from harness.client import Client, refusal
from harness.waiting import until
from kith.api.graphql.streams import events as sse
from kith.api.graphql.streams import sockets
from kith.api.http.gate import Gate
from kith.api.http.listening import DRAIN_SECONDS, listen
from kith.core.errors import SetupError
from kith.feed.models import FeedSettings
from kith.runtime.server import http_server
from kith.settings import load_settings
from tests.support.streams import admitted, dial, document, events, hear, say, websocket

APP = "https://app.example.test"
BULKY = "entry { " + " ".join(f"copy{n}: metadata" for n in range(40)) + " }"


@asynccontextmanager
async def own_server(gateway, kith, origins=()):
    """A client of another HTTP server over the same services, and a way to stop that server."""
    gate, listener = Gate(), listen("127.0.0.1", 0)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    gate.open(gateway.services)
    server = http_server(gate, origins)
    server.capture_signals = contextmanager(lambda: (yield))
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=60) as http:
        serving = asyncio.create_task(server.serve([listener]))

        async def stop():
            server.should_exit = True
            await serving

        try:
            yield Client(http, kith.secret), stop
        finally:
            await stop()


async def flood(kith):
    """Write more than a connection's buffers hold, for a subscriber that selects BULKY."""
    await kith.memorize_many([{"title": "A fact", "metadata": {"filler": "x" * 20_000}}] * 30)


async def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            await hear(connection)
    return closed.value.rcvd.code


async def test_a_socket_takes_its_key_from_the_header_and_answers_queries_too(kith):
    async with dial(kith, additional_headers=kith.headers) as connection:
        await say(connection, type="connection_init")
        await say(connection, type="ping")
        await say(connection, type="subscribe", id="a", payload={"query": "{ me { name } }"})

        assert [await hear(connection) for _ in range(4)] == [
            {"type": "connection_ack"},
            {"type": "pong"},
            {"type": "next", "id": "a", "payload": {"data": {"me": {"name": "tester"}}}},
            {"type": "complete", "id": "a"},
        ]


async def test_a_socket_that_breaks_the_protocol_is_closed_with_its_code(kith):
    init = {"type": "connection_init", "payload": {"authorization": f"Bearer {kith.secret}"}}
    subscribe = {"type": "subscribe", "id": "a", "payload": {"query": document()}}
    for messages, code in [
        ([{"type": "connection_init"}], 4403),
        ([{"type": "connection_init", "payload": {"Authorization": "Bearer é"}}], 4403),
        ([subscribe], 4401),
        ([init, init], 4429),
        ([init, subscribe, subscribe], 4409),
        ([{"type": "é" * 500}], 4400),
        ([], 4408),
    ]:
        with patch.object(sockets, "INIT_SECONDS", 10 if messages else 0.05):
            async with dial(kith) as connection:
                for message in messages:
                    await say(connection, **message)
                assert await close_code(connection) == code
    async with dial(kith, subprotocols=None) as connection:
        assert await close_code(connection) == 4406


async def test_a_socket_has_limits_on_its_operations_and_on_a_message(kith):
    with patch.object(sockets, "OPERATIONS", 1):
        async with admitted(kith) as connection:
            for name in "ab":
                await say(connection, type="subscribe", id=name, payload={"query": document()})
            assert (await hear(connection))["payload"][0]["extensions"]["bound"] == "operations"
            await say(connection, type="complete", id="a")
            await say(connection, type="subscribe", id="a", payload={"query": "{ nothing }"})
            assert (await hear(connection))["payload"][0]["extensions"]["code"] == "INVALID"

            with pytest.raises(ConnectionClosed):
                await say(connection, type="ping", payload={"filler": "x" * sockets.MESSAGE_BYTES})
                await hear(connection)


async def test_an_event_stream_needs_a_key_is_kept_alive_and_carries_queries_too(kith):
    headers = kith.headers | {"Accept": "text/event-stream"}
    query = await kith.http.post("/graphql", json={"query": "{ me { name } }"}, headers=headers)
    assert query.text == 'event: next\ndata: {"data":{"me":{"name":"tester"}}}\n\nevent: complete\ndata:\n\n'
    body = {"query": document()}
    assert (await kith.http.post("/graphql", json=body, headers=headers | {"Authorization": ""})).status_code == 401

    with patch.object(sse, "KEEP_ALIVE_SECONDS", 0.01):
        async with kith.http.stream("POST", "/graphql", json=body, headers=headers) as response:
            lines = response.aiter_lines()
            assert [await anext(lines) for _ in range(6)] == [":", ""] * 3


async def test_a_reader_that_stops_reading_is_dropped_and_told_why(kith, gateway):
    feed = gateway.services.feed
    with patch.object(feed, "settings", FeedSettings(stall_seconds=0.2)):
        async with own_server(gateway, kith) as (client, _), events(client, BULKY) as changes:
            await flood(kith)
            await until(lambda: kith.org not in feed._watcher._watches)

            assert (await refusal(changes.take(30))).extensions["bound"] == "stall_seconds"


async def test_subscribers_do_not_hold_up_a_stop_even_if_they_are_stuck(kith, gateway):
    async with (
        own_server(gateway, kith) as (client, stop),
        events(client, BULKY) as stuck,
        events(client, subjects=["NOTE"]) as quiet,
        websocket(client, subjects=["NOTE"]) as connected,
    ):
        await flood(kith)
        await stuck.next()
        await asyncio.wait_for(stop(), DRAIN_SECONDS / 2)

        assert (await refusal(quiet.next())).code == "UNAVAILABLE"
        with pytest.raises(ConnectionClosed, match="1012"):
            await connected.next()


async def test_only_the_origins_that_are_named_may_call_from_a_browser(kith, gateway):
    async def allows(client, origin):
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        preflight = await client.http.options("/graphql", headers={"Origin": origin, **asking})
        try:
            async with admitted(client, origin=origin):
                connects = True
        except InvalidStatus:
            connects = False
        return preflight.headers.get("access-control-allow-origin") == origin, connects

    assert await allows(kith, APP) == (False, False)
    assert await allows(kith, gateway.url) == (False, True)
    async with own_server(gateway, kith, [APP]) as (client, _):
        assert await allows(client, APP) == (True, True)
        assert await allows(client, "https://other.example.test") == (False, False)


def test_origins_are_read_as_people_type_them(monkeypatch):
    monkeypatch.setenv("KITH_CORS_ORIGINS", "https://App.example.test:443/, http://localhost:5173")
    assert load_settings().cors_origins == (APP, "http://localhost:5173")
    monkeypatch.setenv("KITH_CORS_ORIGINS", "app.example.test")
    with pytest.raises(SetupError, match=r"KITH_CORS_ORIGINS.*not an origin"):
        load_settings()
