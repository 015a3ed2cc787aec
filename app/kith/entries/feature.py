"""What whole-graph work needs to know of entries."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import datetime

from kith.core.changes import Subject
from kith.core.graph import Node
from kith.core.registry import Feature, Kind, Values
from kith.db.writer import Transaction
from kith.entities.service.regrouping import Regrouping
from kith.entries import indexing
from kith.entries.drafts import default_title, source_key, without_words
from kith.entries.models import Entry, metadata_terms
from kith.entries.repository import links
from kith.entries.service.holdings import EntryHoldings


@asynccontextmanager
async def _regrouping(transaction: Transaction, change: Regrouping) -> AsyncIterator[None]:
    yield
    change.moved += await links.follow(transaction, change.merges, change.split)


def _faults(node: Node) -> Iterator[str]:
    entry = node.read()
    if len(set(node.linked("ABOUT"))) < len(node.linked("ABOUT")):
        yield "is linked twice to one entity"
    if node.linked("SUPERSEDES") not in ([], [entry.replaced_by]):
        yield "has SUPERSEDES links that disagree with its `replaced_by`"
    if entry.purged and entry != without_words(entry):
        yield "was purged, and has words"


def _blanked(before: Values, after: Values) -> Values:
    # A default title can end in the middle of a name or a number.
    follows = before.get("content") and before["title"] == default_title(before["content"])
    title = default_title(after["content"]) if follows else after["title"]
    return {"title": title, "source_key": source_key(after["org"], after), **filtered_on(after)}


def filtered_on(values: Values) -> Values:
    return {"metadata_terms": metadata_terms(json.loads(values.get("metadata", "null"))) or None}


FEATURE = Feature(
    {
        "Entry": Kind(
            Entry,
            links={
                "WROTE": "Agent",
                "ABOUT": "Entity",
                "WAS_ABOUT": "Entity",
                "SUPERSEDES": "Memory",
                "REPLACES": "Memory",
            },
            incoming=["WROTE", "SUPERSEDES", "REPLACES"],
            echoed={"WROTE": "author"},
            labels=["Memory", "Exclusive"],
            subject=Subject.ENTRY,
            keys=lambda values: {"source_key": source_key(values["org"], values)},
            faults=_faults,
            blanked=_blanked,
            texts=lambda entry: () if entry.purged else indexing.Wording.of(entry).texts(),
            metadata=lambda node: indexing.passage_metadata(node.properties["org"], node.read(), node.linked("ABOUT")),
        ),
        "Revision": Kind(
            Entry,
            needs={"revision_id": str, "until": datetime},
            part_of="Memory",
            links={"REVISION_OF": "Memory"},
            echoed={"REVISION_OF": "id"},
            blanked=_blanked,
        ),
    },
    _regrouping,
    EntryHoldings.find,
)
