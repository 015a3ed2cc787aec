"""Sends a folder's files as knowledge, while the next ones are read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PurePosixPath
from tempfile import gettempdir

from filelock import FileLock
from rich.progress import Progress

from kith.cli.client import markdown
from kith.cli.client.folder_entries import PRUNED, FolderEntries, Write
from kith.cli.output import messages, plain, progress_bars, results, say_redactions
from kith.cli.readers import folders
from kith.cli.readers.folders import File
from kith.cli.readers.models import Document, Message, Person, Skipped
from kith.cli.readers.worker import Worker
from kith.core.errors import Invalid, SetupError
from kith.core.ids import token
from kith.entries.citations import FILE
from kith.runtime.client import Refused, Remote

_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { entity { id } } }"
_STATUS = "mutation ($id: ID!, $status: EntryStatus!) { setEntryStatus(id: $id, status: $status) { id } }"
_UPDATE = "mutation ($id: ID!, $input: MemorizeInput!) { updateEntry(id: $id, input: $input) { changed } }"
_MOST_PEOPLE = 500


class FolderSync:
    def __init__(self, remote: Remote, path: Path, project: str | None, *, prune: bool) -> None:
        self._remote, self._path, self._project, self._prune = remote, path, project, prune
        # One file is synced as a part of its folder.
        self._folder, self._only = (path.parent, folders.spelt(path.name)) if path.is_file() else (path, "")
        self._counts: Counter[str] = Counter()
        self._skipped: list[Skipped] = []
        self._excluded: Sequence[str] = ()
        self._files: dict[str, str] = {}
        """Of each slug that was read."""
        self._source_ids: set[str] = set()
        self._entities: dict[tuple[str, Person], str | None] = {}
        """None for somebody who was erased."""

    def run(self, excluded: Sequence[str], private: bool) -> bool:
        """Returns whether any file failed."""
        with markdown.using(self._path):
            self._path.stat()
        files, self._excluded = [], excluded
        for each in folders.find(self._path, excluded, self._only):
            if isinstance(each, File):
                files.append(each)
            else:
                self._skip(each)
        # Two folders that are synced at once must not both find a slug free.
        with FileLock(Path(gettempdir(), f"kith-sync-{token(str(Path.home()))}.lock")):
            entries = FolderEntries(
                self._remote, self._folder.resolve(), self._project, len(files), claiming=self._prune
            )
            try:
                with progress_bars() as progress, closing(Worker()) as worker:
                    self._send_all(self._writes(entries, files, worker, private, progress))
            except (Refused, SetupError):
                if self._counts:
                    messages.print("Only some of the files were sent. Running this again is safe.")
                raise
            finally:
                say_redactions(self._counts["redactions"])
            if not self._files:
                raise SetupError(f"{self._path} has nothing to sync.")
            archived = f", {self._archive(entries)} archived" if self._prune else ""
        results.print(markdown.summary(self._counts) + archived)
        return any(each.failed for each in self._skipped)

    def _writes(
        self, entries: FolderEntries, files: Sequence[File], worker: Worker, private: bool, progress: Progress
    ) -> Iterator[Write]:
        task = progress.add_task("Reading", total=len(files))

        def documents(some: Iterable[File]) -> Iterator[Document]:
            for file in some:
                yield from self._read(file, worker, private)
                progress.advance(task)

        # Markdown goes first and together, since it may have entries that are known only by the rest of it.
        notes = {file: None for file in files if file.name.lower().endswith(folders.MARKDOWN)}
        together = list(documents(notes))
        progress.reset(task, total=len(together) + len(files) - len(notes), description="Syncing")
        for write in entries.writes(together):
            yield write
            progress.advance(task)
        for document in documents(file for file in files if file not in notes):
            yield from entries.writes([document])
            progress.update(task, description=f"Syncing, {len(self._files):,} read")

    def _read(self, file: File, worker: Worker, private: bool) -> Iterator[Document]:
        try:
            for each in worker.run(folders.read, file, private):
                if folders.is_excluded(each.file, self._excluded):  # Such as a channel of a Slack export.
                    self._skip(Skipped(each.file, "", failed=False))
                elif isinstance(each, Skipped):
                    self._skip(each)
                elif each.slug not in self._files:
                    self._files[each.slug] = each.file
                    yield each
                elif not isinstance(each, Message):
                    raise Invalid(f"{self._files[each.slug]} has the slug `{each.slug}` too. Change one of them.")
        except Invalid as error:
            self._skip(Skipped(file.name, error.message))

    def _skip(self, skipped: Skipped) -> None:
        self._skipped.append(skipped)
        if skipped.reason:
            messages.print(plain(f"Skipped {self._folder / skipped.file}: {skipped.reason}"))

    def _send_all(self, writes: Iterable[Write]) -> None:
        """One batch is on its way while the next is read. They arrive in order, so a thread's messages stay so."""
        with ThreadPoolExecutor(1) as sender:
            sending: Future[None] | None = None
            for batch in markdown.batches(writes, lambda write: write.input):
                if sending:
                    sending.result()
                sending = sender.submit(self._send, batch)
            if sending:
                sending.result()

    def _send(self, batch: Sequence[Write]) -> None:
        self._source_ids.update(write.input["sourceId"] for write in batch)
        self._resolve([write.document for write in batch if isinstance(write.document, Message)])
        ready = []
        for write in batch:
            if isinstance(message := write.document, Message):
                linked = [self._entities[message.system, each] for each in message.people[:_MOST_PEOPLE]]
                if None in linked:
                    self._skip(Skipped(message.file, "A message is from or to somebody who was erased.", failed=False))
                    continue
                write.input["entityIds"] = list(dict.fromkeys(linked))
            if write.held and PRUNED in write.held["metadata"]:
                self._remote(_STATUS, id=write.held["id"], status="ACTIVE")
                write.as_stored = False
            if write.undoes_erasure:
                self._skip(Skipped(write.document.file, "It differs only where somebody was erased.", failed=False))
            else:
                ready.append(write)
        for write, stored in markdown.each_answer(self._remote, markdown.MEMORIZE, ready, lambda write: write.input):
            if isinstance(stored, Refused):
                self._skip(Skipped(write.document.file, stored.message))
            else:
                self._counts += markdown.tally([stored | {"changed": stored["changed"] and not write.as_stored}])

    def _resolve(self, found: Sequence[Message]) -> None:
        """Each spelling of a person is a record, so that none overwrites another, and an erasure knows them all."""

        def record(named: tuple[str, Person]) -> dict[str, object]:
            system, person = named
            data = {name: value for name, value in (("name", person.name), ("email", person.email)) if value}
            return {"sourceName": system, "externalId": person.handle or token(*person), "data": data}

        named = {(each.system, person): None for each in found for person in each.people[:_MOST_PEOPLE]}
        for batch in markdown.batches((each for each in named if each not in self._entities), record):
            for each, answer in markdown.each_answer(self._remote, _RESOLVE, batch, record):
                if isinstance(answer, Refused) and answer.extensions["code"] != "CONFLICT":
                    raise answer
                self._entities[each] = None if isinstance(answer, Refused) else answer["entity"]["id"]

    def _archive(self, entries: FolderEntries) -> int:
        """Archive what was deleted, and nothing of a file that was skipped or lies in a folder that was."""
        spared, count = {PurePosixPath(each.file) for each in self._skipped}, 0
        for source_id, held in entries.own.items():
            file = PurePosixPath(str(held["metadata"].get(FILE, "")))
            gone = source_id not in self._source_ids and spared.isdisjoint((file, *file.parents))
            if gone and file.name and file.is_relative_to(self._only) and held["status"] != "ARCHIVED":
                self._remote(_UPDATE, id=held["id"], input={"metadata": held["metadata"] | {PRUNED: True}})
                self._remote(_STATUS, id=held["id"], status="ARCHIVED")
                count += 1
        return count
