"""The server's log, on standard error.

Libraries log what they are handling: the driver its parameters, uvicorn its addresses, asyncio a failed task's
exception. So every record is cleaned as it is made, before any handler sees it, a library's own included. Of a
library's message only what stands in its source code is kept, and of an exception only what `faults` gives.
"""

import json
import logging
import sys
import threading
import warnings
from datetime import UTC, datetime
from typing import Any, Literal

from kith.monitoring import requests
from kith.monitoring.faults import described, is_literal, kind

Level = Literal["debug", "info", "warning", "error"]
Format = Literal["auto", "json", "text"]

log = logging.getLogger(__name__)

_WITHHELD = "A library's message is left out, as it could quote a caller"


def configure(level: Level, layout: Format) -> None:
    """Call once in each process. Libraries log from warnings up, since their detail would be cleaned away."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Text() if layout == "text" or (layout == "auto" and sys.stderr.isatty()) else _Json())
    logging.setLogRecordFactory(_CleanRecord)
    logging.basicConfig(level="ERROR" if level == "error" else "WARNING", handlers=[handler], force=True)
    logging.getLogger("kith").setLevel(level.upper())
    # Python itself would print these, with their messages.
    warnings.showwarning = lambda _, category, file, line, *__, **___: log.warning(
        "%s at %s:%d", category.__name__, file, line
    )
    sys.excepthook = lambda _, error, __: log.critical("Kith stopped on an error", exc_info=error)
    threading.excepthook = lambda failure: log.error("A thread stopped on an error", exc_info=failure.exc_value)
    sys.unraisablehook = lambda failure: log.warning("An error could not be raised", exc_info=failure.exc_value)


class _CleanRecord(logging.LogRecord):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.known: dict[str, object] = {}
        if request := requests.current():
            self.known = {"request_id": request.id, "interface": request.interface, "operation": request.operation}
            self.known["trace_id"] = request.trace and request.trace.id
        if (self.name or "").partition(".")[0] != "kith":
            self.msg, self.args = self.msg.strip() if self._is_literal() else _WITHHELD, ()
            self.known["source"] = f"{self.pathname}:{self.lineno}"
        elif isinstance(self.args, tuple):
            self.args = tuple(kind(each) if isinstance(each, BaseException) else each for each in self.args)
        if self.exc_info and self.exc_info[1]:
            self.known["error"] = described(self.exc_info[1])
        self.exc_info = None

    def _is_literal(self) -> bool:
        frame = sys._getframe()
        while (frame.f_code.co_filename, frame.f_lineno) != (self.pathname, self.lineno):
            if frame.f_back is None:
                return False
            frame = frame.f_back
        return is_literal(self.msg, frame)


def _fields(record: logging.LogRecord) -> dict[str, object]:
    """Kith's own calls add to them with `extra={"fields": {...}}`."""
    added = getattr(record, "fields", {}) if record.name.startswith("kith.") else {}
    return {name: value for name, value in (getattr(record, "known", {}) | added).items() if value is not None}


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": time, "level": record.levelname.lower(), "logger": record.name, "pid": record.process}
        return json.dumps(head | {"message": record.getMessage()} | _fields(record), default=str)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        error = fields.pop("error", "")
        pairs = " ".join(f"{name}={value}" for name, value in fields.items())
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname:<7} {record.name}: {record.getMessage()}"
        return f"{line}  {pairs}".rstrip() + f"\n{error}".rstrip().replace("\n", "\n    ")
