"""Lets the systems take short turns, so that a machine whose speed drifts slows all of them alike.

Between its turns a system is suspended, with its servers. So it takes nothing from the others, and gets no free time
for compiling or for merging its indexes. Its timers run on, though, so the servers do their upkeep and checkpoints
more often than they would, which counts against them.
"""

import json
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import psutil

from benchmarks.peers.inside import FIGURES, WAITING


class Player:
    """A process that runs `inside`, and the servers that only it uses."""

    def __init__(self, name: str, process: subprocess.Popen[str], servers: Sequence[psutil.Process]) -> None:
        self.name = name
        self._process = process
        self._roots = [psutil.Process(process.pid), *servers]

    def play(self, line: str = "") -> Any:
        """Runs it for one turn. Returns its figures if that was its last."""
        self.resume()
        print(line, file=self._process.stdin, flush=True)
        for said in self._process.stdout:
            if said.startswith((WAITING, FIGURES)):
                self._signal("suspend")
                return json.loads(said.removeprefix(FIGURES)) if said.startswith(FIGURES) else None
        raise SystemExit(f"{self.name} ended with status {self._process.wait()} before giving its figures.")

    def resume(self) -> None:
        self._signal("resume")

    def _signal(self, action: str) -> None:
        for root in self._roots:
            with suppress(psutil.NoSuchProcess):
                for process in (root, *root.children(recursive=True)):
                    getattr(process, action)()


def in_turns(players: Sequence[Player]) -> Iterator[tuple[str, Any]]:
    """Each one's name and figures, as it finishes."""
    playing = list(players)
    while playing:
        for player in list(playing):
            if figures := player.play():
                playing.remove(player)
                yield player.name, figures
