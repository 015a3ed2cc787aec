"""The clients, and the few verbs that most agents need."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any, Self, TypedDict, Unpack

import httpx

from kith_client._internal.connection import Connection, Request
from kith_client._internal.messages import Messages, turns
from kith_client._internal.operations import Listing, lookup, mutation, query
from kith_client._internal.shapes import wire
from kith_client._internal.steps import Awaiting, Blocking, Calls, Mode, Steps, call
from kith_client._internal.tools import bound_tools
from kith_client.conversations import Conversation, Conversations, noticed
from kith_client.coordination import WHOM, Coordination, Whom, whom_arguments
from kith_client.entries import Entries, Entry, EntryFields, EntryFilter, entry_filter, entry_input
from kith_client.errors import Invalid
from kith_client.identity import EntityKind, Identity, Resolution
from kith_client.notebooks import Notebooks
from kith_client.pages import Pages
from kith_client.people import People
from kith_client.relations import Relations
from kith_client.searching import SEARCH, UNDO_REPLACEMENT, Hit, MemoryKind

DEFAULT_AGENT = "assistant"
"""Whose notebook `add` and `search` use when neither the client nor its key names an agent."""


@dataclass(frozen=True, slots=True)
class Briefing:
    """A block for a prompt, in which each fact is dated and cited by id."""

    text: str
    tokens: int
    cited_ids: list[str]
    truncated: bool


_MEMORIZE = mutation("memorize(input: MemorizeInput!).entry", Entry)
_RECALL = Listing("recall(entityId: ID, fields: JSON, filter: EntryFilter, asOf: DateTime)", Entry)
_RESOLVE = mutation("resolve(input: ResolveInput!)", Resolution)
_ADD = mutation("addConversation(input: StartConversationInput!, turns: [TurnInput!]!)", Conversation)
_BRIEFING = query(
    f"briefing({WHOM}, contactKey: String, project: String, question: String, tokenBudget: Int!, agent: String, "
    "timeZone: String)",
    Briefing,
)
_BOUND_AGENT = lookup("me.boundAgent", str)


class _Verbs(Calls[Mode]):
    def __init__(self, runner: Mode) -> None:
        self._runner = runner
        self._agent: str | None = runner.connection.agent
        self.entries: Entries[Mode] = Entries(runner)
        self.identity: Identity[Mode] = Identity(runner)
        self.relations: Relations[Mode] = Relations(runner)
        self.coordination: Coordination[Mode] = Coordination(runner)
        self.conversations: Conversations[Mode] = Conversations(runner)
        self.notebooks: Notebooks[Mode] = Notebooks(runner)
        self.pages: Pages[Mode] = Pages(runner)
        self.people: People[Mode] = People(runner)

    @call
    def memorize(self, content: str | None = None, **fields: Unpack[EntryFields]) -> Steps[Entry]:
        """Store an entry, or update the one with this `source_id`. It needs content or a title."""
        return _MEMORIZE(input=entry_input({"content": content, **fields}))

    @call
    def recall(
        self,
        *,
        entity_fields: Mapping[str, Any] | None = None,
        user_id: str | None = None,
        limit: int | None = None,
        as_of: datetime | None = None,
        **wanted: Unpack[EntryFilter],
    ) -> Steps[list[Entry]]:
        """All the entries about an `entity_id`, `entity_fields` or `user_id`, newest first. It creates nothing."""
        entity_id = wanted.pop("entity_id", None)
        filter = entry_filter(wanted, user_id)
        return _RECALL(limit, entity_id=entity_id, fields=entity_fields, filter=filter, as_of=as_of)

    @call
    def search(
        self,
        query: str,
        limit: int = 20,
        *,
        user_id: str | None = None,
        contact_key: str | None = None,
        entity_fields: Mapping[str, Any] | None = None,
        kinds: Sequence[MemoryKind] | None = None,
        min_relevance: float = 0,
        everybody: bool = False,
        rerank: bool = False,
        time_zone: str | None = None,
        **wanted: Unpack[EntryFilter],
    ) -> Steps[list[Hit]]:
        """The entries, notes, turns and pages that best answer a question.

        A person's turns, notes and pages come only when the search names them. A filter on what only entries have,
        such as tags, finds entries only.
        """
        whom = {"contact_key": contact_key, "fields": entity_fields, "agent": (yield from self._notebook())}
        how = {"min_relevance": min_relevance, "everybody": everybody, "rerank": rerank, "time_zone": time_zone}
        return (
            yield from SEARCH(
                query=query, kinds=kinds, filter=entry_filter(wanted, user_id), limit=limit, **whom, **how
            )
        )

    @call
    def undo_replacement(self, id: str) -> Steps[bool]:
        """Make an outdated hit current again, and say whether it was outdated. Needs `manage`."""
        return UNDO_REPLACEMENT(id=id)

    @call
    def resolve(
        self,
        source_name: str,
        external_id: str,
        data: Mapping[str, Any],
        *,
        kind: EntityKind | None = None,
        user_id: str | None = None,
        afresh: bool = False,
    ) -> Steps[Resolution]:
        """File what one system knows under the entity that it describes, and read that entity's entries.

        The id of a record that was erased raises `Conflict`, unless the person starts `afresh`.
        """
        record = {"source_name": source_name, "external_id": external_id, "data": data}
        return _RESOLVE(input=wire({**record, "kind": kind, "user_id": user_id, "afresh": afresh}))

    @call
    def add(
        self,
        messages: Messages,
        *,
        user_id: str,
        session_key: str | None = None,
        audience: str | None = None,
        occurred_at: datetime | date | str | None = None,
        time_zone: str | None = None,
        searchable: bool = True,
        wait: bool = False,
        timeout: float = 120,
    ) -> Steps[Conversation]:
        """Remember what was said with a user. It can be searched as soon as this returns.

        `messages` is a string, one chat message or a list of them. The same `session_key` continues a conversation,
        and skips the messages that were sent before. The agent then notes what its lines ask for, in the background.
        `wait` waits up to `timeout` seconds for that, and for the facts that changed to be marked as outdated. The
        result's `noticing` and `noted` say how it went.
        """
        if (key := _contact_key(user_id)) is None:
            raise Invalid("`user_id` cannot be blank, or end in a space.", field="user_id")
        said, agent = turns(messages), (yield from self._notebook())
        start = {"agent": agent, "contact_key": key, "session_key": session_key, "audience": audience}
        how = {"occurred_at": occurred_at, "time_zone": time_zone, "searchable": searchable}
        added = yield from _ADD(input=wire(start | how), turns=said)
        return (yield from noticed(added.id, timeout)) if wait and added.noticing == "pending" else added

    @call
    def briefing(
        self,
        question: str | None = None,
        *,
        contact_key: str | None = None,
        project: str | None = None,
        token_budget: int = 1500,
        time_zone: str | None = None,
        **whom: Unpack[Whom],
    ) -> Steps[Briefing]:
        """What to know before acting: live intents, and what is remembered of a person, a company or a project."""
        about = whom_arguments(whom) | {"contact_key": contact_key, "agent": (yield from self._notebook())}
        return (
            yield from _BRIEFING(
                question=question, project=project, token_budget=token_budget, time_zone=time_zone, **about
            )
        )

    @call
    def graphql(self, document: str, variables: Mapping[str, Any] | None = None) -> Steps[dict[str, Any]]:
        """The data of any GraphQL operation."""
        data: dict[str, Any] = yield Request(document, variables or {})
        return data

    def tools(self, *, user_id: str) -> list[Callable[..., Any]]:
        """`search_memory` and `save_memory`, which reach only this user, as functions for an agent framework."""
        if _contact_key(user_id) is None:
            raise Invalid("`user_id` cannot be blank, or end in a space.", field="user_id")
        search, memorize = (inspect.unwrap(vars(_Verbs)[name]) for name in ("search", "memorize"))
        return bound_tools(
            self._runner,
            partial(search, self, limit=10, user_id=user_id),
            partial(memorize, self, entry_type="fact", user_id=user_id),
        )

    def _notebook(self) -> Steps[str]:
        if self._agent is None:
            self._agent = (yield from _BOUND_AGENT()) or DEFAULT_AGENT
        return self._agent


def _contact_key(user_id: object) -> str | None:
    """None for an id that has no key of its own: keys are trimmed, so `ann ` would be given the notes of `ann`."""
    text = "" if user_id is None else str(user_id)
    return f"user:{text}" if text and text == text.rstrip() else None


class Settings(TypedDict, total=False):
    """How to reach Kith."""

    url: str | None
    """The default is KITH_URL, or else http://127.0.0.1:8700."""
    api_key: str | None
    """The default is KITH_API_KEY."""
    timeout: float
    """The seconds to wait for each answer: 60."""
    deadline: float
    """The seconds after which a call is no longer sent again: 120."""
    retries: int | None
    """The most times that a call is sent again before then. The default is no bound."""


class Kith(_Verbs[Blocking]):
    """A client whose calls block. It keeps its connections open, and threads can share it."""

    def __init__(
        self,
        agent_name: str | None = None,
        *,
        transport: httpx.BaseTransport | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        super().__init__(Blocking(Connection(agent_name, **settings), transport))

    def close(self) -> None:
        self._runner.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncKith(_Verbs[Awaiting]):
    """The same calls as `Kith`, awaited. Use one within one event loop."""

    def __init__(
        self,
        agent_name: str | None = None,
        *,
        transport: httpx.AsyncBaseTransport | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        super().__init__(Awaiting(Connection(agent_name, **settings), transport))

    async def aclose(self) -> None:
        await self._runner.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


def get_memory(agent_name: str | None = None, **settings: Unpack[Settings]) -> Kith:
    """A client that acts as this agent. The default is KITH_AGENT_NAME, or else whoever the key is."""
    return Kith(agent_name, **settings)


def get_async_memory(agent_name: str | None = None, **settings: Unpack[Settings]) -> AsyncKith:
    """Like `get_memory`, with calls that are awaited."""
    return AsyncKith(agent_name, **settings)
