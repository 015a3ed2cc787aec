"""Pages: markdown under a key, in a folder that agents share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from kith_client._internal.operations import Listing, lookup, mutation, query
from kith_client._internal.steps import Calls, Mode, Steps, call

DEFAULT_FOLDER = "default"


@dataclass(frozen=True, slots=True)
class Page:
    """A markdown document. The whole organization can read it."""

    id: str
    folder: str
    key: str
    content: str
    bytes: int
    redactions: int
    created_at: datetime
    updated_at: datetime
    updated_by: str
    version: int
    user_id: str | None
    entity_id: str | None


@dataclass(frozen=True, slots=True)
class PageRevision:
    """What a page held before it was replaced."""

    version: int
    content: str
    updated_at: datetime
    updated_by: str


@dataclass(frozen=True, slots=True)
class Folder:
    """A set of pages, which exists for as long as it has one."""

    name: str
    page_count: int


@dataclass(frozen=True, slots=True)
class PageHit:
    """A page that a search found, with the part that fits best."""

    score: float
    page: Page
    excerpt: str


@dataclass(frozen=True, slots=True)
class PageMatch:
    """A line that a pattern matched."""

    key: str
    line_number: int
    line: str
    clipped: bool


PAGES = Listing("pages(folder: String!, nested: Boolean!)", Page)
_FOLDERS = Listing("folders(under: String)", Folder)
_READ = lookup("page(folder: String!, key: String!)", Page)
_WRITE = mutation(
    "writePage(folder: String!, key: String!, content: String!, expectedVersion: Int, userId: ID, entityId: ID)", Page
)
_REVISIONS = lookup("page(folder: String!, key: String!).revisions", list[PageRevision])
_PURGE = mutation("purgePageRevisions(folder: String!, key: String!)", int)
_DELETE = mutation("deletePage(folder: String!, key: String!)", str)
_GREP = query("grepPages(folder: String!, pattern: String!, limit: Int!)", list[PageMatch])
_SEARCH = query(
    "searchPages(folder: String!, query: String!, limit: Int!, nested: Boolean!, among: [ID!])", list[PageHit]
)


class Pages(Calls[Mode]):
    """`nested` also covers the folders whose names go on with `/`."""

    @call
    def write(
        self,
        key: str,
        content: str,
        *,
        folder: str = DEFAULT_FOLDER,
        expected_version: int | None = None,
        user_id: str | None = None,
        entity_id: str | None = None,
    ) -> Steps[Page]:
        """Store a page. A key keeps its letters, digits, `-` and `_`, in lower case, and what it held is a revision.

        It raises `Conflict` if the page is not at `expected_version`, where 0 is no page. A page that is linked to a
        user or an entity is exported and erased with them.
        """
        whose = {"user_id": user_id, "entity_id": entity_id}
        return _WRITE(folder=folder, key=key, content=content, expected_version=expected_version, **whose)

    @call
    def revisions(self, key: str, *, folder: str = DEFAULT_FOLDER) -> Steps[list[PageRevision]]:
        """The last ten texts that a page held before, newest first."""
        return (yield from _REVISIONS(folder=folder, key=key)) or []

    @call
    def purge_revisions(self, key: str, *, folder: str = DEFAULT_FOLDER) -> Steps[int]:
        """Delete a page's revisions for good, and count them. Needs `manage`."""
        return _PURGE(folder=folder, key=key)

    @call
    def read(self, key: str, *, folder: str = DEFAULT_FOLDER) -> Steps[Page | None]:
        """The page under a key, or None."""
        return _READ(folder=folder, key=key)

    @call
    def delete(self, key: str, *, folder: str = DEFAULT_FOLDER) -> Steps[None]:
        """Delete a page for good. Needs `manage`, or `write` for a page that has only held data."""
        yield from _DELETE(folder=folder, key=key)

    @call
    def listed(
        self, *, folder: str = DEFAULT_FOLDER, nested: bool = False, limit: int | None = 100
    ) -> Steps[list[Page]]:
        """A folder's pages, by key."""
        return PAGES(limit, folder=folder, nested=nested)

    @call
    def folders(self, *, under: str | None = None, limit: int | None = 100) -> Steps[list[Folder]]:
        """The organization's folders, or those under one, by name."""
        return _FOLDERS(limit, under=under)

    @call
    def search(
        self,
        query: str,
        limit: int = 10,
        *,
        folder: str = DEFAULT_FOLDER,
        nested: bool = False,
        among: Sequence[str] | None = None,
    ) -> Steps[list[PageHit]]:
        """The pages that best answer a question, of all or `among` up to 500 ids."""
        return _SEARCH(folder=folder, query=query, limit=limit, nested=nested, among=among)

    @call
    def grep(self, pattern: str, limit: int = 100, *, folder: str = DEFAULT_FOLDER) -> Steps[list[PageMatch]]:
        """The first lines that match a regular expression."""
        return _GREP(folder=folder, pattern=pattern, limit=limit)
