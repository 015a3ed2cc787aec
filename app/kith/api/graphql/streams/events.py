"""Server-sent events, in the "distinct connections" mode of the graphql-sse protocol."""

import asyncio

from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from kith.api.graphql.operations import Answer
from kith.api.graphql.streams.delivery import Delivery, first_of

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE_SECONDS = 12

_COMMENT = b":\n\n"
_COMPLETE = b"event: complete\ndata:\n\n"
_HEADERS = {"Content-Type": f"{MEDIA_TYPE}; charset=utf-8", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def only(answer: Answer) -> Response:
    return Response(_next(answer) + _COMPLETE, headers=_HEADERS)


class EventStream(Response):
    """Its headers go out once the subscription's start is fixed: whatever is written after they arrive is delivered."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self._started = False
        self.init_headers(_HEADERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(chunk: bytes, more: bool = True) -> None:
            if not self._started:
                self._started = True
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await send({"type": "http.response.body", "body": chunk, "more_body": more})

        async def deliver() -> None:
            errors = await self._delivery.run(lambda answer: write(_next(answer)), lambda: write(_COMMENT))
            await write(_next({"errors": errors}) + _COMPLETE, more=False)

        async def keep_alive() -> None:
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                await write(_COMMENT)

        async def await_leaving() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        await first_of(deliver(), keep_alive(), await_leaving())


def _next(answer: Answer) -> bytes:
    return b"event: next\ndata: " + to_json(answer) + b"\n\n"
