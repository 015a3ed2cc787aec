"""Pages as four tools that answer in sentences, which the SDK's `Memory` hands to a model."""

import strawberry

from kith.api.graphql.context import Info
from kith.api.graphql.fields import resolver
from kith.api.graphql.inputs import arguments
from kith.pages.models import GrepInput, InFolder, PageAddress, PageText


@strawberry.type
class Query:
    @resolver("For a model: a page under its key, or the keys that exist. Programs use `page`. Needs `read`.")
    async def read_memory(self, info: Info, address: PageAddress) -> str:
        return await info.context.services.pages.toolkit.read_memory(info.context.caller, address)

    @resolver("For a model: a folder's first 1,000 keys and sizes. Programs use `pages`. Needs `read`.")
    async def list_memories(self, info: Info, where: InFolder) -> str:
        return await info.context.services.pages.toolkit.list_memories(info.context.caller, where)

    @resolver("For a model: the first 100 matching lines, or what is wrong with the pattern. Needs `read`.")
    @arguments(without=["limit"])
    async def grep_memory(self, info: Info, asked: GrepInput) -> str:
        return await info.context.services.pages.toolkit.search_memory(info.context.caller, asked)


@strawberry.type
class Mutation:
    @resolver(
        "For a model: stores a page as `writePage` does, and says so or what is wrong with the key. Needs `write`."
    )
    async def write_memory(self, info: Info, given: PageText) -> str:
        return await info.context.services.pages.toolkit.write_memory(info.context.caller, given)
