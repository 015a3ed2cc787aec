"""What callers send about notes and conversations."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.inputs import argument, input_type
from kith.ml.noticing import Speaker
from kith.notebooks.models.conversations import ConversationFilter, NoticingState, StartConversationInput
from kith.notebooks.models.notes import AddNoteInput, NoteFilter, NoteScope
from kith.notebooks.models.turns import TurnInput

strawberry.enum(
    NoteScope, description="AGENT_GLOBAL: a business note. PER_CONTACT: about one person. PER_SESSION: a working note."
)
strawberry.enum(Speaker, description="Who said a turn: the person in CONTACT with the agent, or the AGENT.")
strawberry.enum(
    NoticingState,
    description="PENDING: the conversation is open, or its job is unfinished. DONE: it has run. FAILED: it gave up, "
    "and can be retried. OFF: memory was off, so it never runs.",
)

AGENT = "The agent's name. The default is the key's agent, or X-Kith-Agent."
CONTACT_KEY = "A phone number or email address as people type it, another handle, or `user:ID`."

NoteId = Annotated[ID, argument("The note's id.")]


input_type(
    AddNoteInput,
    "A note to add. Its scope says which key it needs; a conversation can supply that.",
    "scope",
    "content",
    scope="Whom it is about.",
    content="Its words. Sensitive numbers are replaced.",
    agent=AGENT,
    contact_key=f"For PER_CONTACT. {CONTACT_KEY}",
    session_key="For PER_SESSION. The latest conversation under this key becomes its source.",
    conversation_id="Where it was learned. A business note loses what identifies the caller, and any other takes "
    "that audience.",
)


input_type(
    NoteFilter,
    "Which notes are wanted. All of the given fields must match.",
    "agent",
    "scope",
    scope="Only this scope.",
    contact_key=f"About this person. {CONTACT_KEY}",
    session_key="This session's working notes.",
    line_id="Produced by this line.",
)


NotesWanted = Annotated[NoteFilter, argument("Which notes to consider.")]


input_type(
    StartConversationInput,
    "A conversation to start.",
    agent=AGENT,
    contact_key=f"Who is calling. {CONTACT_KEY} A withheld or shared number identifies nobody.",
)


input_type(
    TurnInput, "Something that was said.", speaker="Who said it.", text="The words. Sensitive numbers are replaced."
)


input_type(
    ConversationFilter,
    "Which conversations are wanted. All of the given fields must match.",
    contact_key=f"With this person. {CONTACT_KEY}",
    session_key="Under this session key.",
    noticing="In this state, such as FAILED.",
)
