"""The noticer that needs no API key. The models run in a child process, which this module looks after."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from kith.core.cache import cache_folder
from kith.ml.converting import converted_folder
from kith.ml.noticer.interface import NoticingFailed
from kith.ml.noticer.t5 import ADAPTER, MODEL
from kith.ml.noticing import Cue, Noticed, Turn

_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
_FETCH_SECONDS = 3 * 3600
_MAX_REPLY_BYTES = 2**30


class LocalNoticer:
    """Reads one conversation at a time; other calls wait their turn.

    The child starts with the first conversation, and ends after `idle_seconds` without one, or with this process.
    One that shows no progress for `stall_seconds` is ended, and the next call starts another.
    """

    def __init__(self, cache_dir: Path | None = None, *, idle_seconds: float = 300, stall_seconds: float = 600) -> None:
        self._folder = converted_folder(cache_folder(cache_dir), MODEL, ADAPTER)
        self._idle_seconds = idle_seconds
        self._stall_seconds = stall_seconds
        self._lock = asyncio.Lock()
        self._child: Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The child's process id, while there is one."""
        return self._child.pid if self._child and self._child.returncode is None else None

    async def prepare(self) -> None:
        if self._folder.exists():
            return
        async with self._lock:
            if self._folder.exists():
                return
            try:
                await self._ask({"job": "fetch"}, _FETCH_SECONDS)
            except NoticingFailed as failure:
                raise NoticingFailed(
                    f"Could not fetch the noticing model {MODEL}. Check that huggingface.co can be reached and that "
                    f"4 GB of disk is free. {failure}"
                ) from None
            finally:
                await self._stop()  # Converting the model takes memory that only an exit gives back.

    async def notice(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> list[Noticed]:
        if not lines or not turns:
            return []
        reply = await self._run({"job": "notice", "lines": list(map(vars, lines)), "turns": list(map(vars, turns))})
        return [Noticed(**note) for note in reply]

    async def sort(self, question: str, answers: Sequence[str], notes: Sequence[str]) -> list[str | None]:
        return await self._run({"job": "sort", "question": question, "answers": answers, "notes": notes})

    async def _run(self, request: dict[str, Any]) -> list[Any]:
        await self.prepare()
        async with self._lock:
            if self._idle:
                self._idle.cancel()
            try:
                reply = await self._ask(request, self._stall_seconds)
            except BaseException:
                await self._stop()  # Otherwise its late answer would be taken for the next conversation's.
                raise
            self._idle = asyncio.get_running_loop().call_later(self._idle_seconds, self._kill)
        return list(reply["result"])

    async def close(self) -> None:
        self._closed = True
        if self._idle:
            self._idle.cancel()
        await self._stop()

    async def _ask(self, request: dict[str, Any], patience: float) -> dict[str, Any]:
        try:
            child = await self._running()
            assert child.stdin and child.stdout
            child.stdin.write(json.dumps(request).encode() + b"\n")
            row = b"\n"
            while row == b"\n":  # An empty row says that it is still working.
                async with asyncio.timeout(patience):
                    row = await child.stdout.readline()
        except TimeoutError:
            raise NoticingFailed(f"The noticing process made no progress for {patience:g} s.") from None
        except OSError as error:
            raise NoticingFailed(f"The noticing process could not be run: {error.strerror}.") from None
        if not row.endswith(b"\n"):
            raise NoticingFailed(
                f"The noticing process ended with status {await child.wait()}. It may have run out of memory."
            )
        reply: dict[str, Any] = json.loads(row)
        if "error" in reply:
            raise NoticingFailed(f"The noticing process failed with {reply['error']}.")
        return reply

    async def _running(self) -> Process:
        if not self._closed and self.pid is None:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "kith.ml.noticer.child", self._folder),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,  # A library's warning or traceback could quote the conversation.
                env=os.environ | _ONE_THREAD,
                limit=_MAX_REPLY_BYTES,
            )
        if self._closed or self._child is None:
            raise NoticingFailed("The gateway is shutting down.")
        return self._child

    def _kill(self) -> Process | None:
        child, self._child = self._child, None
        if child:
            with suppress(ProcessLookupError):
                child.kill()
        return child

    async def _stop(self) -> None:
        if child := self._kill():
            await child.wait()
