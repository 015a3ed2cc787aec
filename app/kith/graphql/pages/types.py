"""A page, and what is said about pages."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID, Parent

from kith.domain import pages
from kith.graphql.context import Info
from kith.graphql.described import argument, described
from kith.graphql.fields import First, about, resolver, shown

FolderName = Annotated[str, argument(pages.InFolder, "folder")]
Nested = Annotated[bool, argument(pages.InTree, "nested")]
Key = Annotated[str, argument(pages.PageAddress, "key")]


@strawberry.type(description="What a page held before it was replaced.")
class PageRevision:
    version: int = shown("The page's version then.")
    content: str = shown("The markdown.")
    updated_at: datetime = shown("When it was written.")
    updated_by: str = shown("The agent or key that wrote it.")
    until: datetime = shown("When it was replaced.")


@strawberry.type(description="A markdown document under a key. The whole organization can read it.")
class Page:
    id: ID = shown("Its id, which it keeps when it is rewritten.")
    folder: str = shown("Its folder's name.")
    key: str = shown("Its key, as stored.")
    content: str = shown("The markdown, exactly as written apart from redaction.")
    bytes: int = shown("The content's size in UTF-8.")
    redactions: int = shown("How many sensitive numbers were replaced in it.")
    created_at: datetime = shown("When its key was first written.")
    updated_at: datetime = shown("When its content last changed.")
    updated_by: str = shown("The agent or key that made that change.")
    version: int = shown("Counts its changes, from 1. A write can name it as `expectedVersion`.")
    user_id: ID | None = shown("The user whose page it is.")
    entity_id: ID | None = shown("The entity whose page it is, as it was given.")

    @resolver("What it held before, newest first. The last ten are kept, and never searched.", list[PageRevision])
    @staticmethod
    async def revisions(
        page: Parent[pages.Page],
        info: Info,
        first: First = pages.REVISIONS,
        below: Annotated[int | None, about("Only the versions below this one.")] = None,
    ) -> list[pages.PageRevision]:
        return await info.context.load(info.context.services.pages.reading.revisions, page.id, first, below) or []


@strawberry.type(description="A set of pages. It exists for as long as it has one.")
class Folder:
    name: str = shown("Its name.")
    page_count: int = shown("How many pages it has.")
    bytes: float = shown("Their size together: a whole number, which can be too large for an Int.")


@strawberry.type(description="A line that a pattern matched.")
class PageMatch:
    key: str = shown("Its page's key.")
    line_number: int = shown("Counted from 1.")
    line: str = shown("The line without its line end, or 10,000 characters of it around the match.")
    clipped: bool = shown("Whether the line is longer than what is shown.")


@strawberry.type(description="A page that a search found.")
class PageHit:
    score: float = shown("Higher is better. It only compares the hits of one search.")
    page: Page = shown("The page.")
    excerpt: str = shown("The part that fits the question best, under the words of the key.")


@strawberry.type(description="What an import did.")
class PagesImported:
    created: int = shown("How many keys were new.")
    updated: int = shown("How many pages were replaced.")
    unchanged: int = shown("How many already held that content.")
    skipped: bool = shown("True if nothing was done because of `onlyIfEmpty`.")
    redactions: int = shown("How many sensitive numbers were replaced in them all.")


@strawberry.input(description="A markdown file to import.")
class MarkdownFile:
    name: str = shown(described(pages.MarkdownFile, "name"))
    text: str = shown(described(pages.MarkdownFile, "text"))
