"""The files that Kith keeps in a data directory, beside Neo4j's own."""

import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil
from filelock import FileLock

from kith.core.errors import SetupError

HOST = "127.0.0.1"
USER = "neo4j"


@dataclass(frozen=True)
class BoltAddress:
    bolt_uri: str
    http_url: str
    user: str
    password: str = field(repr=False)


class Ports(NamedTuple):
    bolt: int
    http: int


def write_private(path: Path, text: str) -> None:
    """Replace a file in one durable step with one that only its owner can read."""
    draft = path.with_name(f"{path.name}.draft")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


class DataDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.home = self.path / "neo4j"
        self.server_lock = FileLock(self.path / "server.lock", thread_local=False, mode=0o600)
        """Taken by servers alone, so finding it held always means a second server."""
        self.store_lock = FileLock(self.path / "neo4j.lock", thread_local=False, mode=0o600)
        """Held by whoever runs Neo4j here: a server, or a command for a few seconds."""
        self.password_file = self.path / "neo4j-password"
        self.console_log = self.home / "logs/console.log"
        self.transaction_logs = self.home / "data/transactions/neo4j"
        self.unfinished = self.home / "data/never-served"
        self._ports = self.path / "ports.json"
        self._serving = self.path / "serving.json"

    def create(self) -> None:
        # A directory that the user made may hold other things, so it keeps its mode; ours inside it are private.
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.home.mkdir(mode=0o700, exist_ok=True)
        self.home.chmod(0o700)

    def check_user(self) -> None:
        """Root could write here, and would leave files that the directory's owner cannot open."""
        if os.name == "posix" and os.geteuid() == 0 and self.home.exists() and (owner := self.home.stat().st_uid):
            raise SetupError(
                f"{self.home} belongs to another user, whose server could not open the files that root would make. "
                f"Run this as that user: sudo -u '#{owner}' kith ..."
            )

    def has_store(self) -> bool:
        return (self.home / "data/databases").exists()

    def lost_password(self) -> str | None:
        """What to say if Neo4j has its password already, and the file that holds it is gone."""
        if not self.password_file.exists() and (self.home / "data/databases/system").exists():
            return f"{self.password_file} is missing. Restore it from where this directory was copied."
        return None

    def password(self) -> str:
        if lost := self.lost_password():
            raise SetupError(lost)
        if not self.password_file.exists():
            write_private(self.password_file, secrets.token_hex(24) + "\n")
        return self.password_file.read_text(encoding="utf-8").strip()

    @contextmanager
    def booting(self) -> Iterator[None]:
        """Neo4j cannot always finish a store whose creation was cut short, so such a store is set aside."""
        data = self.home / "data"
        if self.unfinished.exists():
            data.rename(self.home / f"unfinished-{time.time_ns()}")
        if not self.has_store():
            data.mkdir(exist_ok=True)
            write_private(self.unfinished, "")
        yield
        self.unfinished.unlink(missing_ok=True)

    def last_ports(self) -> Ports:
        """The ports of the latest start, or zeros."""
        try:
            return Ports(**json.loads(self._ports.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return Ports(0, 0)

    def remember(self, ports: Ports) -> None:
        write_private(self._ports, json.dumps(ports._asdict()))

    def address(self) -> BoltAddress:
        ports = self.last_ports()
        return BoltAddress(f"bolt://{HOST}:{ports.bolt}", f"http://{HOST}:{ports.http}", USER, self.password())

    def announce(self, neo4j_pid: int) -> None:
        """Tell commands that this process serves the directory, and that its Neo4j is ready."""
        write_private(self._serving, json.dumps({"server": os.getpid(), "neo4j": neo4j_pid}))

    def withdraw(self) -> None:
        self._serving.unlink(missing_ok=True)

    def is_announced(self) -> bool:
        return self._serving.exists()

    def is_up(self) -> bool:
        """Whether the announced Neo4j is alive, and so still has its ports."""
        try:
            return psutil.Process(json.loads(self._serving.read_bytes())["neo4j"]).status() != psutil.STATUS_ZOMBIE
        except (FileNotFoundError, ValueError, psutil.Error):
            return False

    def is_served(self) -> bool:
        """Whether an announcement stands and is true: a killed server leaves one behind."""
        try:
            return self.is_up() and self.is_held_by(json.loads(self._serving.read_bytes())["server"])
        except FileNotFoundError:
            return False

    def is_held_by(self, pid: int) -> bool:
        """Whether this process is the directory's server. Trying the lock could turn a starting server away."""
        try:
            return any(file.path == self.server_lock.lock_file for file in psutil.Process(pid).open_files())
        except psutil.Error:
            return False
