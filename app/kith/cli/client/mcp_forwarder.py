"""Carries MCP messages between standard input and a server's /mcp.

The server does all of the protocol, so this needs only the standard library. Importing the MCP SDK, or even httpx,
would at least double the time to start.
"""

import json
import sys
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Lock
from typing import IO, Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

from kith.cli.retry import Patience
from kith.core.errors import SetupError

_PARSE_ERROR, _INVALID_REQUEST, _INTERNAL_ERROR = -32700, -32600, -32603
_VERSION = "io.modelcontextprotocol/protocolVersion"
_AT_ONCE = 16
_SECONDS = 600


class Forwarder:
    def __init__(
        self, url: str, api_key: str | None, agent: str | None, options: Mapping[str, str | None], output: IO[bytes]
    ) -> None:
        if not api_key or not api_key.isascii() or not api_key.strip().isprintable():
            raise SetupError("Set KITH_API_KEY to a key. `kith key create --org NAME` makes one.")
        self._url = f"{url.rstrip('/').removesuffix('/graphql').removesuffix('/mcp')}/mcp"
        self._query = urlencode({name: value for name, value in options.items() if value})
        self._caller = {"Authorization": f"Bearer {api_key.strip()}", "X-Kith-Agent": quote(agent or "")}
        self._output, self._writing = output, Lock()
        self._negotiated: str | None = None

    def serve(self, lines: Iterable[bytes]) -> None:
        """Until the input ends and everything is answered. A slow call does not hold up the others."""
        with ThreadPoolExecutor(_AT_ONCE) as threads:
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
            answer = self._post(line, self._headers(request))
        except (OSError, HTTPException, ValueError) as error:
            problem = f"No Kith answered at {self._url} ({error}). Start one with `kith serve`, or set KITH_URL."
            print(f"kith: {problem}", file=sys.stderr)
            return _failure(_INTERNAL_ERROR, problem, data={"code": "UNAVAILABLE", "message": problem})
        if request["method"] == "initialize":
            self._negotiated = _inside(answer, "result", "protocolVersion")
            if refusal := _inside(answer, "error", "message"):
                print(f"kith: {refusal}", file=sys.stderr)
        return answer

    def _post(self, body: bytes, headers: Mapping[str, str]) -> dict[str, Any]:
        sent = Request(f"{self._url}?{self._query}", body, {"Content-Type": "application/json", **headers})
        for name, value in self._caller.items():
            sent.add_unredirected_header(name, value)
        response, patience = _open(sent), Patience()
        while patience.waited(response.status, response.headers.get("retry-after")):
            response.close()
            response = _open(sent)
        with response:
            answer = json.load(response) if response.headers.get_content_type() == "application/json" else None
        if not isinstance(answer, dict) or "jsonrpc" not in answer:
            raise ValueError(f"HTTP {response.status}")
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


def _open(request: Request) -> Any:
    try:
        return urlopen(request, timeout=_SECONDS)
    except HTTPError as refusal:
        return refusal


def _failure(code: int, message: str, **more: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "error": {"code": code, "message": message, **more}}


def _inside(value: object, *path: str) -> str | None:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None
