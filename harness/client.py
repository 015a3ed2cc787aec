"""A GraphQL client, which speaks to a real gateway over HTTP."""

import json
import re

import httpx

from kith.api.graphql.schema import schema

ENTRY = "id type status title summary content tags metadata sourceId sessionId occurredAt author { name }"


class Refused(Exception):
    def __init__(self, error, status):
        super().__init__(error["message"])
        self.message = error["message"]
        self.extensions = error["extensions"]
        self.code = self.extensions["code"]
        self.status = status


async def refusal(call):
    """The error that a call is refused with."""
    try:
        result = await call
    except Refused as refused:
        return refused
    raise AssertionError(f"Expected a refusal, and got {result!r}")


class Client:
    def __init__(self, http: httpx.AsyncClient, secret, headers=None):
        self.http = http
        self.secret = secret
        self.headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json", **(headers or {})}

    async def post(self, query, /, **variables):
        body = json.dumps({"query": query, "variables": variables})
        return await self.http.post("/graphql", content=body, headers=self.headers)

    async def __call__(self, query, /, **variables):
        """The value of the operation's only root field, or all of its data if it has several."""
        response = await self.post(query, **variables)
        answer = response.json()
        if "errors" in answer:
            raise Refused(answer["errors"][0], response.status_code)
        return next(iter(answer["data"].values())) if len(answer["data"]) == 1 else answer["data"]

    async def query(self, field, selection="", /, **arguments):
        """Call one root field. Its arguments travel as variables, with the types that the schema gives them."""
        return await self(document("query", field, selection, arguments), **arguments)

    async def mutate(self, field, selection="", /, **arguments):
        return await self(document("mutation", field, selection, arguments), **arguments)

    async def key(self, **wanted):
        """A client with a new key of the same organization."""
        return Client(self.http, (await self.mutate("createKey", "secret", input=wanted))["secret"])

    async def memorize(self, content=None, /, select=ENTRY, **fields):
        given = fields if content is None else {"content": content, **fields}
        return (await self.mutate("memorize", f"entry {{ {select} }}", input=given))["entry"]

    async def memorize_many(self, inputs):
        ids = []
        for start in range(0, len(inputs), 500):
            stored = await self.mutate("memorizeMany", "entry { id }", inputs=inputs[start : start + 500])
            ids += [each["entry"]["id"] for each in stored]
        return ids

    async def search(self, query, limit=20, rerank=False, **filter):
        """The titles of the hits."""
        hits = await self.query("search", "entry { title }", query=query, limit=limit, rerank=rerank, filter=filter)
        return [hit["entry"]["title"] for hit in hits]

    async def titles(self, field="entries", **arguments):
        """The titles on the first page of `entries` or `recall`."""
        return [node["title"] for node in (await self.query(field, "nodes { title }", **arguments))["nodes"]]

    async def every_title(self, **filter):
        """The titles on all the pages of `entries`, oldest first."""
        titles, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
        while (more := page["pageInfo"])["hasNextPage"]:
            selection = "nodes { title } pageInfo { hasNextPage endCursor }"
            page = await self.query("entries", selection, first=100, after=more["endCursor"], filter=filter)
            titles += [node["title"] for node in page["nodes"]]
        return titles[::-1]

    async def resolve(self, source, external_id, /, **data):
        """The id of the entity that a record is filed under."""
        record = {"sourceName": source, "externalId": external_id, "data": data}
        return (await self.mutate("resolve", "entity { id }", input=record))["entity"]["id"]


class Operator(Client):
    async def post(self, query, /, **variables):
        return await self.http.post("/operator", json={"query": query, "variables": variables}, headers=self.headers)


def document(operation, field, selection, arguments):
    root = schema._schema.query_type if operation == "query" else schema._schema.mutation_type
    declared = ", ".join(f"${name}: {root.fields[field].args[name].type}" for name in arguments)
    passed = ", ".join(f"{name}: ${name}" for name in arguments)
    return re.sub(r"\(\)| \{  \}", "", f"{operation}({declared}) {{ {field}({passed}) {{ {selection} }} }}")
