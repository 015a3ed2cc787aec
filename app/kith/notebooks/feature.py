"""What whole-graph work needs to know of notebooks."""

from collections.abc import Iterator
from datetime import datetime

from kith.core.changes import Subject
from kith.core.graph import Node
from kith.core.registry import Feature, Kind, Values
from kith.entities.contact_keys import contact_id
from kith.ml.noticing import gist
from kith.notebooks.models.agents import Line
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.notes import Note, NoteScope, space
from kith.notebooks.models.readers import EVERYONE
from kith.notebooks.models.turns import StoredTurn, turn_id
from kith.notebooks.service.holdings import NotebookHoldings
from kith.notebooks.service.key_holders import following_holders
from kith.search.chunking import pieces


def _note_keys(values: Values) -> dict[str, str | None]:
    org, key = values["org"], values.get("contact_key")
    within = space(org, values["agent"], values["scope"], key or values.get("session_key"))
    return {"space": within, "contact_id": key and contact_id(org, key)}


def _conversation_keys(values: Values) -> dict[str, str | None]:
    org, key = values["org"], values.get("contact_key")
    session = space(org, values["agent"], NoteScope.PER_SESSION, values["session_key"])
    return {"session_space": session, "contact_id": key and contact_id(org, key)}


def _note_faults(node: Node) -> Iterator[str]:
    note = node.read()
    if note.scope is NoteScope.AGENT_GLOBAL and note.audience != EVERYONE and not note.unconfirmed:
        yield "is a confirmed business note with an audience"
    if node.properties.get("open_space") != note.open_space:
        yield "has an `open_space` that disagrees with its audience"


FEATURE = Feature(
    {
        "Line": Kind(
            Line, links={"FOLLOWS": "Agent"}, incoming=["FOLLOWS"], echoed={"FOLLOWS": "agent"}, subject=Subject.LINE
        ),
        "Contact": Kind(needs={"id": str, "key": str}, keys=lambda its: {"id": contact_id(its["org"], its["key"])}),
        "Note": Kind(
            Note,
            links={
                "NOTED": "Agent",
                "PRODUCED": "Line",
                "ABOUT": "Contact",
                "LEARNED_IN": "Conversation",
                "REPLACES": "Memory",
            },
            incoming=["NOTED", "PRODUCED", "REPLACES"],
            echoed={"NOTED": "agent", "ABOUT": "contact_id"},
            labels=["Memory"],
            subject=Subject.NOTE,
            keys=_note_keys,
            faults=_note_faults,
            blanked=lambda _, after: _note_keys(after) | {"gist": gist(after["content"])},
            texts=lambda note: pieces(note.content),
            metadata=lambda node: node.read().passage_metadata(node.properties["org"]),
        ),
        "Conversation": Kind(
            Conversation,
            links={"HELD": "Agent", "WITH": "Contact", "REREAD": "Memory"},
            incoming=["HELD"],
            echoed={"HELD": "agent", "WITH": "contact_id"},
            subject=Subject.CONVERSATION,
            keys=_conversation_keys,
            # A noticing job that is under way has read the old words, and must start again.
            blanked=lambda _, after: _conversation_keys(after) | {"lease": None},
        ),
        "Turn": Kind(
            StoredTurn,
            key="conversation_id",
            part_of="Conversation",
            links={"SAID_IN": "Conversation", "REPLACES": "Memory"},
            incoming=["REPLACES"],
            echoed={"SAID_IN": "conversation_id"},
            labels=["Memory"],
            subject=Subject.TURN,
            keys=lambda its: {
                "id": turn_id(its["conversation_id"], its["position"]) if its.get("searchable") else None
            },
            texts=lambda turn: pieces(turn.text) if turn.text.strip() else (),
            metadata=lambda node: node.read().passage_metadata(node.properties["org"]),
        ),
        "Session": Kind(needs={"id": str, "digests": str, "at": datetime}),
        "Sheet": Kind(key="space", links={"ON": "Contact"}, summed=True),
    },
    following_holders,
    NotebookHoldings.find,
)
