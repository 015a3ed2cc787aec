"""How `kith scrub` has a running server do the work: through a file, which takes the directory's owner and no key."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from kith.backup.repository.rebuilding import ScrubProgress
from kith.runtime.embedded.directory import DataDirectory, write_private


@dataclass(frozen=True, slots=True)
class ScrubAnswer:
    progress: ScrubProgress | None = None
    finished: bool = False
    failure: str | None = None


_ANSWER = TypeAdapter(ScrubAnswer)


class ScrubRequest:
    """The command makes the file, empty, and deletes it. The server writes its answers there."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def ask(self) -> ScrubAnswer | None:
        """The latest answer. A server that has started since the last call is asked anew."""
        try:
            text = self._path.read_bytes()
        except FileNotFoundError:
            with suppress(FileNotFoundError):
                self._path.parent.mkdir(exist_ok=True)
                self._path.touch()
            return None
        return _ANSWER.validate_json(text) if text else None

    def answer(self, answer: ScrubAnswer) -> None:
        # A scrub goes on if its command has left, or the disk has no room for the news.
        with suppress(OSError):
            if self._path.exists():
                write_private(self._path, _ANSWER.dump_json(answer).decode())

    def withdraw(self) -> None:
        self._path.unlink(missing_ok=True)


class ScrubRequests:
    def __init__(self, directory: DataDirectory) -> None:
        self._folder = directory.home / "scrub-requests"
        self._taken: set[Path] = set()

    def new(self) -> ScrubRequest:
        return ScrubRequest(self._folder / f"{secrets.token_hex(8)}.json")

    def take(self) -> Iterator[ScrubRequest]:
        """Those that have come since the last call."""
        for path in set(self._folder.glob("*.json")) - self._taken:
            self._taken.add(path)
            yield ScrubRequest(path)

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
