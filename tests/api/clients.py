"""Bare REST and MCP clients, which take their key from a GraphQL client and raise the same `Refused`."""

import json

from harness.client import Refused


def _refused(error, status):
    return Refused({"message": error.pop("message"), "extensions": error}, status)


async def rest(client, method, path, /, **arguments):
    sent = {"params": arguments} if method == "GET" else {"content": json.dumps(arguments)}
    response = await client.http.request(method, path, headers=client.headers, **sent)
    if response.is_error:
        raise _refused(response.json()["error"], response.status_code)
    return response.json()


async def rpc(client, method, params=None, path="/mcp"):
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}})
    response = await client.http.post(path, content=body, headers=client.headers)
    if "error" in (answer := response.json()):
        raise _refused(answer["error"]["data"], response.status_code)
    return answer["result"]


async def tool(client, name, /, _path="/mcp", _meta=None, **arguments):
    result = await rpc(client, "tools/call", {"name": name, "arguments": arguments, "_meta": _meta or {}}, _path)
    if result.get("isError"):
        raise _refused(json.loads(result["content"][0]["text"])["error"], 200)
    return result["structuredContent"]


async def listed(client, path="/mcp"):
    return {each["name"]: each for each in (await rpc(client, "tools/list", path=path))["tools"]}


def titles(result):
    return [entry["title"] for entry in result["entries"]]
