"""What callers send about entries."""

from typing import Annotated

import strawberry

from kith.api.graphql.inputs import argument, input_type
from kith.entries.models import TYPES_EXPLAINED, EntryFilter, EntryStatus, EntryType, MemorizeInput

strawberry.enum(EntryType, description=f"What kind of thing an entry says: {TYPES_EXPLAINED}.")
strawberry.enum(
    EntryStatus,
    description="Where an entry stands. LAPSED cannot be set: it is how an active intent reads once its time is up.",
)


input_type(
    MemorizeInput,
    "An entry to store. It needs a title or content. In an update, an omitted field keeps its value and "
    "null clears it. Names and ids hold at most 500 characters, and texts 1,048,576.",
    type="What kind of thing it says. The default is KNOWLEDGE.",
    title="At most 500 characters. The default is the start of the content.",
    entity_ids="Entities that it is about. An unknown id is NOT_FOUND.",
    entity_fields='Whom it is about, such as {"email": "bo@acme.test"}: resolved as a record would be, and made if '
    "need be. A name alone identifies nobody.",
    user_id="Your application's own id for the person it is about, who is made if need be.",
    session_id="Its conversation or run. Search reads an entry in the light of its neighbours.",
    author="The agent that writes. The default is the key's agent, X-Kith-Agent or the key's name.",
)


input_type(
    EntryFilter,
    "Which entries are wanted. All of the given fields must match, before anything is ranked.",
    statuses="Any of these. The default is all but ARCHIVED and LAPSED.",
    user_id="About the entity that has this user id.",
)


WHICH = "Which entries to consider."
Filter = Annotated[EntryFilter, argument(WHICH)]
