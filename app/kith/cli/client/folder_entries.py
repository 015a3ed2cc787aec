"""Which entry is whose, so that no file replaces another folder's file of the same name.

An entry's source type names its folder. One that names none, or none on this machine, goes by its text.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Indel

from kith.cli.output import messages, plain
from kith.cli.readers.documents import PROPERTIES
from kith.cli.readers.models import Document, Message
from kith.entries.citations import FILE, FIRST_PAGE, FOLDER
from kith.entries.models import EntryStatus
from kith.privacy.blanking import ERASED
from kith.runtime.client import Remote

PRUNED = "pruned"
"""In the metadata of an entry that a sync archived. One that somebody else archived stays so."""
_TEXTS = ("title", "summary", "content")
_WORDS = 5000
_PLACEHOLDER = re.compile(r"\[[a-z_ ]+\]")
_LONGEST_REPLACED = 200
_LISTED_FOR_A_FILE = 10
_ENTRIES = """query ($filter: EntryFilter, $after: String) { entries(filter: $filter, first: 100, after: $after) {
  nodes { sourceId %s } pageInfo { hasNextPage endCursor }
} }"""
_HELD = _ENTRIES % "id status sourceType project metadata title summary content tags"

Held = dict[str, Any]


@dataclass
class Write:
    document: Document
    input: dict[str, Any]
    held: Held | None
    as_stored: bool = False
    """Whether it only tells an entry where its file is."""

    @property
    def undoes_erasure(self) -> bool:
        """Whether the entry is the file's text still, but for somebody who was erased from it."""
        if self.held is None or _erasures(self.held) <= _erasures(self.input):
            return False
        return all(_blanked(self.input[name] or "", self.held[name] or "") for name in self.input.keys() & _TEXTS)


