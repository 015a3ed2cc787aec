"""Pages: markdown under a key, in a folder that agents share."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

import regex
from pydantic import Field, NonNegativeInt

from kith.core.errors import Conflict, Invalid, LimitExceeded
from kith.core.fields import SERVERS, Form, Stored
from kith.core.ids import token
from kith.core.inputs import Id, Input, Name, Text
from kith.core.limits import TEXT_LENGTH
from kith.core.redaction import Redacted, redact
from kith.pages import data_pages
from kith.search.chunking import entry_passages
from kith.search.models import Facet, PassageMetadata, Scope

DEFAULT_FOLDER = "default"
KEY_BYTES = 250
"""With `.md` after it, a key must still be a file name."""
PATTERN_LENGTH = 2000
REVISIONS = 10
_CONTENT = Stored(Form.SEARCHED, redacted=True, opens=data_pages.opened)

# Many scripts write their vowels as marks, so a letter keeps the ones on it.
_KEPT = regex.compile(r"[\p{L}\p{N}][\p{M}--\p{Variation_Selector}]*|[-_]", regex.VERSION1)


@dataclass(frozen=True, slots=True)
class Page:
    id: Annotated[str, SERVERS]
    folder: Annotated[str, Stored(Form.PATH)]
    key: Annotated[str, Stored(Form.LABEL)]
    content: Annotated[str, _CONTENT]
    bytes: int
    redactions: int
    created_at: datetime
    updated_at: datetime
    updated_by: Annotated[str, SERVERS]
    version: int = 1
    spelling: Annotated[str | None, Stored(Form.LABEL)] = None
    """Its key as it was written, which tells `C++` from `C#`. None where that is not known."""
    user_id: Annotated[str | None, SERVERS] = None
    entity_id: Annotated[str | None, SERVERS] = None
    """The person whose page it is, by either id."""


@dataclass(frozen=True, slots=True)
class PageRevision:
    """What a page held before it was replaced."""

    id: str
    """The page's."""
    revision_id: str
    version: int
    content: Annotated[str, _CONTENT]
    updated_at: datetime
    updated_by: str
    until: datetime
    user_id: str | None = None
    entity_id: str | None = None


@dataclass(frozen=True, slots=True)
class PagePreview:
    key: str
    content: str


@dataclass(frozen=True, slots=True)
class Folder:
    name: str
    page_count: int
    bytes: int


@dataclass(frozen=True, slots=True)
class PageMatch:
    key: str
    line_number: int
    line: str
    clipped: bool
    """Whether `line` is only the part of a long line around the match."""


@dataclass(frozen=True, slots=True)
class PageHit:
    score: float
    page: Page
    excerpt: str


@dataclass(frozen=True, slots=True)
class PagesImported:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: bool = False
    redactions: int = 0


class InFolder(Input):
    folder: Name = Field(DEFAULT_FOLDER, description="The folder's name, compared exactly. Agents can share a folder.")


class InTree(InFolder):
    nested: bool = Field(False, description="Also cover the folders under it, whose names go on with `/`.")


class PageAddress(InFolder):
    key: Text = Field(
        description="The page's name. Only its letters, digits, `-` and `_` count, in lower case: at most 250 bytes."
    )


class PageText(PageAddress):
    content: Text = Field(description="Markdown, at most 1,048,576 characters. It replaces what the key held.")


class WritePageInput(PageText):
    expected_version: NonNegativeInt | None = Field(
        None, description="Write only if the page still has this `version`, or with 0 only if there is none."
    )
    user_id: Id | None = Field(
        None, description="The user whose page it is: it is exported and erased with them. Null unlinks it."
    )
    entity_id: Id | None = Field(None, description="The same, by the person's entity.")


class GrepInput(InFolder):
    pattern: Annotated[str, Field(max_length=PATTERN_LENGTH)] = Field(
        description="A regular expression in RE2's syntax, tried on each line. Case matters unless it starts with "
        "`(?i)`. There are no backreferences or lookarounds."
    )
    limit: int = Field(100, description="How many lines to return: at most 100, unless the server allows more.")


class SearchPagesInput(InTree):
    query: Text = Field(description="A question or some words. Nothing in it is an operator.")
    limit: int = Field(10, description="How many pages to return: at most 100, unless the server allows more.")
    among: Annotated[list[Id], Field(max_length=500)] | None = Field(
        None, description="Rank only the pages with these ids: at most 500."
    )
    everywhere: bool = Field(False, description="Search every folder.")
    min_relevance: Annotated[float, Field(ge=0, le=1)] = Field(
        0, description="Leave out the hits below this, as `searchMemory` does."
    )


class MarkdownFile(Input):
    name: Name = Field(description="The file's name, such as `plans.md`.")
    text: str = Field(description="What it holds.")


class ImportPagesInput(InFolder):
    files: list[MarkdownFile] = Field(description="The files: at most 500, unless the server allows more.")
    sections: bool | None = Field(
        None,
        description="True if each `## key` section is a page, false if each `key.md` file is. The default is true "
        "only for a single file named `memory.md`.",
    )
    only_if_empty: bool = Field(False, description="Do nothing if the folder already has a page.")


