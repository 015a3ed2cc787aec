"""Turns: what was said in a conversation, and what search knows of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from kith.core.errors import LimitExceeded
from kith.core.fields import SERVERS, Form, Stored
from kith.core.ids import token
from kith.core.inputs import Input, Text
from kith.core.pagination import Cursor
from kith.core.redaction import Redacted, redact
from kith.core.redaction.turns import card_pieces
from kith.core.time import local, utc, zone
from kith.ml.noticing import Speaker
from kith.notebooks.models.notes import people_mark
from kith.search.models import Facet, PassageMetadata
from kith.search.periods import mentioned_periods
from kith.search.ranking import Role

MOST_TURNS = 10_000
MOST_CHARACTERS = 4 * 1024 * 1024

_STANDING = re.compile(
    r"""(?:^|[.!?;,]\s|\b(?:please|pls|you (?:should|must|to))\s)(?:and\s|but\s)?
        (?:always|never|don['’]?t\sever|do\snot\sever)\s(?!mind|\w+ed\b|been|had|thought|knew|heard)
      | \b(?:from\snow\son|(?:going\sforward|in\s(?:the\s)?future),|(?:whenever|every\stime)\s(?:I\sask|you))
      | \bplease\s(?:don['’]?t|do\snot|stop|call\sme|(?:answer|reply|write)\s(?:to\sme\s)?in)\b
      | \b(?:I|we)(?:['’]d|\swould)?(?:\s\w+ly|\smuch|\salways)?\s(?:prefer|rather)\b | \bmy\spreference\b""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def _in_range(moment: datetime) -> datetime:
    if not 1 < moment.year < 9999:
        raise ValueError("the time is outside the years 2 to 9998")
    return moment


When = Annotated[datetime, AfterValidator(_in_range)]
"""A time as it was given: with its offset, or without one."""


@dataclass(frozen=True, slots=True)
class StoredTurn:
    conversation_id: Annotated[str, SERVERS]
    position: int
    speaker: Speaker
    text: Annotated[str, Stored(Form.PROSE, redacted=True)]
    redactions: int
    at: datetime
    """When it was added."""
    occurred_at: datetime | None = None
    time_zone: Annotated[str | None, SERVERS] = None
    withdrawn: bool = False
    """Whether it was forgotten. It stays in the transcript, and nothing is found in it or noted from it again."""
    searchable: bool = False
    agent: Annotated[str | None, SERVERS] = None
    audience: Annotated[str | None, SERVERS] = None
    contact_key: Annotated[str | None, SERVERS] = None
    """These three are its conversation's while it is searchable, the key only if that is the caller's own."""

    @property
    def id(self) -> str:
        return turn_id(self.conversation_id, self.position)

    @property
    def said_at(self) -> datetime:
        return self.occurred_at or self.at

    def cursor(self) -> Cursor:
        return Cursor(self.at, str(self.position))

    def unsearchable(self) -> "StoredTurn":
        return replace(self, searchable=False, agent=None, audience=None, contact_key=None)

    def passage_metadata(self, org: str) -> PassageMetadata:
        agent = self.agent or ""
        return PassageMetadata(
            owner=self.id,
            space=turn_space(org, agent, self.contact_key or self.conversation_id),
            at=self.said_at,
            facets={
                Facet.TYPE: role_of(self.speaker, self.text),
                Facet.SESSION: self.conversation_id,
                Facet.AUDIENCE: self.audience,
                Facet.COLLECTION: people_mark(org, agent),
            },
            position=self.position,
            dates=mentioned_periods(self.text, local(self.said_at, self.time_zone)),
        )


def role_of(speaker: str, text: str) -> Role:
    return Role.STANDING if speaker == Speaker.CONTACT and _STANDING.search(text) else Role(speaker)


def turn_id(conversation_id: str, position: int) -> str:
    return f"turn_{conversation_id.removeprefix('con_')}_{position}"


def turn_place(named: str) -> tuple[str, int] | None:
    """The conversation and the position that an id stands for, if it is a turn's."""
    kind, _, rest = named.partition("_")
    conversation, _, position = rest.rpartition("_")
    fits = kind == "turn" and position.isdecimal() and len(position) < 10
    return (f"con_{conversation}", int(position)) if fits else None


def turn_space(org: str, agent: str, whose: str) -> str:
    """One agent's turns with one contact key or, where the caller is not known, in one conversation."""
    return token(org, agent, "turns", whose)


class TurnInput(Input):
    speaker: Speaker = Field(description="Who said it: the person in `contact` with the agent, or the `agent`.")
    text: Text = Field(description="The words.")
    occurred_at: When | None = Field(default=None, description="When it was said. The default is its conversation's.")


def placed(given: datetime | None, named: str | None, usual: str | None) -> tuple[datetime | None, str | None]:
    """A time in UTC, and its zone: the one `named`, or else the time's own offset, or else the `usual` one."""
    if given is None:
        return None, named or usual
    name = named or (f"{given:%z}" if given.utcoffset() else usual)
    return utc(given if given.tzinfo else given.replace(tzinfo=zone(name))), name


def check_size(turns: int, characters: int) -> None:
    for bound, size, most in (("turns", turns, MOST_TURNS), ("characters", characters, MOST_CHARACTERS)):
        if size > most:
            message = f"A conversation can hold at most {most} {bound}. Put the rest in another."
            raise LimitExceeded(message, bound=bound, limit=most, field="turns")


def redact_turns(turns: Sequence[TurnInput]) -> list[Redacted]:
    """Each turn is read after the one before it, since "your PIN?" is what makes the next four digits one."""
    return [redact(text, before) for before, text in pairwise(["", *(turn.text for turn in turns)])]


def continue_turns(turns: Sequence[Redacted], last: str, awaited: int) -> tuple[list[Redacted], int]:
    """Redacted turns in the light of the `last` stored one, without the pieces of a card, and `card_awaited` then."""
    done: list[Redacted] = []
    for turn in turns:
        again = redact(turn.text, last) if last and not done else Redacted(turn.text, 0)
        whole, awaited = card_pieces(Redacted(again.text, again.count + turn.count), last, awaited)
        done.append(whole)
        last = whole.text
    return done, awaited
