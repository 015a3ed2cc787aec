"""A note and a conversation, which lead to each other."""

from asyncio import gather
from datetime import datetime

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.agents import Agent, Line, Named
from kith.api.graphql.connections import Connection, Listing, counted
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, field, resolver
from kith.api.graphql.mentions import mentions_in
from kith.api.graphql.node import Node
from kith.api.graphql.notebooks import inputs  # noqa: F401  (it describes the enums)
from kith.api.graphql.relations import computed, related
from kith.core.pagination import Slice
from kith.ml.noticing import Speaker
from kith.notebooks.models import conversations, notes
from kith.notebooks.models.conversations import NoticingState
from kith.notebooks.models.notes import NoteScope
from kith.notebooks.models.turns import StoredTurn


@strawberry.type(description="Something that one agent noticed. Those who may read where it was learned can read it.")
class Note(Node):
    scope: NoteScope = field("Whom it is about.")
    content: str = field("Its words.")
    contact_key: str | None = field("The person's stored key.")
    session_key: str | None = field("A working note's session.")
    remember_always: bool = field("Whether it is reread first, in every conversation.")
    hearsay: bool = field("Whether it is a business note from a caller's words that nobody has confirmed.")
    held_back: bool = field("Whether it is a business note that reaches no other caller until it is confirmed.")
    set_aside: bool = field("Whether it was made when others held its contact key, and so is reread to nobody.")
    redactions: int = field("How many sensitive numbers were replaced in it.")
    line_text: str | None = field("The line's words when it produced this note.")
    line_texts: list[str] = field("The same for every line that it answers, that one first.")
    created_at: datetime = field("When it was noted.")
    learned_at: datetime = field("When it was last said.")
    expires_at: datetime | None = field("When it is deleted for good, whatever the retention periods.")
    agent = computed("The agent whose note it is.", Agent, lambda note: Named(note.agent))
    mentions = mentions_in(lambda note: note.content)
    line = related(
        "The first line that produced it, unless that has been removed.",
        Line | None,
        lambda services: services.notebooks.lines.by_ids,
        by="line_id",
    )
    conversation = related(
        "Where it was learned, if the caller may read that.",
        "Conversation | None",
        lambda services: services.notebooks.transcripts.by_ids,
        by="conversation_id",
    )

    @resolver("Every line that it answers, but for those that have been removed.", list[Line])
    @staticmethod
    async def lines(note: Parent[notes.Note], info: Info) -> list[object]:
        by_ids = info.context.services.notebooks.lines.by_ids
        return list(filter(None, await gather(*(info.context.load(by_ids, each) for each in note.line_ids))))


@strawberry.type(description="A note as it stood when a conversation reread it.")
class RereadNote:
    id: ID = field("The note's id. A normalized cache must not key this type by it.")
    content: str = field("Its words then, after `[hearsay]` if it was.")
    scope: NoteScope = field("Whom it is about.")
    hearsay: bool = field("Whether it came from a caller's words, unconfirmed.")
    remember_always: bool = field("Whether it was remembered always.")
    learned_at: datetime = field("When it had last been said.")


@strawberry.type(description="Something that was said.")
class Turn:
    id: ID = field("Its id.")
    position: int = field("Its place in the conversation, from 0.")
    speaker: Speaker = field("Who said it.")
    text: str = field("The words.")
    redactions: int = field("How many sensitive numbers were replaced in it.")
    at: datetime = field("When it was added.")
    searchable: bool = field("Whether searches and briefings find it.")
    withdrawn: bool = field("Whether it was forgotten, and so is never found again.")
    occurred_at = computed("When it was said.", datetime, lambda turn: turn.said_at)
    mentions = mentions_in(lambda turn: turn.text)
    conversation = related(
        "Its conversation, if the caller may read that.",
        "Conversation | None",
        lambda services: services.notebooks.transcripts.by_ids,
        by="conversation_id",
    )


@strawberry.type(description="One agent's talk with somebody: what it knew then, what was said, and what it noted.")
class Conversation(Node):
    contact_key: str | None = field("The caller's stored key. Null if it was withheld.")
    identified: bool = field(
        "Whether that key is the caller's own. If not, no note about a person is reread or noticed."
    )
    session_key: str = field("The key of its working notes.")
    noticing: NoticingState = field("How its noticing stands.")
    reason: str | None = field("Why it noted nothing, or why the last attempt failed.")
    attempts: int = field("How often noticing has been attempted.")
    redactions: int = field("How many sensitive numbers were replaced in its turns.")
    transcript_expired: bool = field("Whether its turns were deleted by the retention period.")
    searchable: bool = field("Whether searches and briefings find its turns.")
    time_zone: str | None = field("The zone in which its dates are read. Null for UTC.")
    occurred_at = computed("When it took place.", datetime, lambda held: held.occurred_at or held.started_at)
    started_at: datetime = field("When it started.")
    ended_at: datetime | None = field("When it ended, or was found idle.")
    audience = computed(
        "Who may read it. Null for the whole organization.",
        str | None,
        lambda conversation: conversation.audience or None,
    )
    agent = computed("The agent that held it.", Agent, lambda conversation: Named(conversation.agent))
    reread = related(
        "What the agent reread, as it was then: the notes remembered always, the latest of every line, then the rest. "
        "A note that has been deleted, or that the caller may not read, is left out.",
        list[RereadNote],
        lambda services: services.notebooks.transcripts.rereads,
    )
    noted = related(
        "What was noted from it, as it is now, oldest first.",
        list[Note],
        lambda services: services.notebooks.transcripts.noted,
    )

    @resolver("Its transcript, in order.", Connection[Turn])
    @staticmethod
    async def turns(
        conversation: Parent[conversations.Conversation], info: Info, first: First = 100, after: After = None
    ) -> Listing[StoredTurn]:
        context = info.context
        page = await context.load(
            context.services.notebooks.transcripts.turns, conversation.id, context.window(first, after)
        )
        return Listing(page or Slice(), counted(0 if conversation.transcript_expired else conversation.turn_count))
