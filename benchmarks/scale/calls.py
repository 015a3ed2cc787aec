"""A call through each of the interfaces."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from benchmarks.scale.scene import Scene
from harness.gateways import command as run_command


@dataclass(frozen=True)
class Call:
    interface: str
    operation: str
    """The field, tool, route or command that it covers."""
    send: Callable[[Scene, Any], Awaitable[object]]
    arguments: Any
    case: str = ""

    @property
    def name(self) -> str:
        return f"{self.interface} {self.operation}{f', {self.case}' if self.case else ''}"

    def named(self, case: str) -> "Call":
        return replace(self, case=case)


async def filled(value: Any, scene: Scene) -> Any:
    """`value` with each function in it replaced by what that gives for the scene."""
    if callable(value):
        made = value(scene)
        return await made if inspect.isawaitable(made) else made
    if isinstance(value, dict):
        return {name: await filled(each, scene) for name, each in value.items()}
    if isinstance(value, list):
        return [await filled(each, scene) for each in value]
    return value


def field(name: str, selection: str = "", /, **arguments: object) -> Call:
    return Call("GraphQL", name, lambda scene, given: scene.ask(name, selection, **given), arguments)


def tool(name: str, /, **arguments: object) -> Call:
    async def send(scene: Scene, given: dict[str, object]) -> None:
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": given}}
        answer = await _request(scene, "POST", "/mcp", json=message)
        if "error" in answer or answer["result"].get("isError"):
            raise RuntimeError(answer)

    return Call("MCP", name, send, arguments)


def route(method: str, path: str, /, **arguments: object) -> Call:
    def send(scene: Scene, given: dict[str, object]) -> Awaitable[object]:
        address = path.format(id=given.pop("id", None))
        return _request(scene, method, address, **{"params" if method == "GET" else "json": given})

    return Call("REST", f"{method} {path}", send, arguments)


def method(name: str, /, *arguments: object, **named: object) -> Call:
    return Call(
        "SDK", name, lambda scene, given: getattr(scene.sdk, name)(*given[0], **given[1]), [[*arguments], named]
    )


def command(name: str, /, *arguments: object, stdin: str | None = None) -> Call:
    """Its time includes the start of its process."""

    async def send(scene: Scene, given: list[str]) -> None:
        ran = await run_command(*name.split(), *given, stdin=stdin, KITH_URL=scene.url, KITH_API_KEY=scene.client.key)
        if ran.returncode:
            raise RuntimeError(ran.stderr)

    return Call("kith", name, send, [*arguments])


async def _request(scene: Scene, method: str, path: str, **sent: Any) -> Any:
    headers = {"Authorization": f"Bearer {scene.client.key}"}
    async with scene.client.http.request(method, path, headers=headers, **sent) as response:
        if not response.ok:
            raise RuntimeError(await response.text())
        return await response.json()
