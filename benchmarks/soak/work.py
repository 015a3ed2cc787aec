"""The pieces of work that the soak mixes. Each raises if a call is refused, or if its answer is plainly wrong."""

import asyncio
import json
import random
import secrets
from dataclasses import dataclass
from typing import Any

from benchmarks.support.gateway import Client
from benchmarks.support.invented import sentence, text

PEOPLE = 200
AGENT = "desk"
_LINES = ("Their allergies", "Where they live")
_CITIES = ("Lisbon", "Leeds", "Denver", "Osaka")
_CHANGES = "subscription ($after: String) { changes(after: $after) { id action } }"


@dataclass(frozen=True)
class Tenant:
    graphql: Client
    draw: random.Random

    async def prepare(self) -> None:
        add = "mutation ($text: String!, $agent: String) { addLine(text: $text, about: PERSON, agent: $agent) { id } }"
        for line in _LINES:
            await self.graphql(add, text=line, agent=AGENT)
        await self.graphql.load([{"content": self.sentence(), "userId": f"u{n}"} for n in range(PEOPLE)])

    def sentence(self) -> str:
        return sentence(self.draw)

    def user(self) -> str:
        return f"u{self.draw.randrange(PEOPLE)}"

    def contact(self) -> str:
        return f"{self.user()}@people.test"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.graphql.key}"}

    async def rest(self, method: str, path: str, /, **arguments: object) -> Any:
        sent = {"params" if method == "GET" else "json": arguments}
        async with self.graphql.http.request(method, path, headers=self.headers, **sent) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def tool(self, name: str, /, **arguments: object) -> Any:
        call = {"name": name, "arguments": arguments}
        result = (await self.rest("POST", "/mcp", jsonrpc="2.0", id=1, method="tools/call", params=call))["result"]
        assert not result.get("isError"), result["content"]
        return result["structuredContent"]


async def memorize(tenant: Tenant) -> None:
    await tenant.graphql.memorize(tenant.sentence(), userId=tenant.user(), tags=["soak"])


async def memorize_by_rest(tenant: Tenant) -> None:
    entry = await tenant.rest("POST", "/v1/memory", content=tenant.sentence(), user_id=tenant.user())
    assert (await tenant.rest("PUT", f"/v1/memory/{entry['id']}", status="resolved"))["status"] == "resolved"


async def memorize_by_mcp(tenant: Tenant) -> None:
    await tenant.tool("memorize", entry_type="decision", title=tenant.sentence())


async def upsert(tenant: Tenant) -> None:
    await tenant.graphql.memorize(tenant.sentence(), sourceId=f"about-{tenant.user()}")


async def search(tenant: Tenant) -> None:
    assert len(await tenant.graphql.search(tenant.sentence())) == 10


async def search_by_rest(tenant: Tenant) -> None:
    assert (await tenant.rest("GET", "/v1/memory/search", q=tenant.sentence(), user_id=tenant.user()))["entries"]


async def search_by_mcp(tenant: Tenant) -> None:
    assert (await tenant.tool("search_memory", q=tenant.sentence()))["entries"]


async def recall(tenant: Tenant) -> None:
    document = "query ($user: ID) { recall(filter: {userId: $user}) { nodes { title entities { label } } } }"
    assert (await tenant.graphql(document, user=tenant.user()))["nodes"]


async def resolve(tenant: Tenant) -> None:
    source, user = tenant.draw.choice(("crm", "billing", "web")), tenant.user()
    data = {"email": f"{user}@people.test", "city": tenant.draw.choice(_CITIES)}
    await tenant.tool("resolve_with_memory", source_name=source, external_id=user, data=data)


async def merge_undo_and_erase(tenant: Tenant) -> None:
    ids = []
    for name in (secrets.token_hex(8), secrets.token_hex(8)):
        record = {"source_name": "fair", "external_id": name, "data": {"email": f"{name}@people.test"}}
        ids.append((await tenant.rest("POST", "/v1/resolve", **record))["entity_id"])
        await tenant.graphql.memorize(tenant.sentence(), entityIds=ids[-1:])
    document = "mutation ($keep: ID!, $absorb: ID!) { mergeEntities(keepId: $keep, absorbId: $absorb) { id } }"
    merge = await tenant.graphql(document, keep=ids[0], absorb=ids[1])
    assert len((await tenant.rest("GET", f"/v1/memory/by-entity/{ids[1]}"))["entries"]) == 2
    await tenant.graphql("mutation ($id: ID!) { undoMerge(id: $id) { id } }", id=merge["id"])
    erased = await tenant.graphql("mutation ($id: ID!) { eraseEntity(id: $id) { entriesDeleted } }", id=ids[1])
    assert erased["entriesDeleted"] == 1


