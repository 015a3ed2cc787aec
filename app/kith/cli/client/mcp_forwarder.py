"""Carries MCP messages between standard input and a server's /mcp.

The server does all of the protocol, so the MCP SDK, which is slow to import, is not needed here.
"""

import json
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import IO, Any
from urllib.parse import quote, urlencode

from kith.core.errors import SetupError
from kith.runtime.client import AT_ONCE, Remote

_PARSE_ERROR, _INVALID_REQUEST, _INTERNAL_ERROR = -32700, -32600, -32603
_VERSION = "io.modelcontextprotocol/protocolVersion"


class Forwarder:
    def __init__(
        self, url: str, api_key: str | None, agent: str | None, options: Mapping[str, str | None], output: IO[bytes]
    ) -> None:
        self._remote = Remote(url, api_key, agent)
        self._path = f"/mcp?{urlencode({name: value for name, value in options.items() if value})}"
        self._output, self._writing = output, Lock()
        self._negotiated: str | None = None

    def serve(self, lines: Iterable[bytes]) -> None:
        """Until the input ends and everything is answered. A slow call does not hold up the others."""
        with ThreadPoolExecutor(AT_ONCE) as threads:
            for line in lines:
                if line.strip():
                    threads.submit(self._forward, line)

    def _forward(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return self._write(None, _failure(_PARSE_ERROR, "This line is not JSON."))
        if not isinstance(message, dict):
            return self._write(None, _failure(_INVALID_REQUEST, "Send one JSON-RPC message on each line."))
        # Notifications and responses concern a session, which the server does not keep.
        if "id" in message and "method" in message:
            self._write(message["id"], self._answer(message, line))
        return None

    def _answer(self, request: dict[str, Any], line: bytes) -> dict[str, Any]:
        try:
            answer = self._remote.post(self._path, line, self._headers(request))
            if not isinstance(answer, dict) or "jsonrpc" not in answer:
                raise self._remote.absent("the answer is not JSON-RPC")
        except SetupError as error:
            print(f"kith: {error}", file=sys.stderr)
            return _failure(_INTERNAL_ERROR, str(error), data={"code": "UNAVAILABLE", "message": str(error)})
        if request["method"] == "initialize":
            self._negotiated = _inside(answer, "result", "protocolVersion")
            if refusal := _inside(answer, "error", "message"):
                print(f"kith: {refusal}", file=sys.stderr)
        return answer

    def _headers(self, request: dict[str, Any]) -> dict[str, str]:
        """What the HTTP transport repeats outside the body. Newer clients name their version in each request."""
        repeated = {
            "MCP-Protocol-Version": _inside(request, "params", "_meta", _VERSION) or self._negotiated,
            "Mcp-Method": _inside(request, "method"),
            "Mcp-Name": _inside(request, "params", "name"),
        }
        return {name: quote(value, errors="replace") for name, value in repeated.items() if value}

    def _write(self, request_id: object, answer: dict[str, Any]) -> None:
        """A refusal that came before the body was read has no id, and the client would wait for ever."""
        with self._writing:
            self._output.write(json.dumps(answer | {"id": request_id}).encode() + b"\n")
            self._output.flush()


def _failure(code: int, message: str, **more: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "error": {"code": code, "message": message, **more}}


def _inside(value: object, *path: str) -> str | None:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None
