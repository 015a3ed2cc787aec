"""The graphql-transport-ws protocol.

Strawberry's own handler keeps one context for a whole connection and formats errors itself. Here every operation is
authenticated, limited and answered as a request over HTTP is.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.datastructures import Headers
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from kith.api.graphql.context import Context
from kith.api.graphql.operations import Operation
from kith.api.graphql.streams.delivery import Delivery, ReaderLeft, check_subscription_size, failure
from kith.api.http.bodies import decode
from kith.api.http.gate import Gate
from kith.core.errors import Invalid, KithError, LimitExceeded, RateLimited, Unavailable
from kith.core.inputs import parse
from kith.monitoring import traces
from kith.monitoring.requests import Request

PROTOCOL = "graphql-transport-ws"
MESSAGE_BYTES = 2 * 1024 * 1024
OPERATIONS = 100
HELD_BYTES = 4 * MESSAGE_BYTES
"""A message is in memory before it can be made to wait, so a connection's unanswered ones have a bound."""
INIT_SECONDS = 10
_REASON_BYTES = 123
_INIT_HEADERS = ("authorization", "x-kith-agent")


class _Message(BaseModel):
    type: Literal["connection_init", "ping", "pong", "subscribe", "complete"]
    id: str = ""
    payload: dict[str, Any] | None = None
    size: int = 0
    """Set on arrival."""


class _Close(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason.encode()[:_REASON_BYTES].decode(errors="ignore")


async def serve_socket(gate: Gate, stopping: asyncio.Event, socket: WebSocket) -> None:
    with suppress(ReaderLeft, WebSocketDisconnect):
        await _Connection(gate, stopping, socket).serve()


class _Connection:
    def __init__(self, gate: Gate, stopping: asyncio.Event, socket: WebSocket) -> None:
        self._gate = gate
        self._stopping = stopping
        self._socket = socket
        self._credentials: Headers | None = None
        self._running: dict[str, asyncio.Task[None]] = {}
        self._held = 0

    async def serve(self) -> None:
        spoken = PROTOCOL in self._socket.scope["subprotocols"]
        await self._socket.accept(PROTOCOL if spoken else None)
        try:
            if not spoken:
                raise _Close(4406, f"Ask for the subprotocol {PROTOCOL}.")
            await self._converse()
        except _Close as close:
            await self._socket.close(close.code, close.reason)

    async def _converse(self) -> None:
        try:
            async with asyncio.timeout(INIT_SECONDS):
                while self._credentials is None:
                    await self._handle(await self._receive())
            while True:
                await self._handle(await self._receive())
        except TimeoutError:
            raise _Close(4408, "Connection initialisation timeout") from None
        finally:
            for task in self._running.values():
                task.cancel()
            await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _receive(self) -> _Message:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise ReaderLeft
        text = frame.get("text") or ""
        try:
            message = parse(_Message, decode(text))
        except Invalid as refusal:
            raise _Close(4400, str(refusal)) from None
        message.size = len(text)
        return message

    async def _handle(self, message: _Message) -> None:
        if message.type == "connection_init":
            await self._admit(message.payload or {})
        elif message.type == "subscribe":
            await self._start(message)
        elif message.type == "ping":
            await self._send(type="pong")
        elif message.type == "complete" and (task := self._running.pop(message.id, None)):
            task.cancel()
            await asyncio.wait([task])

    async def _admit(self, payload: dict[str, Any]) -> None:
        """A browser cannot set a WebSocket's headers, so the payload may stand in for them."""
        if self._credentials is not None:
            raise _Close(4429, "Too many initialisation requests")
        given = {name.lower(): value.encode() for name, value in payload.items() if isinstance(value, str)}
        sent = [(name.encode(), given[name]) for name in _INIT_HEADERS if name in given]
        sent += [(name, value) for name, value in self._socket.headers.raw if name.decode() in _INIT_HEADERS]
        credentials = Headers(raw=sent)
        try:
            await self._gate.caller(credentials)
        except KithError as refusal:
            raise _Close(1013 if isinstance(refusal, Unavailable) else 4403, f"{refusal.code}: {refusal}") from None
        self._credentials = credentials
        await self._send(type="connection_ack")

    async def _start(self, message: _Message) -> None:
        if self._credentials is None:
            raise _Close(4401, "Unauthorized")
        if not message.id:
            raise _Close(4400, "A subscribe message needs an id.")
        if message.id in self._running:
            raise _Close(4409, f"Subscriber for {message.id} already exists")
        if refusal := self._lack_of_room(message):
            await self._send(type="error", id=message.id, payload=[failure(refusal)])
            return
        self._held += message.size
        task = self._running[message.id] = asyncio.create_task(self._run(message, self._credentials))
        task.add_done_callback(partial(self._release, message.size))

    def _lack_of_room(self, message: _Message) -> KithError | None:
        if len(self._running) >= OPERATIONS:
            advice = f"A connection can have at most {OPERATIONS} operations under way. Complete one first."
            return LimitExceeded(advice, bound="operations", limit=OPERATIONS)
        if self._held + message.size > HELD_BYTES:
            return RateLimited(f"A connection can have {HELD_BYTES} bytes under way. Wait, and send this again.")
        return None

    def _release(self, size: int, _: object) -> None:
        self._held -= size

    async def _run(self, message: _Message, credentials: Headers) -> None:
        send = partial(self._send, id=message.id)
        with Request("websocket", trace=traces.start(None)), suppress(ReaderLeft):
            try:
                errors = await self._answer(message, credentials)
            except ReaderLeft:
                raise
            except Exception as error:
                errors = [failure(error)]
            # It counts as running until its last message is sent, so a client that never reads cannot pile them up.
            await (send(type="error", payload=errors) if errors else send(type="complete"))
            del self._running[message.id]

    async def _answer(self, message: _Message, credentials: Headers) -> list[dict[str, Any]]:
        """Send an operation's results, and return the errors that end it, if any."""

        async def send(answer: dict[str, Any]) -> None:
            await self._send(type="next", id=message.id, payload=answer)

        authenticate = partial(self._gate.caller, credentials)
        context = Context(self._gate.services, await authenticate())
        async with self._gate.admission.message(context.caller, message.size):
            operation = parse(Operation, message.payload or {})
            answer = await operation.answer(context)
        if answer is None:
            check_subscription_size(message.size)
            return await Delivery(operation, context, authenticate, self._stopping).run(send)
        if answer.get("data") is None:
            return list(answer["errors"])
        await send(answer)
        return []

    async def _send(self, **message: object) -> None:
        if self._socket.application_state is not WebSocketState.CONNECTED:
            raise ReaderLeft
        try:
            await self._socket.send_text(to_json(message).decode())
        except WebSocketDisconnect:
            raise ReaderLeft from None
