"""Reading and searching pages."""

from typing import Annotated

import strawberry

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import HOW_MANY, After, First, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.pages.types import Folder, Page, PageHit, PageMatch
from kith.core.inputs import parse
from kith.pages import models as pages
from kith.pages.models import GrepInput, InFolder, InTree, PageAddress, SearchPagesInput


@strawberry.type
class Query:
    @resolver("The page under a key, or null. Needs `read`.", Page | None)
    async def page(self, info: Info, address: PageAddress) -> pages.Page | None:
        return await info.context.services.pages.reading.get(info.context.caller, address)

    @resolver("The organization's folders, by name. Needs `read`.", Connection[Folder])
    async def folders(
        self,
        info: Info,
        first: First = 20,
        after: After = None,
        under: Annotated[str | None, argument("Only those whose names start with this one and `/`.")] = None,
    ) -> Listing[pages.Folder]:
        caller, reading = info.context.caller, info.context.services.pages.reading
        top = None if under is None else parse(InFolder, {"folder": under}).folder
        return Listing(await reading.folders(caller, first, after, top), lambda: reading.count_folders(caller, top))

    @resolver("The first lines that match a regular expression, by key and line. Needs `read`.", list[PageMatch])
    @arguments(limit=HOW_MANY)
    async def grep_pages(self, info: Info, asked: GrepInput) -> list[pages.PageMatch]:
        return await info.context.services.pages.search.grep(info.context.caller, asked)

    @resolver("The pages that best answer a question, by words and meaning, best first. Needs `read`.", list[PageHit])
    @arguments("folder", "query", "limit", limit=HOW_MANY)
    async def search_pages(self, info: Info, asked: SearchPagesInput) -> list[pages.PageHit]:
        return await info.context.services.pages.search.by_meaning(info.context.caller, asked)

    @resolver(
        "A folder's pages, by folder and key. Fewer than `first` are returned once they hold 16 MB. Needs `read`.",
        Connection[Page],
        name="pages",
    )
    @arguments("folder", "first", "after")
    async def listed_pages(
        self, info: Info, where: InTree, first: First = 20, after: After = None
    ) -> Listing[pages.Page]:
        caller, reading = info.context.caller, info.context.services.pages.reading
        page = await reading.listed(caller, where, first, after)
        return Listing(page, lambda: reading.count(caller, where, nested=where.nested))
