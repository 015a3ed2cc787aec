"""Cursors of the change feed. They are encrypted, since the distance between two would count the changes withheld."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from kith.core.errors import Invalid
from kith.core.time import micros
from kith.feed.models import Position

KEY_BYTES = 32
_LAYOUT = struct.Struct(">QIQ")


def cursor_too_old() -> Invalid:
    return Invalid(
        "This cursor is older than the changes that are kept. Ask for `changeCursor`, read again what you need, "
        "and subscribe from there.",
        field="after",
    )


class Cursors:
    def __init__(self, key: str) -> None:
        self._cipher = AESSIV(bytes.fromhex(key))

    def seal(self, position: Position, at: datetime) -> str:
        return urlsafe_b64encode(self._cipher.encrypt(_LAYOUT.pack(*position, micros(at)), None)).decode()

    def open(self, cursor: str, kept_since: datetime) -> Position:
        try:
            seq, place, at = _LAYOUT.unpack(self._cipher.decrypt(urlsafe_b64decode(cursor), None))
        except (ValueError, InvalidTag):
            raise Invalid("`after` must be a change's `cursor`, or `changeCursor`.", field="after") from None
        if at < micros(kept_since):
            raise cursor_too_old()
        return Position(seq, place)
