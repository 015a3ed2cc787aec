"""What the change feed records: which things a commit touched, by id and never by content."""

from enum import StrEnum

from kith.core.ids import token


class Subject(StrEnum):
    ORGANIZATION = "organization"
    KEY = "key"
    ENTRY = "entry"
    ENTITY = "entity"
    RECORD = "record"
    MERGE = "merge"
    REVIEW = "review"
    RELATION = "relation"
    SOURCE = "source"
    AGENT = "agent"
    LINE = "line"
    CONVERSATION = "conversation"
    TURN = "turn"
    NOTE = "note"
    PAGE = "page"
    AUDIT_EVENT = "audit_event"
    STATEMENT = "statement"
    """A memory of any kind, when only its place in the queue or its successor has changed."""


class Action(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    DELETED = "deleted"


def agent_mark(org: str, agent: str) -> str:
    return token(org, "agent", agent)


def audience_mark(org: str, audience: str) -> str:
    return token(org, "audience", audience)
