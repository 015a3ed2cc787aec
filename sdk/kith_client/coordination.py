"""Who is working on what, who knows about it, and shared knowledge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, NotRequired, TypedDict, Unpack

from kith_client._internal.operations import mutation, query
from kith_client._internal.shapes import At, wire
from kith_client._internal.steps import Calls, Mode, Steps, call
from kith_client.entries import Entry, EntryStatus, EntryType


@dataclass(frozen=True, slots=True)
class Intent:
    """Work that an agent has announced. Its id is its entry's."""

    entry: Entry
    exclusive: bool
    related: bool = False
    """Whether it is on the employer or the people of your entities. Then it only warns."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """Whether an intent was granted, and the other agents' live intents on the same entities."""

    granted: bool
    intent: Intent | None
    others: list[Intent]


@dataclass(frozen=True, slots=True)
class Expert:
    """An agent that has recorded something on a topic or an entity."""

    agent: Annotated[str, At("agent.name")]
    score: float
    entry_count: int
    evidence: list[Entry]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How many of an agent's entries of one type have one status."""

    entry_type: Annotated[EntryType, At("type")]
    status: EntryStatus
    count: int


@dataclass(frozen=True, slots=True)
class TrackRecord:
    """What became of an agent's entries."""

    agent: Annotated[str, At("agent.name")]
    total: int
    outcomes: list[Outcome]


@dataclass(frozen=True, slots=True)
class Synced:
    """What a knowledge sync did."""

    created: int
    updated: int
    unchanged: int
    redactions: int = 0


class KnowledgeInput(TypedDict):
    """One knowledge entry, under its slug."""

    slug: str
    title: NotRequired[str]
    content: NotRequired[str]
    tags: NotRequired[Sequence[str]]


class Whom(TypedDict, total=False):
    """An entity, named in one of three ways."""

    entity_id: str | None
    entity_fields: Mapping[str, Any] | None
    user_id: str


WHOM = "entityId: ID, fields: JSON, userId: ID"


def whom_arguments(whom: Mapping[str, Any]) -> dict[str, Any]:
    return wire(whom, entity_fields="fields")


_DECLARE = mutation("declareIntent(input: DeclareIntentInput!)", Declaration)
_RENEW = mutation("renewIntent(id: ID!)", Declaration)
_END = mutation("endIntent(id: ID!)", Entry)
_INTENTS = query(f"intents({WHOM})", list[Intent])
_EXPERTS = query(f"experts(topic: String, {WHOM}, project: String, limit: Int!)", list[Expert])
_TRACK_RECORD = query("trackRecord(agent: String, project: String, since: DateTime)", TrackRecord)
_SYNC = mutation("syncKnowledge(entries: [KnowledgeInput!]!, project: String, userId: ID)", Synced)


class Coordination(Calls[Mode]):
    @call
    def declare_intent(
        self,
        title: str,
        *,
        entity_ids: Sequence[str] | None = None,
        entity_fields: Mapping[str, Any] | None = None,
        user_id: str | None = None,
        exclusive: bool = False,
        content: str | None = None,
        session_id: str | None = None,
        task_id: str | None = None,
        project: str | None = None,
    ) -> Steps[Declaration]:
        """Announce work on entities, for an hour by default. One of several racing agents gets an exclusive intent."""
        about = {"entity_ids": entity_ids, "entity_fields": entity_fields, "user_id": user_id}
        place = {"session_id": session_id, "task_id": task_id, "project": project}
        return _DECLARE(input=wire({"title": title, "content": content, "exclusive": exclusive, **about, **place}))

    @call
    def renew_intent(self, id: str) -> Steps[Declaration]:
        """Start the time of your own live intent afresh."""
        return _RENEW(id=id)

    @call
    def end_intent(self, id: str) -> Steps[Entry]:
        """End your own intent, which frees its entities."""
        return _END(id=id)

    @call
    def intents(self, **whom: Unpack[Whom]) -> Steps[list[Intent]]:
        """Every agent's live intents on one entity."""
        return _INTENTS(**whom_arguments(whom))

    @call
    def experts(
        self, topic: str | None = None, *, project: str | None = None, limit: int = 5, **whom: Unpack[Whom]
    ) -> Steps[list[Expert]]:
        """The agents, ranked by what they have recorded on a topic or an entity."""
        return _EXPERTS(topic=topic, project=project, limit=limit, **whom_arguments(whom))

    @call
    def track_record(
        self, agent: str | None = None, *, project: str | None = None, since: datetime | None = None
    ) -> Steps[TrackRecord]:
        """An agent's entries, counted by type and status. The default agent is the caller."""
        return _TRACK_RECORD(agent=agent, project=project, since=since)

    @call
    def sync_knowledge(
        self, entries: Sequence[KnowledgeInput], *, project: str | None = None, user_id: str | None = None
    ) -> Steps[Synced]:
        """Create or update a knowledge entry for each slug: up to 500, all or nothing."""
        return _SYNC(entries=list(entries), project=project, user_id=user_id)