async def converse(tenant: Tenant) -> None:
    call, said = tenant.graphql, f"I live in {tenant.draw.choice(_CITIES)}."
    start = "mutation ($input: StartConversationInput!) { startConversation(input: $input) { id } }"
    started = await call(start, input={"agent": AGENT, "contactKey": tenant.contact()})
    turns = [{"speaker": "AGENT", "text": "Where shall we send it?"}, {"speaker": "CONTACT", "text": said}]
    add = "mutation ($id: ID!, $turns: [TurnInput!]!) { addTurns(conversationId: $id, turns: $turns) { id } }"
    await call(add, turns=turns, **started)
    state = await call("mutation ($id: ID!) { endConversation(id: $id) { noticing } }", **started)
    while state["noticing"] == "PENDING":
        await asyncio.sleep(2)
        state = await call("query ($id: ID!) { conversation(id: $id) { noticing } }", **started)
    assert state["noticing"] == "DONE", state


async def note(tenant: Tenant) -> None:
    where = {"scope": "PER_CONTACT", "agent": AGENT, "contactKey": tenant.contact()}
    add = "mutation ($input: AddNoteInput!) { addNote(input: $input) { id } }"
    await tenant.graphql(add, input=where | {"content": tenant.sentence()})
    ask = """query ($scope: NoteScope!, $agent: String, $contactKey: String, $query: String!) {
      recallNotes(scope: $scope, agent: $agent, contactKey: $contactKey, query: $query) { note { content } }
    }"""
    await tenant.graphql(ask, query=tenant.sentence(), **where)


async def wipe(tenant: Tenant) -> None:
    await tenant.tool("wipe_contact", contact_key=tenant.contact())


async def page(tenant: Tenant) -> None:
    key = f"page-{tenant.draw.randrange(20)}"
    await tenant.tool("write_memory", key=key, content=text(tenant.draw, 1000))
    await tenant.graphql('{ grepPages(pattern: "order [0-9]+") { key } }')
    assert await tenant.graphql('{ searchPages(query: "a late refund") { score } }')


async def follow_events(tenant: Tenant) -> None:
    headers = tenant.headers | {"Accept": "text/event-stream"}
    async with tenant.graphql.http.post("/graphql", json={"query": _CHANGES}, headers=headers) as response:
        written = (await tenant.graphql.memorize(tenant.sentence()))["entry"]["id"]
        async for line in response.content:
            if line.startswith(b"data: ") and json.loads(line[6:])["data"]["changes"]["id"] == written:
                return
    raise AssertionError("The stream ended before the change came.")


async def follow_socket(tenant: Tenant) -> None:
    operation = {"query": _CHANGES, "variables": {"after": await tenant.graphql("{ changeCursor }")}}
    async with tenant.graphql.http.ws_connect("/graphql", protocols=["graphql-transport-ws"]) as socket:
        await socket.send_json({"type": "connection_init", "payload": tenant.headers})
        await socket.receive_json()
        await socket.send_json({"type": "subscribe", "id": "1", "payload": operation})
        # The client answers pings only while it reads.
        heard, _ = await asyncio.gather(socket.receive_json(), memorize(tenant))
        assert heard["type"] == "next", heard


WORK = {
    memorize: 10,
    memorize_by_rest: 4,
    memorize_by_mcp: 4,
    upsert: 8,
    search: 20,
    search_by_rest: 8,
    search_by_mcp: 8,
    recall: 14,
    resolve: 6,
    merge_undo_and_erase: 1,
    converse: 2,
    note: 7,
    wipe: 2,
    page: 2,
    follow_events: 2,
    follow_socket: 2,
}
"""How many of a hundred pieces each is."""
