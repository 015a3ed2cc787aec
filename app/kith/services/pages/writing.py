"""Writing, importing and deleting pages."""

import json
from collections.abc import Mapping
from dataclasses import astuple, replace

from kith.domain import page_files
from kith.domain import pages as rules
from kith.domain.batch_text import check_batch_text
from kith.domain.callers import Caller, Permission
from kith.domain.errors import LimitExceeded, NotFound
from kith.domain.ids import new_id
from kith.domain.indexing import Passage
from kith.domain.pages import ImportPagesInput, InFolder, Page, PageAddress, PagesImported, WritePageInput, page_key
from kith.services.core import Core
from kith.services.indexing import Earlier
from kith.services.offload import compute
from kith.services.receipts import write_once
from kith.store import audit, pages, passages
from kith.store.writer import Transaction

IMPORTED_PAGES = 10_000


class PageWriting:
    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._writer = core.writer
        self._indexer = core.indexer
        self._limits = core.limits

    async def write(self, caller: Caller, given: WritePageInput) -> Page:
        caller.require(Permission.WRITE)
        key = page_key(given.key)
        _, written = await self._write(caller, given, {key: given.content})
        if not (found := written or await pages.by_keys(self._database, caller.org, given.folder, [key])):
            raise NotFound("This page was written by an earlier try, and has been deleted since.")
        return found[key]

    async def import_files(self, caller: Caller, given: ImportPagesInput) -> PagesImported:
        caller.require(Permission.WRITE)
        self._limits.check_batch(len(given.files), "files")
        # The pages that a retry finds there may be those of its own first try.
        may_skip = given.only_if_empty and caller.request_key is None
        if may_skip and await pages.sizes(self._database, caller.org, given.folder, 1):
            return PagesImported(skipped=True)
        size = sum(len(file.text) for file in given.files)
        contents = await compute(size, lambda: page_files.read(given.files, given.sections))
        if len(contents) > IMPORTED_PAGES:
            message = f"One import holds at most {IMPORTED_PAGES} pages. Send it in parts."
            raise LimitExceeded(message, bound="pages", limit=IMPORTED_PAGES, field="files")
        done, written = await self._write(caller, given, contents, only_if_empty=given.only_if_empty)
        return replace(done, redactions=sum(page.redactions for page in written.values()))

    async def delete(self, caller: Caller, address: PageAddress) -> str:
        """Delete a page for good, and return its key."""
        caller.require(Permission.MANAGE)
        key = page_key(address.key)

        async def work(transaction: Transaction) -> str:
            page = (await pages.by_keys(transaction, caller.org, address.folder, [key])).get(key)
            if page is None:
                raise NotFound("This folder has no page with this key.", field="key")
            await passages.remove(transaction, [page.id])
            await pages.delete(transaction, page.id)
            await audit.record(transaction, caller, "delete_page", page.id, pages=1)
            return key

        return await write_once(self._writer, caller, work, "delete_page", address, vital=True)

    async def _write(
        self, caller: Caller, request: InFolder, contents: Mapping[str, str], *, only_if_empty: bool = False
    ) -> tuple[PagesImported, dict[str, Page]]:
        """What was done, and the pages by key. There are none for a retry, or if the folder had to be empty."""
        org, folder, author, redacting = caller.org, request.folder, caller.author(), caller.organization.redact_entries
        kept = await compute(
            sum(map(len, contents.values())),
            lambda: {key: rules.stored_text(key, text, redacting=redacting) for key, text in contents.items()},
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

        async def work(transaction: Transaction) -> str:
            if only_if_empty and await pages.sizes(transaction, org, folder, 1):
                return json.dumps(astuple(PagesImported(skipped=True)))
            stored, now = await pages.by_keys(transaction, org, folder, kept), transaction.now
            created, replaced = [], []
            # Nothing is left to embed here, unless another write has just changed a page that this one repeats.
            for key in await embed_changed(stored):
                text = kept[key].text
                page = Page(new_id("pag"), folder, key, text, len(text.encode()), kept[key].count, now, now, author)
                if before := stored.pop(key, None):
                    replaced.append(replace(page, id=before.id, created_at=before.created_at))
                else:
                    created.append(page)
            await pages.save(transaction, created, replaced)
            await passages.remove(transaction, [page.id for page in replaced])
            await passages.add(transaction, [(rules.card(org, p), embedded[p.key]) for p in created + replaced])
            written.update(stored | {page.key: page for page in created + replaced})
            return json.dumps([len(created), len(replaced), len(stored)])

        await embed_changed(await pages.by_keys(self._database, org, folder, kept))
        return PagesImported(*json.loads(await write_once(self._writer, caller, work, "pages", request))), written
