"""Pages, as the four tools of the `Memory` toolkit."""

from kith.api.operations import operation
from kith.api.operations.responses import Response
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.pages.models import GrepInput, InFolder, PageAddress, PageText


class Said(Response):
    """An answer in plain text."""

    result: str


@operation(
    Permission.WRITE,
    "Save a markdown page under a key. It replaces what the key held, so read the page first if you mean to add to it.",
    destroys=True,
)
async def write_memory(services: Services, caller: Caller, given: PageText) -> Said:
    return Said(result=await services.pages.toolkit.write_memory(caller, given))


@operation(Permission.READ, "Read the markdown page under a key. If there is none, it names the keys that exist.")
async def read_memory(services: Services, caller: Caller, address: PageAddress) -> Said:
    return Said(result=await services.pages.toolkit.read_memory(caller, address))


@operation(Permission.READ, "List the keys of the saved pages, with their sizes.")
async def list_memories(services: Services, caller: Caller, where: InFolder) -> Said:
    return Said(result=await services.pages.toolkit.list_memories(caller, where))


@operation(Permission.READ, "Find the lines of the saved pages that match a regular expression, with their numbers.")
async def grep_memory(services: Services, caller: Caller, asked: GrepInput) -> Said:
    return Said(result=await services.pages.toolkit.search_memory(caller, asked))
