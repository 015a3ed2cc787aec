"""Writing, importing and deleting pages."""

from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from kith.api.graphql.context import Info
from kith.api.graphql.fields import model_argument, provided_fields, resolver
from kith.api.graphql.pages.types import FolderName, Key, MarkdownFile, Page, PagesImported
from kith.core.inputs import parse, parse_each
from kith.pages import models as pages
from kith.pages.models import DEFAULT_FOLDER, ImportPagesInput, PageAddress, WritePageInput


@strawberry.type
class Mutation:
    @resolver(
        "Stores a page, redacted. What its key held becomes a revision. Needs `write`.",
        Page,
    )
    async def write_page(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        key: Key,
        content: Annotated[str, model_argument(WritePageInput, "content")],
        expected_version: Annotated[int | None, model_argument(WritePageInput, "expected_version")] = None,
        user_id: Annotated[ID | None, model_argument(WritePageInput, "user_id")] = UNSET,
        entity_id: Annotated[ID | None, model_argument(WritePageInput, "entity_id")] = UNSET,
    ) -> pages.Page:
        whose = {name: each for name, each in (("user_id", user_id), ("entity_id", entity_id)) if each is not UNSET}
        sent = {"folder": folder, "key": key, "content": content, "expected_version": expected_version}
        wanted = parse(WritePageInput, sent | whose)
        return await info.context.services.pages.writing.write(info.context.caller, wanted)

    @resolver("Writes the pages that markdown files hold, all or nothing. Needs `write`.", PagesImported)
    async def import_pages(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        files: Annotated[list[MarkdownFile], model_argument(ImportPagesInput, "files")],
        sections: Annotated[bool | None, model_argument(ImportPagesInput, "sections")] = None,
        only_if_empty: Annotated[bool, model_argument(ImportPagesInput, "only_if_empty")] = False,
    ) -> pages.PagesImported:
        read = parse_each(pages.MarkdownFile, map(provided_fields, files))
        wanted = {"folder": folder, "files": read, "sections": sections, "only_if_empty": only_if_empty}
        writing = info.context.services.pages.writing
        return await writing.import_files(info.context.caller, parse(ImportPagesInput, wanted))

    @resolver("Deletes a page with its revisions, and returns its key. This cannot be undone. Needs `manage`.")
    async def delete_page(self, info: Info, *, folder: FolderName = DEFAULT_FOLDER, key: Key) -> str:
        address = parse(PageAddress, {"folder": folder, "key": key})
        return await info.context.services.pages.writing.delete(info.context.caller, address)

    @resolver("Deletes a page's revisions, and counts them. This cannot be undone. Needs `manage`.")
    async def purge_page_revisions(self, info: Info, *, folder: FolderName = DEFAULT_FOLDER, key: Key) -> int:
        address = parse(PageAddress, {"folder": folder, "key": key})
        return await info.context.services.pages.writing.purge_revisions(info.context.caller, address)