class FolderEntries:
    def __init__(self, remote: Remote, folder: Path, project: str | None, files: int, *, claiming: bool) -> None:
        """`claiming` takes entries over from a copy of the folder on another machine, even if nothing has changed."""
        self._remote, self._name, self._source = remote, folder.name, f"{FOLDER}{folder}"
        self._project, self._claiming = project and project.strip(), claiming
        self._filter = {"project": self._project, "statuses": [status.name for status in EntryStatus]}
        self.own = self._listed(sourceType=self._source)
        prefix = re.compile(rf"^{re.escape(self._name)}(?:-\d+)?:")
        self._by_slug = {prefix.sub("", slug): held for slug, held in self.own.items()} | self.own
        self._taken = self._slugs(most=(files - len(self.own)) * _LISTED_FOR_A_FILE)
        self._messages: dict[str, dict[str, Held]] = {}
        self._found: Counter[bool] = Counter()

    def writes(self, documents: Sequence[Document]) -> Iterator[Write]:
        new = [each for each in documents if not isinstance(each, Message) and each.slug not in self._by_slug]
        places = {each.slug: self._place(each) for each in new}
        # A file that was rewritten is known by the others, if most of them are found as they are.
        self._found.update(self._fits(each, held) for each in new if (held := places[each.slug][1]))
        for each in documents:
            if isinstance(each, Message):
                yield self._message(each)
            elif each.slug not in places:
                yield self._write(each, self._by_slug[each.slug])
            elif (held := places[each.slug][1]) and (self._fits(each, held) or self._found[True] > self._found[False]):
                yield self._taken_over(each, held)
            else:
                if (slug := places[each.slug][0]) != each.slug:
                    messages.print(plain(f"Another entry has the slug `{each.slug}`, so this folder's is `{slug}`."))
                yield self._write(each, None, sourceId=slug)

    def _write(self, document: Document, held: Held | None, **fields: object) -> Write:
        before = held["metadata"] if held else {}
        kept = {name: value for name, value in before.items() if name not in (PRUNED, PROPERTIES, FIRST_PAGE)}
        sent = {
            "type": "KNOWLEDGE",
            "sourceId": held["sourceId"] if held else document.slug,
            "sourceType": self._source,
            "project": self._project,
            "title": document.title,
            "content": document.content,
            "metadata": dict(sorted((kept | document.metadata | {FILE: document.file}).items())),
        }
        if document.summary or PROPERTIES in before:
            sent["summary"] = document.summary
        if document.tags is not None:
            sent["tags"] = document.tags
        return Write(document, sent | fields, held)

    def _taken_over(self, document: Document, held: Held) -> Write:
        write = self._write(document, held)
        write.as_stored = all(write.input.get(name, held[name]) == held[name] for name in (*_TEXTS, "tags"))
        if write.as_stored and self._is_copy(held):
            write.input["sourceType"] = held["sourceType"]
        return write

    def _message(self, message: Message) -> Write:
        """A message that several folders hold is one entry, which stays the first one's."""
        if message.system not in self._messages:
            self._messages[message.system] = self._listed(sourceName=message.system)
        held = self._messages[message.system].get(message.slug)
        write = self._write(message, held, sessionId=message.thread, sourceNames=[message.system])
        if at := message.sent_at:
            write.input |= {"occurredAt": at.isoformat()} | ({"timeZone": f"{at:%z}"} if at.utcoffset() else {})
        theirs = held and held["sourceType"] != self._source and PRUNED not in held["metadata"]
        if held and theirs and (_is_claimed(held) or self._is_copy(held)):
            del write.input["sourceType"], write.input["metadata"]
        return write

    def _place(self, document: Document) -> tuple[str, Held | None]:
        """The first free slug for a file, and the likeliest entry before it that no folder here lays claim to."""
        slug, unclaimed = document.slug, []
        for n in count(1):
            free = self._taken is not None and slug not in self._taken
            if free or (held := next(self._held(sourceId=slug), None)) is None:
                break
            if not _is_claimed(held):
                unclaimed.append(held)
            slug = f"{self._name}{f'-{n}' if n > 1 else ''}:{document.slug}"
        return slug, max(unclaimed, key=lambda held: self._fits(document, held), default=None)

    def _fits(self, document: Document, held: Held) -> bool:
        """Whether the entry has the file's title and most of its words, or all if it names another folder."""
        ours, theirs = ((text or "").split()[:_WORDS] for text in (document.content, held["content"]))
        shared = Indel.normalized_similarity(ours, theirs) if document.title == held["title"] else 0
        return shared == 1 or (shared > 0.5 and (held["sourceType"] is None or self._is_namesake(held)))

    def _is_namesake(self, held: Held) -> bool:
        return Path(held["sourceType"] or "").name == self._name

    def _is_copy(self, held: Held) -> bool:
        """Copies of one folder on several machines must not add a revision each in turn."""
        return self._is_namesake(held) and not self._claiming

    def _listed(self, **wanted: str) -> dict[str, Held]:
        """By source id. Only a text with an erasure is needed again, and a mailbox's would fill the memory."""
        found = (each for each in self._held(**wanted) if each["sourceId"])
        return {each["sourceId"]: each if _erasures(each) else each | {"content": None} for each in found}

    def _slugs(self, most: int) -> set[str] | None:
        """All that are taken, if they are so few that listing them is quicker than asking for each new file's."""
        listed = list(islice(self._remote.nodes(_ENTRIES % "", filter=self._filter), max(most, 0)))
        return {each["sourceId"] for each in listed} if len(listed) < most else None

    def _held(self, **wanted: str) -> Iterator[Held]:
        for each in self._remote.nodes(_HELD, filter=self._filter | wanted):
            if each["project"] == self._project:
                yield each if isinstance(each["metadata"], dict) else each | {"metadata": {}}


def _is_claimed(held: Held) -> bool:
    source = held["sourceType"]
    return source is not None and (not source.startswith(FOLDER) or Path(source.removeprefix(FOLDER)).is_dir())


def _erasures(entry: Held) -> int:
    return sum((entry.get(name) or "").count(ERASED) for name in _TEXTS)


def _blanked(text: str, stored: str) -> bool:
    """Whether `stored` is `text` with placeholders for some short stretches."""
    first, *rest = _PLACEHOLDER.split(stored)
    if not rest or not (text.startswith(first) and text.endswith(rest[-1])):
        return text == stored
    end = len(first)
    for piece in rest[:-1]:
        if (at := text.find(piece, end, end + _LONGEST_REPLACED + len(piece))) < 0:
            return False
        end = at + len(piece)
    return 0 <= len(text) - len(rest[-1]) - end <= _LONGEST_REPLACED
