"""A page, and what is said about pages."""

from datetime import datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, Parent
from strawberry.scalars import JSON

from kith.api.graphql.context import Info
from kith.api.graphql.fields import First, field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.api.graphql.node import Node
from kith.core.concurrency.offload import compute
from kith.pages import markdown
from kith.pages import models as pages

_SLOWER_THAN_TEXT = 20


def _tokens() -> Any:
    async def tokens(text: Parent[pages.Page]) -> object:
        work = _SLOWER_THAN_TEXT * min(len(text.content), markdown.PARSED)
        return await compute(work, lambda: markdown.tokens(text.content))

    return resolver(
        "The markdown as markdown-it's tokens in one flat list, each with its `type` and any of `tag`, `nesting`, "
        "`content`, `href`, `src` and `start`. HTML stays text, and so does all after 100,000 characters.",
        JSON,
        name="tokens",
    )(staticmethod(tokens))


@strawberry.type(description="What a page held before it was replaced.")
class PageRevision:
    version: int = field("The page's version then.")
    content: str = field("The markdown.")
    tokens = _tokens()
    updated_at: datetime = field("When it was written.")
    updated_by: str = field("The agent or key that wrote it.")
    until: datetime = field("When it was replaced.")


@strawberry.type(description="A markdown document under a key. The whole organization can read it.")
class Page(Node):
    id: ID = field("Its id, which it keeps when it is rewritten.")
    folder: str = field("Its folder's name.")
    key: str = field("Its key, as stored.")
    content: str = field("The markdown, exactly as written apart from redaction.")
    tokens = _tokens()
    bytes: int = field("The content's size in UTF-8.")
    redactions: int = field("How many sensitive numbers were replaced in it.")
    created_at: datetime = field("When its key was first written.")
    updated_at: datetime = field("When its content last changed.")
    updated_by: str = field("The agent or key that made that change.")
    version: int = field("Counts its changes, from 1. A write can name it as `expectedVersion`.")
    user_id: ID | None = field("The user whose page it is.")
    entity_id: ID | None = field("The entity whose page it is, as it was given.")

    @resolver("What it held before, newest first. The last ten are kept, and never searched.", list[PageRevision])
    @staticmethod
    async def revisions(
        page: Parent[pages.Page],
        info: Info,
        first: First = pages.REVISIONS,
        below: Annotated[int | None, argument("Only the versions below this one.")] = None,
    ) -> list[pages.PageRevision]:
        return await info.context.load(info.context.services.pages.reading.revisions, page.id, first, below) or []


@strawberry.type(description="What a write would store.")
class PagePreview:
    key: str = field("The key, as it would be stored.")
    content: str = field("The markdown, after redaction.")


@strawberry.type(description="A set of pages. It exists for as long as it has one.")
class Folder:
    name: str = field("Its name.")
    page_count: int = field("How many pages it has.")
    bytes: float = field("Their size together: a whole number, which can be too large for an Int.")


@strawberry.type(description="A line that a pattern matched.")
class PageMatch:
    key: str = field("Its page's key.")
    line_number: int = field("Counted from 1.")
    line: str = field("The line without its line end, or 10,000 characters of it around the match.")
    clipped: bool = field("Whether the line is longer than what is shown.")


@strawberry.type(description="A page that a search found.")
class PageHit:
    score: float = field("Higher is better. It only compares the hits of one search.")
    page: Page = field("The page.")
    excerpt: str = field("The part that fits the question best, under the words of the key.")


@strawberry.type(description="What an import did.")
class PagesImported:
    created: int = field("How many keys were new.")
    updated: int = field("How many pages were replaced.")
    unchanged: int = field("How many already held that content.")
    skipped: bool = field("True if nothing was done because of `onlyIfEmpty`.")
    redactions: int = field("How many sensitive numbers were replaced in them all.")


input_type(pages.MarkdownFile, "A markdown file to import.")
