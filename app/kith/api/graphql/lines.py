"""A line, and the Analyst's count of its notes."""

from datetime import datetime

import strawberry
from strawberry import ID

from kith.api.graphql.fields import field
from kith.api.graphql.relations import related
from kith.api.graphql.tallies import Tally
from kith.ml.noticing import LineSubject

strawberry.enum(LineSubject, description="Whom a line's notes are about: the PERSON who calls, or the BUSINESS.")


@strawberry.type(description="One answer to a counted line's question.")
class Answer:
    name: str = field("As the user named it, or the words of a typical note. `Other` holds those that fit none.")
    count: int = field("How many readable notes give it.")
    by_day: list[Tally] = field("The same by UTC day, as YYYY-MM-DD, earliest first.")


@strawberry.type(description="A user's own words for what an agent should pick up. It only listens, and asks nothing.")
class Line:
    id: ID = field("Its id.")
    text: str = field("Its words.")
    about: LineSubject = field("Whom its notes are about.")
    created_at: datetime = field("When it was added.")
    question: str | None = field("What the Analyst sorts its notes by. Null unless it is counted.")
    note_count = related(
        "How many of the notes that it produced the caller may read.",
        int,
        lambda services: services.notebooks.lines.note_counts,
        empty=0,
    )
    answers = related(
        "The Analyst's tallies of its latest 10,000 readable notes. Empty unless it is counted.",
        list[Answer],
        lambda services: services.notebooks.lines.tallies,
        empty=[],
    )
