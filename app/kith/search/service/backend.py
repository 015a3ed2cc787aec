"""What the services that keep memories are built on."""

from dataclasses import dataclass

from kith.db.backend import Backend, Service
from kith.db.read_batcher import ReadBatcher
from kith.search.service.embedders import Embedders
from kith.search.service.indexing import Indexer
from kith.search.service.retrieval import Retriever


@dataclass(frozen=True)
class SearchBackend(Backend):
    reads: ReadBatcher
    """Where the statements of concurrent searches are joined."""
    embedders: Embedders
    indexer: Indexer
    retriever: Retriever


class SearchService(Service):
    def __init__(self, backend: SearchBackend) -> None:
        super().__init__(backend)
        self._reads = backend.reads
        self._embedders = backend.embedders
        self._indexer = backend.indexer
        self._retriever = backend.retriever
