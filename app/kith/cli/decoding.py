"""Turns a file's bytes into text."""

import math
import re
from typing import NamedTuple

from kith.core.errors import Invalid

_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
# `ß“` in Windows-1252 is valid UTF-8 too, for a letter in the range left out here.
_MULTIBYTE = re.compile(r"[^\0-\x7f\u0700-\u07ff\udc80-\udcff]")
_INVALID = re.compile(r"[\udc80-\udcff]")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    from charset_normalizer import from_bytes

    allowed = [encoding.lower().removesuffix("-sig")] if encoding else ["utf_8"] if _holds_utf8(data) else _USUAL
    # No text is too odd to be read: by default the library gives up on a run of symbols.
    read = from_bytes(data, cp_isolation=allowed, threshold=math.inf, enable_fallback=False).best()
    if read is None:
        raise Invalid(f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8.")
    return Decoded(str(read), read.encoding)


def _holds_utf8(data: bytes) -> bool:
    """Refuses a file that is UTF-8 only in part, since any one reading of it would garble the other part."""
    text = data.decode(errors="surrogateescape")
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")) or not _MULTIBYTE.search(text):
        return False
    if invalid := _INVALID.search(text):
        line = len(re.findall(r"\r\n?|\n", text[: invalid.start()])) + 1
        raise Invalid(f"Line {line} is not UTF-8, though other parts of the file are. Save all of it as UTF-8.")
    return True
