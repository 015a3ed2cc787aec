"""What the change feed records: which things a commit touched, by id and never by content."""

from enum import StrEnum


class Subject(StrEnum):
    ORGANIZATION = "organization"
    KEY = "key"
    ENTRY = "entry"
    ENTITY = "entity"
    RECORD = "record"
    MERGE = "merge"
    REVIEW = "review"
    SOURCE = "source"
    AGENT = "agent"
    LINE = "line"
    CONVERSATION = "conversation"
    NOTE = "note"
    PAGE = "page"


class Action(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    DELETED = "deleted"
