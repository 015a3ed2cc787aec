"""The receipt for forgetting or erasing a person."""

import strawberry
from strawberry import ID

from kith.api.graphql.fields import field
from kith.privacy.models import LeftKind, LeftReason

SCRUB_DUE = (
    "Whether something that this organization has forgotten is still in the store's files, where no query can reach "
    "it. `kith scrub` removes it, and the server runs that by itself."
)

strawberry.enum(LeftKind, description="What kind of thing an erasure left.")
strawberry.enum(
    LeftReason,
    description="Why it was left. HOLDER: it holds the key that was named, which is no one person's. SHARED_ENTRY: it "
    "is about others too. SHARED_KEY: it is kept under a key that others hold or held. SHARED_IDENTIFIER: it holds one "
    "of the person's identifiers too. WRITTEN_TOGETHER: the person's entries named it too. SAME_NAME: it has their "
    "name, which may be a namesake's. NAMESPACE: its folder is named like their user id.",
)


@strawberry.type(description="Something that an erasure left, for somebody to look at.")
class Left:
    kind: LeftKind = field("What it is.")
    subject_id: ID = field("Its id.")
    reason: LeftReason = field("Why it stays.")


@strawberry.type(description="A receipt. It counts and lists only what the caller could read.")
class Erasure:
    notes_deleted: int = field("How many notes went.")
    turns_withdrawn: int = field("How many turns left search and briefings, and stay in their transcripts.")
    conversations_deleted: int = field("How many conversations went, with their transcripts.")
    contacts_deleted: int = field("Under how many contact keys those were kept.")
    entity_id: ID | None = field("The entity that went.")
    records_deleted: int = field("How many records went.")
    relations_deleted: int = field("How many relations went.")
    entries_deleted: int = field("How many entries went, with their revisions.")
    pages_deleted: int = field("How many pages went, with their revisions.")
    revisions_deleted: int = field("How many earlier wordings went from entries and pages that stay.")
    texts_blanked: int = field("In how many things that stay the person's identifiers or name became `[erased]`.")
    shared_entry_ids: list[ID] = field("The entries that stay because they are about others too.")
    notes_left: int = field("How many notes remain under a key that the person shares or shared.")
    conversations_left: int = field("How many conversations that are or may be the person's are still stored.")
    entries_left: int = field("How many entries that were about the person are still stored.")
    left: list[Left] = field("What was left, and why: up to 1,000 for each reason.")
    advice: str | None = field("What to do about what is left, if anything is.")
    fingerprint: ID | None = field("Stands for what goes. Send a dry run's with the erasure, to erase exactly that.")
    dry_run: bool = field("If true, nothing went: the figures say what would.")
    scrub_due: bool = field(SCRUB_DUE)
