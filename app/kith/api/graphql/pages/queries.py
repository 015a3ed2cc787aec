"""Reading and searching pages."""

from typing import Annotated

import strawberry
from strawberry import ID

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import After, First, argument, model_argument, resolver
from kith.api.graphql.pages.types import Folder, FolderName, Key, Nested, Page, PageHit, PageMatch
from kith.core.inputs import parse
from kith.pages import models as pages
from kith.pages.models import DEFAULT_FOLDER, GrepInput, InFolder, InTree, PageAddress, SearchPagesInput


@strawberry.type
class Query:
    @resolver("The page under a key, or null. Needs `read`.", Page | None)
    async def page(self, info: Info, *, folder: FolderName = DEFAULT_FOLDER, key: Key) -> pages.Page | None:
        address = parse(PageAddress, {"folder": folder, "key": key})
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
    async def grep_pages(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        pattern: Annotated[str, model_argument(GrepInput, "pattern")],
        limit: First = 100,
    ) -> list[pages.PageMatch]:
        asked = parse(GrepInput, {"folder": folder, "pattern": pattern, "limit": limit})
        return await info.context.services.pages.search.grep(info.context.caller, asked)

    @resolver("The pages that best answer a question, by words and meaning, best first. Needs `read`.", list[PageHit])
    async def search_pages(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        query: Annotated[str, model_argument(SearchPagesInput, "query")],
        limit: First = 10,
        nested: Nested = False,
        among: Annotated[list[ID] | None, model_argument(SearchPagesInput, "among")] = None,
    ) -> list[pages.PageHit]:
        asked = parse(
            SearchPagesInput, {"folder": folder, "nested": nested, "among": among, "query": query, "limit": limit}
        )
        return await info.context.services.pages.search.by_meaning(info.context.caller, asked)

    @resolver(
        "A folder's pages, by folder and key. Fewer than `first` are returned once they hold 16 MB. Needs `read`.",
        Connection[Page],
        name="pages",
    )
    async def listed_pages(
        self,
        info: Info,
        folder: FolderName = DEFAULT_FOLDER,
        first: First = 20,
        after: After = None,
        nested: Nested = False,
    ) -> Listing[pages.Page]:
        caller, reading = info.context.caller, info.context.services.pages.reading
        where = parse(InTree, {"folder": folder, "nested": nested})
        return Listing(
            await reading.listed(caller, where, first, after), lambda: reading.count(caller, where, nested=nested)
        )
