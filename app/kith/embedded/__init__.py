"""Fetches, configures and supervises the local Neo4j."""

from kith.embedded.directory import Address
from kith.embedded.server import EmbeddedNeo4j
from kith.embedded.waiting import StartCancelled

__all__ = ["Address", "EmbeddedNeo4j", "StartCancelled"]
