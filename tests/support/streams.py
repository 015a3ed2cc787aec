"""Subscribers for tests, over both transports."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from harness.client import Refused

CHANGE = "cursor subject action id"


def document(select=CHANGE):
    declared = "$after: String, $subjects: [ChangeSubject!], $entityId: ID, $agent: String"
    passed = "after: $after, subjects: $subjects, entityId: $entityId, agent: $agent"
    return f"subscription({declared}) {{ changes({passed}) {{ {select} }} }}"


class Subscriber:
    def __init__(self, answers):
        self._answers = answers

    async def next(self):
        """The next change. An error raises `Refused`."""
        async with asyncio.timeout(60):
            answer = await anext(self._answers)
        if "errors" in answer:
            raise Refused(answer["errors"][0], 200)
        return answer["data"]["changes"]

    async def take(self, count):
        return [await self.next() for _ in range(count)]

    async def until(self, last_id):
        """The action and id of each change before the first one to `last_id`."""
        seen = []
        while (change := await self.next())["id"] != last_id:
            seen.append((change["action"], change["id"]))
        return seen


@asynccontextmanager
async def events(client, select=CHANGE, **variables):
    async def answers(response):
        async for line in response.aiter_lines():
            if line.startswith("data: "):
                yield json.loads(line.removeprefix("data: "))

    body = {"query": document(select), "variables": variables}
    headers = client.headers | {"Accept": "text/event-stream"}
    async with client.http.stream("POST", "/graphql", json=body, headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield Subscriber(answers(response))


def dial(client, **options):
    address = str(client.http.base_url.copy_with(scheme="ws", path="/graphql"))
    return connect(address, **{"subprotocols": ["graphql-transport-ws"], "proxy": None, "max_size": None} | options)


async def say(socket, **message):
    await socket.send(json.dumps(message))


async def hear(socket):
    async with asyncio.timeout(60):
        return json.loads(await socket.recv())


@asynccontextmanager
async def admitted(client, **options):
    async with dial(client, **options) as socket:
        await say(socket, type="connection_init", payload={"Authorization": f"Bearer {client.secret}"})
        assert await hear(socket) == {"type": "connection_ack"}
        yield socket


@asynccontextmanager
async def websocket(client, select=CHANGE, **variables):
    """The protocol does not say when a subscription is open, so this starts from a cursor."""

    async def answers(socket):
        while (message := await hear(socket))["type"] == "next":
            yield message["payload"]
        yield {"errors": message["payload"]}

    variables = {"after": await client.query("changeCursor")} | variables
    async with admitted(client) as socket:
        await say(socket, type="subscribe", id="1", payload={"query": document(select), "variables": variables})
        yield Subscriber(answers(socket))
