"""The audit log: that something was forgotten or put right, by whom and when, and never what it said."""

from dataclasses import dataclass
from datetime import datetime

from kith.domain.inputs import Id, Input, Moment, Name
from kith.domain.paging import Cursor


@dataclass(frozen=True, slots=True)
class AuditEvent:
    id: str
    action: str
    by: str
    """The agent that the key is bound to, or else the key's own name."""
    at: datetime
    counts: str
    """A JSON object of how many things of each kind it touched."""
    key_id: str | None = None
    subject_id: str | None = None
    """An opaque id. Never a contact key, a user id or anything else that a caller chose."""
    claimed_agent: str | None = None
    """The agent that an unbound key said it acted for, which nothing verifies."""

    def cursor(self) -> Cursor:
        return Cursor(self.at, self.id)


class AuditFilter(Input):
    action: Name | None = None
    by: Name | None = None
    claimed_agent: Name | None = None
    subject_id: Id | None = None
    since: Moment | None = None
    until: Moment | None = None
