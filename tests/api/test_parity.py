"""The same call gets the same result, and the same refusal, through every interface."""

from dataclasses import asdict

import pytest
from strawberry.utils.str_converters import to_camel_case, to_snake_case

import kith_client
from harness.client import Client, Refused
from tests.api.clients import rest, tool

SHARED = ("entry_type", "status", "title", "content", "author", "tags", "metadata", "project", "redactions")
STATUSES = {"UNAUTHENTICATED": 401, "FORBIDDEN": 403, "NOT_FOUND": 404, "INVALID": 422, "LIMIT_EXCEEDED": 422}


def plain(entry, links):
    """What does not differ between two organizations that were sent the same."""
    return {name: entry[name] for name in SHARED} | {"links": len(links)}


class GraphQL:
    ENTRY = "type status title content author { name } tags metadata project redactions entities { id }"

    def __init__(self, client, url):
        self.client = client

    def _entry(self, entry):
        named = {"entry_type": entry["type"].lower(), "status": entry["status"].lower()}
        return plain(entry | named | {"author": entry["author"]["name"]}, entry["entities"])

    def _given(self, given, type_field="type"):
        named = {type_field: given.pop("entry_type").upper()} if "entry_type" in given else {}
        return named | {to_camel_case(name): value for name, value in given.items()}

    async def memorize(self, **given):
        return self._entry(await self.client.memorize(select=self.ENTRY, **self._given(given)))

    async def recall(self, entity_id, **wanted):
        found = await self.client.query("recall", f"nodes {{ {self.ENTRY} }}", entityId=entity_id, filter=wanted)
        return [self._entry(entry) for entry in found["nodes"]]

    async def search(self, q, limit=20, **wanted):
        asked = {"query": q, "limit": limit, "filter": self._given(wanted, "types")}
        return [
            self._entry(h["entry"]) for h in await self.client.query("search", f"entry {{ {self.ENTRY} }}", **asked)
        ]

    async def set_status(self, id, status):
        return self._entry(await self.client.mutate("setEntryStatus", self.ENTRY, id=id, status=status.upper()))

    async def sync(self, entries):
        return await self.client.mutate("syncKnowledge", "created updated unchanged redactions", entries=entries)

    async def resolve(self, **record):
        selection = f"isNew confidence entity {{ entries {{ nodes {{ {self.ENTRY} }} }} }}"
        filed = await self.client.mutate("resolve", selection, input=self._given(record))
        return filed["isNew"], filed["confidence"], list(map(self._entry, filed["entity"]["entries"]["nodes"]))


class Rest:
    ROUTES = (
        ("memorize", "POST", "/v1/memory"),
        ("recall", "GET", "/v1/memory/by-entity/{entity_id}"),
        ("search_memory", "GET", "/v1/memory/search"),
        ("set_entry_status", "PUT", "/v1/memory/{id}"),
        ("sync_knowledge", "POST", "/v1/memory/sync"),
        ("resolve_with_memory", "POST", "/v1/resolve"),
    )

    def __init__(self, client, url):
        self.client = client

    async def _call(self, name, /, **given):
        [(method, path)] = [route for named, *route in self.ROUTES if named == name]
        sent = {name: value for name, value in given.items() if f"{{{name}}}" not in path}
        try:
            return await rest(self.client, method, path.format(**given), **sent)
        except Refused as refused:
            assert refused.status == STATUSES[refused.code]
            raise

    def _entry(self, entry):
        return plain(entry, entry["linked_entities"])

    async def memorize(self, **given):
        return self._entry(await self._call("memorize", **given))

    async def recall(self, **given):
        return list(map(self._entry, (await self._call("recall", **given))["entries"]))

    async def search(self, **given):
        return list(map(self._entry, (await self._call("search_memory", **given))["entries"]))

    async def set_status(self, **given):
        return self._entry(await self._call("set_entry_status", **given))

    async def sync(self, **given):
        return await self._call("sync_knowledge", **given)

    async def resolve(self, **given):
        filed = await self._call("resolve_with_memory", **given)
        return filed["is_new"], filed["confidence"], list(map(self._entry, filed["entries"]))


class Mcp(Rest):
    async def _call(self, name, /, **given):
        return await tool(self.client, name, **given)


class Sdk:
    def __init__(self, client, url):
        self.memory = kith_client.get_async_memory(url=url, api_key=client.secret)

    def _entry(self, entry):
        return plain(asdict(entry), entry.entity_ids)

    async def memorize(self, **given):
        return self._entry(await self.memory.memorize(**given))

    async def recall(self, **given):
        return list(map(self._entry, await self.memory.recall(**given)))

    async def search(self, q, **given):
        return [self._entry(hit.entry) for hit in await self.memory.search(q, **given)]

    async def set_status(self, **given):
        return self._entry(await self.memory.entries.set_status(**given))

    async def sync(self, entries):
        return asdict(await self.memory.coordination.sync_knowledge(entries))

    async def resolve(self, **given):
        filed = await self.memory.resolve(**given)
        return filed.is_new, filed.confidence, list(map(self._entry, filed.entries))


def entry(title, **more):
    usual = {"entry_type": "knowledge", "status": "active", "content": None, "author": "tester", "tags": []}
    return usual | {"title": title, "metadata": None, "project": None, "redactions": 0, "links": 0} | more


