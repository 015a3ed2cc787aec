"""Reading and writing pages, also as the four tools that the SDK's `Memory` hands to a model."""

from typing import Annotated

import strawberry

from kith.api.graphql.connections import Connection, Listing
from kith.api.graphql.context import Info
from kith.api.graphql.fields import HOW_MANY, After, First, resolver
from kith.api.graphql.inputs import argument, arguments
from kith.api.graphql.pages.types import Folder, Page, PageHit, PageMatch, PagePreview, PagesImported
from kith.core.inputs import parse
from kith.pages import models as pages


@strawberry.type
class Query:
    @resolver("The page under a key, or null. Needs `read`.", Page | None)
    async def page(self, info: Info, address: pages.PageAddress) -> pages.Page | None:
        return await info.context.services.pages.reading.get(info.context.caller, address)

    @resolver("What `writePage` would make of a key and a text. Nothing is stored. Needs `write`.", PagePreview)
    async def preview_page(self, info: Info, given: pages.PageText) -> pages.PagePreview:
        return await info.context.services.pages.writing.preview(info.context.caller, given)

    @resolver("The organization's folders, by name. Needs `read`.", Connection[Folder])
    async def folders(
        self,
        info: Info,
        first: First = 20,
        after: After = None,
        under: Annotated[str | None, argument("Only those whose names start with this one and `/`.")] = None,
    ) -> Listing[pages.Folder]:
        caller, reading = info.context.caller, info.context.services.pages.reading
        top = None if under is None else parse(pages.InFolder, {"folder": under}).folder
        return Listing(await reading.folders(caller, first, after, top), lambda: reading.count_folders(caller, top))

    @resolver("The first lines that match a regular expression, by key and line. Needs `read`.", list[PageMatch])
    @arguments(limit=HOW_MANY)
    async def grep_pages(self, info: Info, asked: pages.GrepInput) -> list[pages.PageMatch]:
        return await info.context.services.pages.search.grep(info.context.caller, asked)

    @resolver("The pages that best answer a question, by words and meaning, best first. Needs `read`.", list[PageHit])
    @arguments("folder", "query", "limit", limit=HOW_MANY)
    async def search_pages(self, info: Info, asked: pages.SearchPagesInput) -> list[pages.PageHit]:
        return await info.context.services.pages.search.by_meaning(info.context.caller, asked)

    @resolver(
        "A folder's pages, by folder and key. Fewer than `first` are returned once they hold 16 MB. Needs `read`.",
        Connection[Page],
        name="pages",
    )
    @arguments("folder", "first", "after")
    async def listed_pages(
        self, info: Info, where: pages.InTree, first: First = 20, after: After = None
    ) -> Listing[pages.Page]:
        caller, reading = info.context.caller, info.context.services.pages.reading
        page = await reading.listed(caller, where, first, after)
        return Listing(page, lambda: reading.count(caller, where, nested=where.nested))

    @resolver("For a model: a page under its key, or the keys that exist. Programs use `page`. Needs `read`.")
    async def read_memory(self, info: Info, address: pages.PageAddress) -> str:
        return await info.context.services.pages.toolkit.read_memory(info.context.caller, address)

    @resolver("For a model: a folder's first 1,000 keys and sizes. Programs use `pages`. Needs `read`.")
    async def list_memories(self, info: Info, where: pages.InFolder) -> str:
        return await info.context.services.pages.toolkit.list_memories(info.context.caller, where)

    @resolver("For a model: the first 100 matching lines, or what is wrong with the pattern. Needs `read`.")
    @arguments(without=["limit"])
    async def grep_memory(self, info: Info, asked: pages.GrepInput) -> str:
        return await info.context.services.pages.toolkit.search_memory(info.context.caller, asked)


@strawberry.type
class Mutation:
    @resolver("Stores a page, redacted. What its key held becomes a revision. Needs `write`.", Page)
    @arguments(clearable=["user_id", "entity_id"])
    async def write_page(self, info: Info, wanted: pages.WritePageInput) -> pages.Page:
        return await info.context.services.pages.writing.write(info.context.caller, wanted)

    @resolver("Writes the pages that markdown files hold, all or nothing. Needs `write`.", PagesImported)
    async def import_pages(self, info: Info, wanted: pages.ImportPagesInput) -> pages.PagesImported:
        return await info.context.services.pages.writing.import_files(info.context.caller, wanted)

    @resolver(
        "Deletes a page with its revisions, and returns its key. This cannot be undone. Needs `manage`, or `write` for "
        "a page that has only held data."
    )
    async def delete_page(self, info: Info, address: pages.PageAddress) -> str:
        return await info.context.services.pages.writing.delete(info.context.caller, address)

    @resolver("Deletes a page's revisions, and counts them. This cannot be undone. Needs `manage`.")
    async def purge_page_revisions(self, info: Info, address: pages.PageAddress) -> int:
        return await info.context.services.pages.writing.purge_revisions(info.context.caller, address)

    @resolver(
        "For a model: stores a page as `writePage` does, and says so or what is wrong with the key. Needs `write`."
    )
    async def write_memory(self, info: Info, given: pages.PageText) -> str:
        return await info.context.services.pages.toolkit.write_memory(info.context.caller, given)
