"""A bound on a request's line and headers, which uvicorn's parser would collect without end, and before any key."""

from pydantic_core import to_json
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from kith.api.http.refusals import public
from kith.core.errors import LimitExceeded

HEAD_BYTES = 64 * 1024


class HeaderLimit(HttpToolsProtocol):
    _collected = 0
    """Bytes since the parser last handed something on, which covers a chunked body's trailers too."""

    def data_received(self, data: bytes) -> None:
        self._collected += len(data)
        super().data_received(data)
        if self._collected > HEAD_BYTES and not self.transport.is_closing():
            self._refuse()

    def on_headers_complete(self) -> None:
        self._collected = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._collected = 0
        super().on_body(body)

    def _refuse(self) -> None:
        message = f"A request's address and headers can be at most {HEAD_BYTES} bytes. Send texts in its body."
        _, told = public(LimitExceeded(message, bound="head_bytes", limit=HEAD_BYTES))
        body = to_json({"error": told})
        head = "HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\nconnection: close\r\n"
        self.transport.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        self.transport.close()
