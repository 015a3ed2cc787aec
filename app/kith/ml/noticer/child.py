"""The local noticer's process. It answers each row of JSON on its standard input with one on its standard output."""

import json
import os
import signal
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import psutil

from kith.ml.converting import convert
from kith.ml.encoders import OnnxEncoder
from kith.ml.noticer import t5
from kith.ml.noticer.judge import Judge
from kith.ml.noticing import Cue, LineSubject, Speaker, Turn

NICENESS = 10
"""Requests get about nine tenths of a contested core. At 19, a busy gateway's conversations would wait for hours."""


def main(folder: Path) -> None:
    _step_back()
    # Ctrl-C reaches the whole process group, and the gateway decides when this process ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Whatever a library prints must not be read as a reply.
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    progress = partial(print, file=replies)
    while True:
        try:
            reply = _answer(json.loads(requests.get()), folder, progress)
        except Exception as error:  # Only its class is passed on, because its message could quote the conversation.
            reply = {"error": type(error).__name__}
        print(json.dumps(reply), file=replies)


def _step_back() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _listen(requests: SimpleQueue[bytes]) -> None:
    """The pipe closes however the gateway ends, kill -9 included, and this process then ends in mid-work."""
    for row in sys.stdin.buffer:
        requests.put(row)
    os._exit(0)


def _answer(request: dict[str, Any], folder: Path, progress: Callable[[], None]) -> dict[str, Any]:
    if request["job"] == "fetch":
        OnnxEncoder()
        convert(t5.MODEL, folder, t5.ADAPTER)
        return {}
    judge = _judge(folder, progress)
    if request["job"] == "sort":
        return {"result": [judge.sort(request["question"], request["answers"], note) for note in request["notes"]]}
    lines = [Cue(line["line_id"], line["text"], LineSubject(line["about"])) for line in request["lines"]]
    turns = [Turn(Speaker(turn["speaker"]), turn["text"]) for turn in request["turns"]]
    return {"result": list(map(vars, judge.notice(lines, turns)))}


@cache
def _judge(folder: Path, progress: Callable[[], None]) -> Judge:
    # The judge's thresholds were measured with the default embedder, whichever one the gateway searches with.
    return Judge(OnnxEncoder().query, t5.T5(folder).choose, progress)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
