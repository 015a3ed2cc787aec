"""Follows a booting Neo4j until it serves, or says why it will not."""

import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from threading import Event

from kith.core.errors import SetupError
from kith.runtime.embedded import bolt
from kith.runtime.embedded.directory import DataDirectory
from kith.runtime.embedded.waiting import pause

ANSWER_SECONDS = 60
"""How long a Neo4j that says it has started may stay silent. Recovery comes before that, and has no limit."""


class PortTaken(SetupError):
    """Something took a port between our choosing it and Neo4j's binding it."""


def await_ready(process: subprocess.Popen[bytes], directory: DataDirectory, stopping: Event) -> None:
    """Return once the database has answered a statement and the HTTP port is bound too."""
    port, password = directory.last_ports().bolt, directory.password()
    refusal: str | None = "Bolt is not listening."
    deadline = None
    while process.poll() is None:
        output = _read(directory.console_log)
        # The password goes to the port only once Neo4j says that the port is its own.
        if refusal and "Bolt enabled on" in output:
            refusal = bolt.refusal(port, password, timeout=2)
        if refusal and "Security.Unauthorized" in refusal:
            raise SetupError(
                f"Neo4j refused the password in {directory.password_file}. "
                "If it was changed in Neo4j, write the new one in that file."
            )
        if " Started." in output:
            if not refusal:
                return
            deadline = deadline or time.monotonic() + ANSWER_SECONDS
            # A database that cannot open leaves the server running, statements hanging, and its reason in this log.
            log = directory.console_log.with_name("debug.log")
            if (failure := _database_failure(log)) or time.monotonic() > deadline:
                raise SetupError(_explanation(failure or refusal, log))
        pause(stopping)
    output = _read(directory.console_log)
    kind = PortTaken if "Address already in use" in output else SetupError
    raise kind(_explanation(output or f"Java ended with status {process.returncode}.", directory.console_log))


def has_started(directory: DataDirectory) -> bool:
    """Whether the latest boot got as far as binding its ports, on a store that was finished."""
    log = directory.console_log
    return not directory.unfinished.exists() and log.exists() and " Started." in _read(log)


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")


def _database_failure(debug_log: Path) -> str | None:
    """The stack trace with which a database failed to start in this boot, if one did."""
    for line in _read(debug_log).rpartition("Logging config in use")[2].splitlines():
        with suppress(ValueError):
            event = json.loads(line)
            if event["level"] == "ERROR" and event["category"].endswith("DatabaseLifecycles"):
                return str(event.get("stacktrace") or event["message"])
    return None


def _explanation(output: str, log: Path) -> str:
    """Quotes the innermost cause, or else the last error, or else the last words."""
    lines = [line.strip() for line in output.splitlines() if line.strip() and not line.startswith("\t")]
    causes = [line for line in lines if line.startswith("Caused by:")] or [line for line in lines if " ERROR " in line]
    cause = causes[-1].removeprefix("Caused by: ") if causes else " ".join(lines[-3:])
    return f"Neo4j did not start: {cause[:600]}\nIts log is {log}"