def page_key(typed: str) -> str:
    """The key as it is stored."""
    key = unicodedata.normalize("NFC", "".join(_KEPT.findall(typed.lower())))
    if not key:
        raise Invalid("Invalid key name. Use letters, digits, `-` or `_`.", field="key")
    if len(key.encode()) > KEY_BYTES:
        message = f"Invalid key name. A key can be at most {KEY_BYTES} bytes long."
        raise LimitExceeded(message, bound="key", limit=KEY_BYTES, field="key")
    return key


def spelling(typed: str) -> str:
    return unicodedata.normalize("NFC", " ".join(typed.lower().split()))


def may_mean(page: Page, typed: str) -> bool:
    """Whether a key that leads to the page can be meant to find it. `C#` cannot be for `C++`, but `c` can."""
    return page.spelling in (None, page.key, spelling(typed)) or spelling(typed).replace(" ", "") == page.key


def is_under(page: Page, typed: str) -> bool:
    """To change a page, its key must be spelled as its writer did, or exactly as a list shows it."""
    return typed.strip() == page.key or page.spelling in (None, spelling(typed))


def check_under(page: Page, typed: str, field: str) -> None:
    if not is_under(page, typed):
        message = f"Invalid key name. `{typed}` is stored as `{page.key}`, which is another page's key. Choose another."
        raise Conflict(message, field=field)


def link(request: InFolder, before: Page | None, content: str) -> dict[str, str | None]:
    """Whose the page is after a write. One that only names another person would replace the first one's text."""
    stored: dict[str, str | None] = {name: getattr(before, name, None) for name in ("user_id", "entity_id")}
    named = request.model_dump(include=set(stored), exclude_unset=True)
    same = any(owner and named.get(field) == owner for field, owner in stored.items())
    passed_on = any(stored.values()) and any(named.values()) and not same
    after = (dict.fromkeys(stored) if passed_on else stored) | named
    expected = request.expected_version if isinstance(request, WritePageInput) else None
    if expected is not None and expected != (version := before.version if before else 0):
        message = f"The page is at version {version}, not {expected}. Read it again, and write on top of that."
        raise Conflict(message, field="expected_version")
    if expected is None and (
        passed_on or any(owner and after[name] not in (None, owner) for name, owner in stored.items())
    ):
        field = next(name for name, owner in named.items() if owner)
        raise Conflict("This page is another person's. Choose another key, or name its version.", field=field)
    if before is None and "user_id" not in request.model_fields_set:
        after["user_id"] = data_pages.user_of(request.folder, content)
    return after


def stored_text(key: str, content: str, *, redacting: bool) -> Redacted:
    """What is kept of a page's content. Its key is a cue, as an entry's title is."""
    held = data_pages.document(content)
    if not redacting:
        kept = Redacted(content, 0)
    else:
        kept = redact(content, previous=_title(key)) if held is None else data_pages.redacted(held, _title(key))
    # Markers can be longer than what they replace, and whatever is stored must be fit to import again.
    check_length(key, kept.text)
    return kept


def check_length(key: str, content: str) -> None:
    if len(content) > TEXT_LENGTH:
        message = f"The page `{key}` is longer than {TEXT_LENGTH} characters. Split it."
        raise LimitExceeded(message, bound="content", limit=TEXT_LENGTH, field="content")


def passage_metadata(org: str, page: Page) -> PassageMetadata:
    names = page.folder.split("/")
    within = ["/".join(names[:depth]) for depth in range(2, len(names) + 1)]
    owner = page.user_id or page.entity_id
    facets = {Facet.PROJECT: page.folder, Facet.SOURCE: page.id, Facet.TYPE: "page", Facet.AUTHOR: owner}
    facets[Facet.COLLECTION] = collection(org, personal=owner is not None)
    return PassageMetadata(page.id, _space(org, page.folder), page.updated_at, facets, marks=within)


def collection(org: str, *, personal: bool) -> str:
    """The pages that are linked to a person, or all the others."""
    return token(org, "people's pages" if personal else "pages")


def scope(org: str, asked: SearchPagesInput) -> Scope:
    facets: dict[Facet, list[str]] = {} if asked.nested or asked.everywhere else {Facet.PROJECT: [asked.folder]}
    if asked.among is not None:
        facets[Facet.SOURCE] = asked.among
    if asked.everywhere:
        facets[Facet.COLLECTION] = [collection(org, personal=each) for each in (False, True)]
        return Scope((), facets | {Facet.TYPE: ["page"]}, private=True)
    return Scope(
        [_space(org, asked.folder)], facets, marks=[asked.folder] if asked.nested and "/" in asked.folder else ()
    )


def _space(org: str, folder: str) -> str:
    """A folder and those under it are one space, so that one search can rank them together."""
    return token(org, "pages", folder.partition("/")[0])


def texts(key: str, content: str) -> list[str]:
    """What search reads of a page."""
    if (held := data_pages.document(content)) is None:
        return entry_passages(_title(key), None, content, ())
    return entry_passages("", None, text, ()) if (text := data_pages.searched(held)) else []


def _title(key: str) -> str:
    return key.replace("-", " ").replace("_", " ").strip() or key
