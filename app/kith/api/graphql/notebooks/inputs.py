"""What callers send about notes and conversations."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.fields import argument, field, optional
from kith.ml.noticing import Speaker
from kith.notebooks.models.conversations import NoticingState
from kith.notebooks.models.notes import NoteScope

strawberry.enum(
    NoteScope,
    description="AGENT_GLOBAL: a business note. PER_CONTACT: about one person. PER_SESSION: a working note.",
)
strawberry.enum(Speaker, description="Who said a turn: the person in CONTACT with the agent, or the AGENT.")
strawberry.enum(
    NoticingState,
    description="PENDING: the conversation is open, or its job is unfinished. DONE: it has run. FAILED: it gave up, "
    "and can be retried. OFF: memory was off, so it never runs.",
)

_AGENT = "The agent's name. The default is the key's agent, or X-Kith-Agent."
_CONTACT_KEY = "A phone number or email address as people type it, another handle, or `user:ID`."

AgentName = Annotated[str | None, argument(_AGENT)]
ContactKey = Annotated[str, argument(_CONTACT_KEY)]
NoteId = Annotated[ID, argument("The note's id.")]


@strawberry.input(description="A note to add. Its scope says which key it needs; a conversation can supply that.")
class AddNoteInput:
    scope: NoteScope = field("Whom it is about.")
    content: str = field("Its words. Sensitive numbers are replaced.")
    agent: str | None = optional(_AGENT)
    contact_key: str | None = optional(f"For PER_CONTACT. {_CONTACT_KEY}")
    session_key: str | None = optional("For PER_SESSION. The latest conversation under this key becomes its source.")
    conversation_id: ID | None = optional(
        "Where it was learned, which gives it that audience. A business note loses what identifies the caller."
    )
    expires_at: datetime | None = optional("When it is deleted for good. The default is never.")


@strawberry.input(description="Which notes are wanted. All of the given fields must match.")
class NoteFilter:
    agent: str | None = optional("Only this agent's. The default is every agent's that the key reaches.")
    scope: NoteScope | None = optional("Only this scope.")
    contact_key: str | None = optional(f"About this person. {_CONTACT_KEY}")
    session_key: str | None = optional("This session's working notes.")
    line_id: ID | None = optional("Produced by this line.")


NotesWanted = Annotated[NoteFilter | None, argument("Which notes to consider.")]


@strawberry.input(description="A conversation to start.")
class StartConversationInput:
    agent: str | None = optional(_AGENT)
    contact_key: str | None = optional(f"Who is calling. {_CONTACT_KEY} A withheld or shared number identifies nobody.")
    session_key: str | None = optional("The key for its working notes. The default is its id.")
    audience: str | None = optional("Who may read it and what is learned in it. The default is the whole organization.")


@strawberry.input(description="Something that was said.")
class TurnInput:
    speaker: Speaker = field("Who said it.")
    text: str = field("The words. Sensitive numbers are replaced.")


@strawberry.input(description="Which conversations are wanted. All of the given fields must match.")
class ConversationFilter:
    agent: str | None = optional("Only this agent's. The default is every agent's that the key reaches.")
    contact_key: str | None = optional(f"With this person. {_CONTACT_KEY}")
    session_key: str | None = optional("Under this session key.")
    noticing: NoticingState | None = optional("In this state, such as FAILED.")
