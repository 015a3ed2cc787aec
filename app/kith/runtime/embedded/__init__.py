"""Fetches, configures and supervises the local Neo4j."""

from kith.runtime.embedded.directory import BoltAddress
from kith.runtime.embedded.server import EmbeddedNeo4j
from kith.runtime.embedded.waiting import StartCancelled

__all__ = ["BoltAddress", "EmbeddedNeo4j", "StartCancelled"]
