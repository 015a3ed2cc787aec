"""What every feature's services are built on."""

from dataclasses import dataclass

from kith.domain.limits import Limits
from kith.services.embedders import Embedders
from kith.services.indexing import Indexer
from kith.services.retrieval import Retriever
from kith.store.database import Database
from kith.store.sharing import Sharing
from kith.store.writer import Writer


@dataclass(frozen=True)
class Core:
    database: Database
    reads: Sharing
    """Where the statements of concurrent searches are joined."""
    writer: Writer
    embedders: Embedders
    indexer: Indexer
    retriever: Retriever
    limits: Limits
