"""How far a scrub has got, and what shows that two stores hold the same."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from kith.core.graph import Node


@dataclass(frozen=True, slots=True)
class ScrubProgress:
    step: str
    done: int = 0
    total: int | None = None
    """In nodes, for the steps that go through them."""


Report = Callable[[ScrubProgress], None]


@dataclass(slots=True)
class Fingerprint:
    """Of every label, property and link of some nodes, in whatever order they come."""

    nodes: int = 0
    links: int = 0
    digest: int = 0

    def add(self, node: Node) -> None:
        links = sorted((link.type, link.key, _spelled(link.properties)) for link in node.links)
        whole = repr((sorted(node.labels), _spelled(node.properties), links))
        self.nodes += 1
        self.links += len(links)
        self.digest += int.from_bytes(hashlib.blake2b(whole.encode(), digest_size=16).digest())


def _spelled(properties: Mapping[str, Any]) -> str:
    """An array's own `repr` rounds its numbers, and leaves out the middle of a long one."""
    exact = ((name, value.data.hex() if isinstance(value, np.ndarray) else value) for name, value in properties.items())
    return repr(sorted(exact))
