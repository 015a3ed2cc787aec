"""A scrub on demand, whether or not a server is running."""

import time
from pathlib import Path

from kith.backup.repository.rebuilding import Report, ScrubProgress
from kith.core.errors import SetupError
from kith.runtime.embedded.waiting import try_lock
from kith.runtime.scrub.requests import ScrubRequests
from kith.runtime.scrub.scrub import Embed, Scrub

_LOOK_SECONDS = 0.1


def scrub_now(data_dir: Path, embed: Embed, report: Report) -> None:
    neo4j = embed(data_dir)
    directory = neo4j.directory
    if not directory.has_store():
        raise SetupError(f"There is no store in {directory.path}. Name the server's with --data-dir.")
    directory.check_user()
    request, answer = ScrubRequests(directory).new(), None
    try:
        while not try_lock(directory.store_lock):
            answer = request.ask()
            if answer and answer.failure:
                raise SetupError(answer.failure)
            if answer and answer.finished:
                return
            report(
                (answer and answer.progress) or ScrubProgress("Waiting for the server or command that has the store")
            )
            time.sleep(_LOOK_SECONDS)
    finally:
        request.withdraw()
    try:
        # The server may be about to start again, and would have to wait for a scrub here.
        if answer:
            raise SetupError("The server ended during the scrub. Nothing is lost: run `kith scrub` again.")
        Scrub(neo4j, embed, report).alone()
    finally:
        directory.store_lock.release()
