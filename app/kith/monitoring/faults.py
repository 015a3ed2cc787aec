"""Exceptions without their messages, which may quote whatever was being handled."""

import errno
import re
import traceback
from collections.abc import Iterator
from types import FrameType

from kith.core.errors import SetupError, Unavailable

_NEO4J_CODE = re.compile(r"Neo(\.[A-Za-z]+){3}")
_MOST_CAUSES = 10


def is_literal(text: object, frame: FrameType) -> bool:
    """Whether a text is written out in the code that `frame` runs, and so holds nothing that was put into it."""
    return type(text) is str and any(text is constant for constant in frame.f_code.co_consts)


def kind(error: BaseException) -> str:
    """Its class, with the code that Neo4j or the system gave it, and its message if that is known to be harmless."""
    name = type(error).__name__
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SetupError | Unavailable | ImportError):
        return f"{name}: {error}"
    if frames and len(error.args) == 1 and is_literal(error.args[0], frames[-1]):
        return f"{name}: {error.args[0]}"
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return f"{name} ({errno.errorcode[error.errno]})"
    if isinstance(code := getattr(error, "code", None), str) and _NEO4J_CODE.fullmatch(code):
        return f"{name} ({code})"
    return name


def described(error: BaseException) -> str:
    """The error and its causes, each with the places that it passed through, innermost last."""
    return "\n".join(_lines(error))


def _lines(error: BaseException) -> Iterator[str]:
    errors = [error]
    for each in errors:
        yield kind(each) if each is error else f"Caused by {kind(each)}"
        for frame, line in traceback.walk_tb(each.__traceback__):
            yield f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        causes = [each.__cause__ or (None if each.__suppress_context__ else each.__context__)]
        for cause in (*causes, *(each.exceptions if isinstance(each, BaseExceptionGroup) else ())):
            if cause is not None and cause not in errors and len(errors) <= _MOST_CAUSES:
                errors.append(cause)
