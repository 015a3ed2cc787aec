"""The format of `kith export`, which docs/backups.md describes. A file is users' input, and none of it is trusted."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

import numpy as np
import orjson
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from kith.backup import invariants
from kith.core.errors import Invalid
from kith.core.graph import Link, Node
from kith.core.inputs import Name
from kith.core.registry import kinds
from kith.core.time import utc
from kith.ml.embedder import LATEST_VERSION

VERSION = 1
LINE_CHARACTERS = 128 * 1024 * 1024
"""Above a conversation that keeps its own copy of 40 notes of the greatest length."""
VECTOR = "embedding"

_MOST_NAMES = 500
"""Neo4j keeps a property's name for good. Kith has about a third as many."""
_NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")
_OPENING = re.compile(r'"kith_export"\s*:|\A\s*\{\s*"labels"\s*:')
_FLOAT32 = np.dtype("<f4")


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", protected_namespaces=())


class Model(_Part):
    name: Name
    dimensions: int = Field(ge=1, le=4096)
    version: int = Field(1, ge=1, le=LATEST_VERSION)


class Listed(_Part):
    id: Annotated[str, StringConstraints(pattern=r"^org_[0-9a-z]{1,60}$")]
    name: Name


class Header(_Part):
    kith_export: Literal[1] = 1
    created_at: datetime
    organizations: list[Listed]
    model: Model | None
    migrations: list[str]


def is_export(opening: str) -> bool:
    """Whether a file that starts like this is an export, or what is left of one."""
    return _OPENING.search(opening) is not None


