"""Pages as four tools that answer in sentences, which the SDK's `Memory` hands to a model."""

from typing import Annotated

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.fields import model_argument, resolver
from kith.api.graphql.pages.types import FolderName, Key
from kith.core.inputs import parse
from kith.pages.models import DEFAULT_FOLDER, GrepInput, InFolder, PageAddress, PageText


@strawberry.type
class Query:
    @resolver("For a model: a page under its key, or the keys that exist. Programs use `page`. Needs `read`.")
    async def read_memory(self, info: Info, *, folder: FolderName = DEFAULT_FOLDER, key: Key) -> str:
        address = parse(PageAddress, {"folder": folder, "key": key})
        return await info.context.services.pages.toolkit.read_memory(info.context.caller, address)

    @resolver("For a model: a folder's first 1,000 keys and sizes. Programs use `pages`. Needs `read`.")
    async def list_memories(self, info: Info, folder: FolderName = DEFAULT_FOLDER) -> str:
        where = parse(InFolder, {"folder": folder})
        return await info.context.services.pages.toolkit.list_memories(info.context.caller, where)

    @resolver("For a model: the first 100 matching lines, or what is wrong with the pattern. Needs `read`.")
    async def grep_memory(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        pattern: Annotated[str, model_argument(GrepInput, "pattern")],
    ) -> str:
        asked = parse(GrepInput, {"folder": folder, "pattern": pattern})
        return await info.context.services.pages.toolkit.search_memory(info.context.caller, asked)


@strawberry.type
class Mutation:
    @resolver(
        "For a model: stores a page as `writePage` does, and says so or what is wrong with the key. Needs `write`."
    )
    async def write_memory(
        self,
        info: Info,
        *,
        folder: FolderName = DEFAULT_FOLDER,
        key: Key,
        content: Annotated[str, model_argument(PageText, "content")],
    ) -> str:
        given = parse(PageText, {"folder": folder, "key": key, "content": content})
        return await info.context.services.pages.toolkit.write_memory(info.context.caller, given)
