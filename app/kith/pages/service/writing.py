"""Writing, importing and deleting pages."""

from collections.abc import Mapping
from dataclasses import replace

from kith.auth.repository import audit
from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import LimitExceeded, NotFound
from kith.core.ids import new_id
from kith.core.limits import check_batch_text
from kith.db import scrub_marks
from kith.db.idempotency import write_once
from kith.db.writer import Transaction
from kith.entities.repository import entities
from kith.pages import data_pages, files, repository
from kith.pages import models as rules
from kith.pages.models import (
    ImportPagesInput,
    InFolder,
    Page,
    PageAddress,
    PagePreview,
    PagesImported,
    PageText,
    WritePageInput,
    page_key,
)
from kith.search.models import Passage
from kith.search.repository import passages
from kith.search.service.backend import SearchService
from kith.search.service.indexing import Earlier

IMPORTED_PAGES = 10_000


class PageWriting(SearchService):
    async def write(self, caller: Caller, given: PageText) -> Page:
        caller.require(Permission.WRITE)
        key = page_key(given.key)
        _, written = await self._write(caller, given, {given.key: given.content})
        if not (found := written or await repository.by_keys(self._database, caller.org, given.folder, [key])):
            raise NotFound("This page was written by an earlier try, and has been deleted since.")
        return found[key]

    async def preview(self, caller: Caller, given: PageText) -> PagePreview:
        caller.require(Permission.WRITE)
        key, redacting = page_key(given.key), caller.organization.redact_entries
        kept = await compute(len(given.content), lambda: rules.stored_text(key, given.content, redacting=redacting))
        return PagePreview(key, kept.text)

    async def import_files(self, caller: Caller, given: ImportPagesInput) -> PagesImported:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(given.files), "files")
        # The pages that a retry finds there may be those of its own first try.
        may_skip = given.only_if_empty and caller.request_key is None
        if may_skip and await repository.sizes(self._database, caller.org, given.folder, 1):
            return PagesImported(skipped=True)
        size = sum(len(file.text) for file in given.files)
        contents = await compute(size, lambda: files.read(given.files, given.sections))
        if len(contents) > IMPORTED_PAGES:
            message = f"One import holds at most {IMPORTED_PAGES} pages. Send it in parts."
            raise LimitExceeded(message, bound="pages", limit=IMPORTED_PAGES, field="files")
        done, written = await self._write(caller, given, contents, only_if_empty=given.only_if_empty)
        return replace(done, redactions=sum(page.redactions for page in written.values()))

    async def delete(self, caller: Caller, address: PageAddress) -> str:
        """Delete a page and its revisions for good, and return its key."""
        if not caller.may(Permission.WRITE):
            caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> str:
            if not (caller.may(Permission.MANAGE) or await _is_item(transaction, address)):
                caller.require(Permission.MANAGE)
            page = await _existing(transaction, address)
            await repository.delete(transaction, [page.id])
            await scrub_marks.mark_due(transaction)
            await audit.record(transaction, caller, "delete_page", page.id, pages=1)
            return page.key

        return await write_once(self._writer, caller, work, str, "delete_page", address, vital=True)

    async def purge_revisions(self, caller: Caller, address: PageAddress) -> int:
        caller.require(Permission.MANAGE)

        async def work(transaction: Transaction) -> int:
            page = await _existing(transaction, address)
            purged = await repository.purge_revisions(transaction, [page.id])
            await scrub_marks.mark_due(transaction)
            await audit.record(transaction, caller, "purge_page_revisions", page.id, revisions=purged)
            return purged

        return await write_once(self._writer, caller, work, int, "purge_page_revisions", address, vital=True)

    async def _write(
        self, caller: Caller, request: InFolder, contents: Mapping[str, str], *, only_if_empty: bool = False
    ) -> tuple[PagesImported, dict[str, Page]]:
        """`contents` are by their keys as typed. Returns what was done, and the pages by their keys as stored.

        There are none for a retry, or if the folder had to be empty.
        """
        org, folder, author, redacting = caller.org, request.folder, caller.author(), caller.organization.redact_entries
        typed = {page_key(name): name for name in contents}
        kept = await compute(
            sum(map(len, contents.values())),
            lambda: {key: rules.stored_text(key, contents[name], redacting=redacting) for key, name in typed.items()},
        )
        embedded: dict[str, list[Passage]] = {}
        written: dict[str, Page] = {}

        async def embed_changed(stored: Mapping[str, Page]) -> list[str]:
            changed = [key for key in kept if key not in stored or stored[key].content != kept[key].text]
            missing = {key: kept[key].text for key in changed if key not in embedded}
            check_batch_text(missing.values(), "files")
            before = [stored[key] for key in missing if key in stored]
            texts, earlier = await compute(
                sum(map(len, missing.values())) + sum(page.bytes for page in before),
                lambda: (
                    [rules.texts(*each) for each in missing.items()],
                    Earlier(org, {page.id: rules.texts(page.key, page.content) for page in before}),
                ),
            )
            embedded.update(zip(missing, await self._indexer.passages(texts, earlier), strict=True))
            return changed

        async def work(transaction: Transaction) -> PagesImported:
            if only_if_empty and await repository.sizes(transaction, org, folder, 1):
                return PagesImported(skipped=True)
            stored, now = await repository.by_keys(transaction, org, folder, kept), transaction.now
            entity_id = request.entity_id if isinstance(request, WritePageInput) else None
            if entity_id and not await entities.by_ids(transaction, org, [entity_id]):
                raise NotFound("There is no entity with this id.", field="entity_id")
            # A file has a key as it is stored, and so does not say how its writer spells it.
            changes, imported = [], isinstance(request, ImportPagesInput)
            for key, text in kept.items():
                if before := stored.get(key):
                    rules.check_under(before, typed[key], "key" if isinstance(request, PageText) else "files")
                page = replace(
                    before or Page(new_id("pag"), folder, key, "", 0, 0, now, now, author, version=0),
                    spelling=(before and before.spelling)
                    or (None if imported and typed[key] == key else rules.spelling(typed[key])),
                    **rules.link(request, before, text.text),  # type: ignore[arg-type]
                )
                if before is None or replace(page, content=text.text, spelling=before.spelling) != before:
                    page = replace(page, content=text.text, bytes=len(text.text.encode()), redactions=text.count)
                    page = replace(page, version=page.version + 1, updated_at=now, updated_by=author)
                if page != before:
                    changes.append((before, page))
                written[key] = page
            # Nothing is left to embed here, unless another write has just changed a page that this one repeats.
            reworded = await embed_changed(stored)
            await repository.save(transaction, changes)
            await passages.remove(transaction, [stored[key].id for key in reworded if key in stored], reworded=True)
            await passages.add(
                transaction, [(rules.passage_metadata(org, written[key]), embedded[key]) for key in reworded]
            )
            await passages.refile(
                transaction, [rules.passage_metadata(org, p) for _, p in changes if p.key not in reworded]
            )
            created = len(kept) - len(stored)
            return PagesImported(created, len(reworded) - created, len(kept) - len(reworded))

        await embed_changed(await repository.by_keys(self._database, org, folder, kept))
        return await write_once(self._writer, caller, work, PagesImported, "pages", request), written


async def _existing(transaction: Transaction, address: PageAddress) -> Page:
    key = page_key(address.key)
    page = (await repository.by_keys(transaction, transaction.org, address.folder, [key])).get(key)
    if page is None or not rules.is_under(page, address.key):
        raise NotFound("This folder has no page with this key.", field="key")
    return page


async def _is_item(transaction: Transaction, address: PageAddress) -> bool:
    """Whether it holds data, as its revisions all do: overwriting a document must not be a way to delete it."""
    try:
        page = await _existing(transaction, address)
    except NotFound:
        return False
    earlier = (await repository.revisions(transaction, transaction.org, [page.id])).get(page.id, [])
    return all(map(data_pages.holds_data, [page.content, *(each.content for each in earlier)]))
