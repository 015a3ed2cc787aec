"""The receipt for forgetting or erasing a person."""

import strawberry
from strawberry import ID

from kith.domain.erasure import LeftKind, LeftReason
from kith.graphql.fields import shown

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
    kind: LeftKind = shown("What it is.")
    subject_id: ID = shown("Its id.")
    reason: LeftReason = shown("Why it stays.")


@strawberry.type(description="A receipt. It counts and lists only what the caller could read.")
class Erasure:
    notes_deleted: int = shown("How many notes went.")
    conversations_deleted: int = shown("How many conversations went, with their transcripts.")
    contacts_deleted: int = shown("Under how many contact keys those were kept.")
    entity_id: ID | None = shown("The entity that went.")
    records_deleted: int = shown("How many records went.")
    entries_deleted: int = shown("How many entries went, with their revisions.")
    pages_deleted: int = shown("How many pages went, with their revisions.")
    revisions_deleted: int = shown("How many earlier wordings went from entries and pages that stay.")
    texts_blanked: int = shown("In how many things that stay the person's identifiers or name became `[erased]`.")
    shared_entry_ids: list[ID] = shown("The entries that stay because they are about others too.")
    notes_left: int = shown("How many notes remain under a key that the person shares or shared.")
    conversations_left: int = shown("How many conversations that are or may be the person's are still stored.")
    entries_left: int = shown("How many entries that were about the person are still stored.")
    left: list[Left] = shown("What was left, and why: up to 1,000 for each reason.")
    advice: str | None = shown("What to do about what is left, if anything is.")
    fingerprint: ID | None = shown("Stands for what goes. Send a dry run's with the erasure, to erase exactly that.")
    dry_run: bool = shown("If true, nothing went: the figures say what would.")
    scrub_due: bool = shown(SCRUB_DUE)
