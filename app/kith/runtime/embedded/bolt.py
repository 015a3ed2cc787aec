"""Just enough Bolt to ask whether the database answers."""

import io
import socket
from collections.abc import Mapping

from kith.runtime.embedded.directory import HOST, USER

HANDSHAKE = bytes.fromhex("6060B017 00000005") + bytes(12)
"""The magic number, then version 5.0 as the only offer."""
HELLO, GOODBYE, RUN, PULL, SUCCESS, RECORD = 0x01, 0x02, 0x10, 0x3F, 0x70, 0x71

_Value = str | int | Mapping[str, str | int]


def refusal(port: int, password: str, timeout: float) -> str | None:
    """Log in and run a statement. None if that works, and otherwise what went wrong."""
    return ask(port, password, timeout, "RETURN 1")[0]


def ask(port: int, password: str, timeout: float, statement: str) -> tuple[str | None, set[bytes]]:
    """What went wrong, if anything, and the statement's rows as they were sent."""
    rows: set[bytes] = set()
    hello = {"user_agent": "kith", "scheme": "basic", "principal": USER, "credentials": password}
    try:
        with socket.create_connection((HOST, port), timeout) as connection, connection.makefile("rb") as replies:
            connection.sendall(HANDSHAKE)
            replies.read(4)
            for request in (_message(HELLO, hello), _message(RUN, statement, {}, {}), _message(PULL, {"n": -1})):
                connection.sendall(request)
                while (reply := _read_message(replies))[1:2] == bytes([RECORD]):
                    rows.add(reply)
                if reply[1:2] != bytes([SUCCESS]):
                    return reply.decode("ascii", "ignore") or "Bolt closed the connection.", rows
            connection.sendall(_message(GOODBYE))
    except OSError as error:
        return str(error), rows
    return None, rows


def _message(tag: int, *fields: _Value) -> bytes:
    body = bytes([0xB0 + len(fields), tag]) + b"".join(map(_pack, fields))
    return len(body).to_bytes(2) + body + bytes(2)


def _pack(value: _Value) -> bytes:
    if isinstance(value, int):
        return b"\xc8" + value.to_bytes(signed=True)
    if isinstance(value, str):
        text = value.encode()
        return b"\xd1" + len(text).to_bytes(2) + text
    return bytes([0xA0 + len(value)]) + b"".join(_pack(name) + _pack(item) for name, item in value.items())


def _read_message(replies: io.BufferedIOBase) -> bytes:
    """Join chunks up to the empty one that ends a message. An empty one before any data is a keep-alive."""
    message = b""
    while header := replies.read(2):
        if message and header == bytes(2):
            break
        message += replies.read(int.from_bytes(header))
    return message