def refused(code, field=None, **details):
    return {"code": code, "field": field, "index": None, "bound": None, "limit": None} | details


# The names that an interface gives to a field, where they differ.
SAME_FIELD = {"type": "entry_type", "linked_entities": "entity_ids", "query": "q"}
FULL = {"entry_type": "finding", "tags": ["a"], "metadata": {"n": [10**25]}, "project": "p", "author": "sam"}
RECORD = {"source_name": "crm", "external_id": "1", "data": {"email": "bo@acme.test"}}
LEAD, DOCUMENT = entry("Enterprise lead", links=1), {"slug": "a", "title": "Hours", "content": "The door code is 4821."}

# Whose key, the call, its arguments, and what comes of it. The rows run in order, and $names are ids.
TABLE = [
    ("owner", "recall", {"entity_id": "$bo"}, [LEAD]),
    ("owner", "recall", {"entity_id": "$bo", "project": "other"}, []),
    ("owner", "recall", {"entity_id": "ent_unknown"}, []),
    ("owner", "resolve", RECORD, (False, 1, [LEAD])),
    ("owner", "resolve", RECORD | {"external_id": "2", "data": {"email": "cy@else.test"}}, (True, 1, [])),
    ("owner", "memorize", {"title": "The cache leaks", **FULL}, entry("The cache leaks", **FULL)),
    ("owner", "memorize", {"title": "Card 4111 1111 1111 1111"}, entry("Card [card]", redactions=1)),
    ("owner", "memorize", {"title": "Vegan", "user_id": "u1"}, entry("Vegan", links=1)),
    ("owner", "search", {"q": "enterprise lead", "limit": 1}, [LEAD]),
    ("owner", "search", {"q": "anything", "entry_type": "finding"}, [entry("The cache leaks", **FULL)]),
    ("owner", "search", {"q": "enterprise lead", "user_id": "u1"}, [entry("Vegan", links=1)]),
    ("owner", "sync", {"entries": [DOCUMENT]}, {"created": 1, "updated": 0, "unchanged": 0, "redactions": 1}),
    ("owner", "sync", {"entries": [DOCUMENT]}, {"created": 0, "updated": 0, "unchanged": 1, "redactions": 1}),
    ("stranger", "recall", {"entity_id": "$bo"}, []),
    ("stranger", "set_status", {"id": "$lead", "status": "archived"}, refused("NOT_FOUND", "id")),
    ("nobody", "search", {"q": "lead"}, refused("UNAUTHENTICATED")),
    ("reader", "memorize", {"title": "x"}, refused("FORBIDDEN")),
    ("bound", "memorize", {"title": "x", "author": "other"}, refused("FORBIDDEN")),
    ("bound", "memorize", {"title": "Own"}, entry("Own", author="desk")),
    ("owner", "memorize", {"tags": ["a"]}, refused("INVALID", "content")),
    ("owner", "memorize", {"title": "x", "entry_type": "rumour"}, refused("INVALID", "entry_type")),
    ("owner", "memorize", {"title": "x", "entity_ids": ["ent_unknown"]}, refused("NOT_FOUND", "entity_ids")),
    ("owner", "memorize", {"title": "x" * 501}, refused("LIMIT_EXCEEDED", "title", bound="title", limit=500)),
    ("owner", "search", {"q": " "}, refused("INVALID", "q")),
    ("owner", "search", {"q": "x", "limit": 101}, refused("LIMIT_EXCEEDED", "limit", bound="page", limit=100)),
    ("owner", "sync", {"entries": [DOCUMENT, DOCUMENT]}, refused("INVALID", "slug", index=1)),
    ("owner", "sync", {"entries": [DOCUMENT, {"slug": " "}]}, refused("INVALID", "slug", index=1)),
    ("owner", "resolve", RECORD | {"source_name": "kith:user"}, refused("INVALID", "source_name")),
    ("owner", "set_status", {"id": "$lead", "status": "lapsed"}, refused("INVALID", "status")),
    ("owner", "set_status", {"id": "$lead", "status": "archived"}, LEAD | {"status": "archived"}),
    ("owner", "recall", {"entity_id": "$bo"}, []),
]


async def outcome(call):
    try:
        return await call
    except Refused as error:
        details = error.extensions
    except kith_client.KithError as error:
        details = {name: getattr(error, name, None) for name in refused("")}
    field = details.get("field") and to_snake_case(details["field"])
    return refused("") | details | {"field": SAME_FIELD.get(field, field)}


@pytest.mark.parametrize("interface", [GraphQL, Rest, Mcp, Sdk])
async def test_every_interface_gives_the_same_results_and_refusals(gateway, kith, stranger, interface):
    bo = await kith.resolve("crm", "1", email="bo@acme.test")
    ids = {"$bo": bo, "$lead": (await kith.memorize(title="Enterprise lead", entityIds=[bo]))["id"]}
    clients = {
        "owner": kith,
        "stranger": stranger,
        "nobody": Client(kith.http, "unknown"),
        "reader": await kith.key(name="reader", permissions=["READ"]),
        "bound": await kith.key(name="desk", agent="desk"),
    }
    callers = {who: interface(client, gateway.url) for who, client in clients.items()}
    for who, call, arguments, expected in TABLE:
        given = {name: ids.get(str(value), value) for name, value in arguments.items()}
        assert await outcome(getattr(callers[who], call)(**given)) == expected, (who, call, arguments)