class ExportEncoder:
    """Gives a file's lines: `header`, then `node` for each, then `end`."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self.nodes = 0

    def header(self, header: Header) -> bytes:
        return self._line(header.model_dump(mode="json"))

    def node(self, node: Node) -> bytes:
        self.nodes += 1
        links = [{"type": link.type, "key": link.key, "properties": link.properties} for link in node.links]
        return self._line({"labels": sorted(node.labels), "properties": node.properties, "links": links})

    def end(self) -> bytes:
        return orjson.dumps({"end": True, "nodes": self.nodes, "sha256": self._digest.hexdigest()}) + b"\n"

    def _line(self, value: object) -> bytes:
        self._digest.update(_canonical(value))
        return orjson.dumps(value, _tagged, orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_APPEND_NEWLINE)


class ExportDecoder:
    """Reads the header at once, and then gives the nodes. The file is known to be whole only when they end."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
        self._number = 0
        self._digest = hashlib.sha256()
        self._names: set[str] = set()
        self.header = self._header(self._next())

    def nodes(self) -> Iterator[Node]:
        """Each organization's in turn, starting with its own node."""
        count, listed = 0, iter(self.header.organizations)
        org, owner = None, None
        while "end" not in (line := self._next()):
            self._digest.update(_canonical(line))
            node = self._node(line)
            values = node.properties
            if node.kind == "Organization":
                org = next(listed, None)
                if org is None or (values.get("id"), values.get("name")) != (org.id, org.name):
                    raise self._damaged("its organization is not the next that the header lists")
            if org is None or values.get("org") != org.id:
                raise self._damaged("its node is not of the organization whose part of the file this is")
            if fault := invariants.unfit(node):
                raise self._damaged(f"its {node.kind} {fault}")
            if node.is_memory:
                owner = node.metadata()
            elif node.kind == "Passage":
                if owner is None or (values["owner"], values["space"]) != (owner.owner, owner.space):
                    raise self._damaged("its Passage does not follow its owner, or is in another space")
            elif node.rules.part_of != "Memory":
                owner = None
            count += 1
            yield node
        if (line.get("nodes"), line.get("sha256")) != (count, self._digest.hexdigest()) or next(listed, None):
            raise Invalid("The export is damaged: it does not match the checksum on its last line.")
        if more := next(self._lines, None):
            raise Invalid(f"The export ends before line {more[0]}, but the file goes on. Import each export by itself.")

    def _next(self) -> dict[str, Any]:
        self._number, line = next(self._lines, (self._number, ""))
        try:
            value = orjson.loads(line)
        except orjson.JSONDecodeError:
            if len(line) >= LINE_CHARACTERS:
                raise self._damaged(f"it is longer than {LINE_CHARACTERS} characters") from None
            if not line.endswith("\n"):
                raise Invalid(f"The export is cut short: it stops at line {self._number}, before its end.") from None
            raise self._damaged("it is not JSON") from None
        if not isinstance(value, dict):
            raise self._damaged("it is not a JSON object")
        return value

    def _header(self, line: dict[str, Any]) -> Header:
        version = line.get("kith_export")
        if version is None:
            raise self._damaged("it is not the header that an export starts with")
        if isinstance(version, int) and version > VERSION:
            raise Invalid(f"The export is in format {version}, and this Kith reads up to {VERSION}. Upgrade Kith.")
        try:
            header = Header.model_validate(line)
        except ValidationError as error:
            raise self._damaged(f"its `{error.errors()[0]['loc'][0]}` is wrong") from None
        if any(
            len(set(each)) < len(each) for each in zip(*((o.id, o.name) for o in header.organizations), strict=True)
        ):
            raise self._damaged("it lists an organization twice")
        self._digest.update(_canonical(line))
        return header

    def _node(self, line: dict[str, Any]) -> Node:
        match line:
            case {"labels": list(labels), "properties": dict(properties), "links": list(links)}:
                own = [label for label in labels if isinstance(label, str) and label in kinds()]
            case _:
                raise self._damaged("it is not a node")
        rules = kinds()[own[0]] if len(own) == 1 else None
        if rules is None or rules.summed or any(label not in (*own, *rules.labels) for label in labels):
            raise self._damaged("it has labels that no export has")
        vector = {VECTOR: self._vector(properties.pop(VECTOR))} if own == ["Passage"] and VECTOR in properties else {}
        return Node(labels, self._properties(properties) | vector, [self._link(own[0], link) for link in links])

    def _link(self, kind: str, link: object) -> Link:
        match link:
            case {"type": str(name), "key": str(key), "properties": dict(properties)} if name in kinds()[kind].links:
                return Link(name, key, self._properties(properties))
        raise self._damaged(f"it has a link that no {kind} has")

    def _properties(self, given: Mapping[str, Any]) -> dict[str, Any]:
        for name in given.keys() - self._names:
            if not _NAME.fullmatch(name) or name.startswith(VECTOR) or len(self._names) == _MOST_NAMES:
                raise self._damaged("it has a property whose name no export has")
            self._names.add(name)
        try:
            return {name: _value(value) for name, value in given.items()}
        except ValueError:
            raise self._damaged("it has a property whose value cannot be stored") from None

    def _vector(self, given: Any) -> np.ndarray[Any, Any]:
        try:
            vector = np.frombuffer(base64.b64decode(given["float32"], validate=True), _FLOAT32)
        except (KeyError, TypeError, ValueError):
            raise self._damaged("its vector cannot be read") from None
        model = self.header.model
        if not (model and len(vector) == model.dimensions and np.isfinite(vector).all()):
            raise self._damaged("its vector is not of the header's model")
        return vector

    def _damaged(self, because: str) -> Invalid:
        return Invalid(f"The export is damaged at line {self._number}: {because}.")


def _canonical(value: object) -> bytes:
    """What the checksum covers, so that other line ends, spacing or escapes are no damage."""
    try:
        return orjson.dumps(value, _tagged, orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:
        raise Invalid("A node has a value of a kind that Kith never stores, and an export cannot hold.") from None


def _tagged(value: object) -> dict[str, str]:
    if isinstance(value, datetime):
        return {"time": value.isoformat()}
    if isinstance(value, np.ndarray):
        return {"float32": base64.b64encode(value.astype(_FLOAT32).tobytes()).decode()}
    raise TypeError


def _value(given: object, in_list: bool = False) -> object:
    match given:
        case str() | bool() | float():
            return given
        case int() if given < 2**63:
            return given
        case {"time": str(text)}:
            return utc(datetime.fromisoformat(text))
        case list() if not in_list and len(set(map(type, given))) <= 1:
            return [_value(each, in_list=True) for each in given]
    raise ValueError
