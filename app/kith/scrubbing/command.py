"""A scrub on demand, whether or not a server is running."""

import asyncio
import time
from pathlib import Path

from kith.domain.errors import SetupError
from kith.domain.scrubs import Progress, Report
from kith.embedded import Address
from kith.embedded.waiting import try_lock
from kith.scrubbing.requests import Requests
from kith.scrubbing.scrub import Embed, Scrub, Unopened, reach
from kith.store.migrations import await_indexes

_LOOK_SECONDS = 0.1


def scrub_now(data_dir: Path, embed: Embed, report: Report) -> None:
    try:
        _scrub(data_dir, embed, report)
    except Unopened:
        report(Progress("Letting the store recover first"))
        with embed(data_dir).borrowed() as address:
            asyncio.run(_recover(address))
        _scrub(data_dir, embed, report)


async def _recover(address: Address) -> None:
    async with reach(address) as database:
        await await_indexes(database)


def _scrub(data_dir: Path, embed: Embed, report: Report) -> None:
    neo4j = embed(data_dir)
    directory = neo4j.directory
    if not directory.has_store():
        raise SetupError(f"There is no store in {directory.path}. Name the server's with --data-dir.")
    directory.check_user()
    request, answer = Requests(directory).new(), None
    try:
        while not try_lock(directory.store_lock):
            answer = request.ask()
            if answer and answer.failure:
                raise SetupError(answer.failure)
            if answer and answer.finished:
                return
            report((answer and answer.progress) or Progress("Waiting for the server or command that has the store"))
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
