"""Reading and listing pages and their folders."""

from collections.abc import Collection

from kith.core.caller import Caller, Permission
from kith.core.errors import Invalid
from kith.core.pagination import Slice, name_after, named_slice
from kith.db.backend import Service
from kith.pages import repository
from kith.pages.models import Folder, InFolder, InTree, Page, PageAddress, PageRevision, may_mean, page_key


class PageReading(Service):
    async def get(self, caller: Caller, address: PageAddress) -> Page | None:
        caller.require(Permission.READ)
        key = page_key(address.key)
        page = (await repository.by_keys(self._database, caller.org, address.folder, [key])).get(key)
        return page if page and may_mean(page, address.key) else None

    async def by_ids(self, caller: Caller, ids: Collection[str]) -> dict[str, Page]:
        caller.require(Permission.READ)
        return await repository.by_ids(self._database, caller.org, ids)

    async def revisions(
        self, caller: Caller, ids: Collection[str], first: int, below: int | None
    ) -> dict[str, list[PageRevision]]:
        caller.require(Permission.READ)
        self._limits.check_page(first, "first")
        return await repository.revisions(self._database, caller.org, ids, first, below)

    async def listed(self, caller: Caller, where: InTree, first: int, after: str | None) -> Slice[Page]:
        caller.require(Permission.READ)
        self._limits.check_page(first, "first")
        key, _, folder = name_after(after).partition("/")
        folder = folder or where.folder
        if folder != where.folder and not (where.nested and folder.startswith(f"{where.folder}/")):
            raise Invalid("`after` is the end cursor of another folder's list.", field="after")
        top = where.folder if where.nested else None
        found, more = await repository.following(self._database, caller.org, folder, key, first, top)
        return named_slice(found, more, lambda page: f"{page.key}/{page.folder}")

    async def sizes(self, caller: Caller, where: InFolder, limit: int) -> dict[str, int]:
        """The first keys, with their pages' sizes in bytes. No content is read."""
        caller.require(Permission.READ)
        return await repository.sizes(self._database, caller.org, where.folder, limit)

    async def count(self, caller: Caller, where: InFolder, *, nested: bool = False) -> int:
        caller.require(Permission.READ)
        return await repository.count(self._database, caller.org, where.folder, nested=nested)

    async def folders(self, caller: Caller, first: int, after: str | None, under: str | None = None) -> Slice[Folder]:
        caller.require(Permission.READ)
        self._limits.check_page(first, "first")
        found = await repository.folders(self._database, caller.org, name_after(after), first + 1, under)
        return named_slice(found[:first], len(found) > first, lambda folder: folder.name)

    async def count_folders(self, caller: Caller, under: str | None = None) -> int:
        caller.require(Permission.READ)
        return await repository.count_folders(self._database, caller.org, under)
