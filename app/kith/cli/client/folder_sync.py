"""Sends a folder's files as knowledge, so that none replaces another folder's file of the same name.

An entry's source type names its folder. One that names none, or none on this machine, goes by its text.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from filelock import FileLock
from rapidfuzz.distance import Indel

from kith.cli.client import markdown
from kith.cli.output import messages, plain
from kith.coordination.models import KnowledgeInput
from kith.entries.models import EntryStatus
from kith.runtime.client import Remote

_FOLDER = "folder:"
_WORDS = 5000
_HELD = """query ($filter: EntryFilter, $after: String) { entries(filter: $filter, first: 100, after: $after) {
  nodes { sourceId sourceType project %s } pageInfo { hasNextPage endCursor }
} }"""

Held = Mapping[str, Any]


class FolderSync:
    def __init__(self, remote: Remote, folder: Path, project: str | None) -> None:
        self._remote = remote
        self._name = folder.resolve().name
        self._source = f"{_FOLDER}{folder.resolve()}"
        self._project = project and project.strip()
        self._as_stored: set[str] = set()

    def run(self, files: Sequence[KnowledgeInput]) -> None:
        # Two folders that are synced at once must not both find a slug free.
        with FileLock(Path(gettempdir(), f"kith-sync-{os.getuid()}.lock")):
            markdown.send(list(self._inputs(files)), self._send)

    def _inputs(self, files: Sequence[KnowledgeInput]) -> Iterator[dict[str, Any]]:
        prefix = re.compile(rf"^{re.escape(self._name)}(?:-\d+)?:")
        own = [each["sourceId"] for each in self._held("", sourceType=self._source) if each["sourceId"]]
        slugs = {prefix.sub("", slug): slug for slug in own} | {slug: slug for slug in own}
        places = {file.slug: self._place(file) for file in files if file.slug not in slugs}
        # A file that was rewritten is known by the others, if most of them are found as they are.
        found = Counter(self._fits(file, held) for file in files if (held := places.get(file.slug, ("", None))[1]))
        for file in files:
            slug, held = places.get(file.slug) or (slugs[file.slug], None)
            sent = file.model_dump(exclude={"slug"}, exclude_unset=True)
            source = self._source
            if held and (self._fits(file, held) or found[True] > found[False]):
                slug = held["sourceId"]
                if sent.items() <= held.items():
                    self._as_stored.add(slug)
                    # Copies of one folder on several machines must not add a revision each in turn.
                    source = held["sourceType"] if self._is_namesake(held) else source
            elif file.slug in places and slug != file.slug:
                messages.print(plain(f"Another entry has the slug `{file.slug}`, so this folder's is `{slug}`."))
            yield sent | {"type": "KNOWLEDGE", "sourceId": slug, "sourceType": source, "project": self._project}

    def _place(self, file: KnowledgeInput) -> tuple[str, Held | None]:
        """The first free slug for a file, and the likeliest entry before it that no folder here lays claim to."""
        slug, unclaimed = file.slug, []
        for n in count(1):
            if (held := next(self._held("title content tags", sourceId=slug), None)) is None:
                break
            source = held["sourceType"]
            if source is None or (source.startswith(_FOLDER) and not Path(source.removeprefix(_FOLDER)).is_dir()):
                unclaimed.append(held)
            slug = f"{self._name}{f'-{n}' if n > 1 else ''}:{file.slug}"
        return slug, max(unclaimed, key=lambda held: self._fits(file, held), default=None)

    def _fits(self, file: KnowledgeInput, held: Held) -> bool:
        """Whether the entry has the file's title and most of its words, or all if it names another folder."""
        ours, theirs = ((text or "").split()[:_WORDS] for text in (file.content, held["content"]))
        shared = Indel.normalized_similarity(ours, theirs) if file.title == held["title"] else 0
        return shared == 1 or (shared > 0.5 and (held["sourceType"] is None or self._is_namesake(held)))

    def _is_namesake(self, held: Held) -> bool:
        return Path(held["sourceType"] or "").name == self._name

    def _held(self, fields: str, **wanted: str) -> Iterator[Held]:
        filter = wanted | {"project": self._project, "statuses": [status.name for status in EntryStatus]}
        return (each for each in self._remote.nodes(_HELD % fields, filter=filter) if each["project"] == self._project)

    def _send(self, batch: Sequence[Mapping[str, Any]]) -> Mapping[str, int]:
        stored = self._remote(markdown.MEMORIZE, inputs=batch)
        for sent, each in zip(batch, stored, strict=True):
            each["changed"] &= sent["sourceId"] not in self._as_stored
        return markdown.tally(stored)
