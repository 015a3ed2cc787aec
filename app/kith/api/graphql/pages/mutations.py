"""Writing, importing and deleting pages."""

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import arguments
from kith.api.graphql.pages.types import Page, PagesImported
from kith.pages import models as pages
from kith.pages.models import ImportPagesInput, PageAddress, WritePageInput


@strawberry.type
class Mutation:
    @resolver(
        "Stores a page, redacted. What its key held becomes a revision. Needs `write`.",
        Page,
    )
    @arguments(clearable=["user_id", "entity_id"])
    async def write_page(self, info: Info, wanted: WritePageInput) -> pages.Page:
        return await info.context.services.pages.writing.write(info.context.caller, wanted)

    @resolver("Writes the pages that markdown files hold, all or nothing. Needs `write`.", PagesImported)
    async def import_pages(self, info: Info, wanted: ImportPagesInput) -> pages.PagesImported:
        return await info.context.services.pages.writing.import_files(info.context.caller, wanted)

    @resolver("Deletes a page with its revisions, and returns its key. This cannot be undone. Needs `manage`.")
    async def delete_page(self, info: Info, address: PageAddress) -> str:
        return await info.context.services.pages.writing.delete(info.context.caller, address)

    @resolver("Deletes a page's revisions, and counts them. This cannot be undone. Needs `manage`.")
    async def purge_page_revisions(self, info: Info, address: PageAddress) -> int:
        return await info.context.services.pages.writing.purge_revisions(info.context.caller, address)
