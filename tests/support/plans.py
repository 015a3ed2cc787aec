"""Neo4j's plans for Kith's statements.

Planning a statement takes far longer than explaining one that has been run. So the tests' gateway notes what
it sends, and only what it never sent is planned anew.
"""

import re
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from kith.db.read_batcher import ReadBatcher, _shared
from kith.db.statements import CYPHER, Statement, _variant

_SCANS = re.compile(r"Scan|Dynamic(Label|.*Type)")
_ALWAYS = frozenset({"alive_at"})
"""A condition that nearly every read of a notebook is sent with, and that no index serves."""

_sent = defaultdict(dict)
"""For each statement's name and set of conditions, a text and parameters that were sent."""
_sent_shared = {}
"""Parameters for each text that concurrent reads were rewritten to."""


@contextmanager
def noting():
    text_of, send = Statement._text, ReadBatcher._send

    def text(statement, parameters, *, collected):
        made = text_of(statement, parameters, collected=collected)
        given = frozenset(name for name in statement._conditions if parameters.get(name) is not None)
        _sent[statement.name].setdefault(given, (made, parameters))
        return made

    def sending(sharing, key, calls):
        _sent_shared.setdefault(key[0], dict(key[1], calls=calls))
        return send(sharing, key, calls)

    with patch.object(Statement, "_text", text), patch.object(ReadBatcher, "_send", sending):
        yield


def names():
    """Every statement that the gateway and the commands use."""
    files = (
        path
        for path in CYPHER.rglob("[!_]*.cypher")
        if path.relative_to(CYPHER).parts[0] not in ("analyst", "migrations")
    )
    return sorted(path.relative_to(CYPHER).with_suffix("").as_posix() for path in files)


def variants(name):
    """Texts and parameters: the statement with none of its conditional lines, and with each of them."""
    statement, sent = Statement(name, object), _sent[name]
    chosen, covered = [], set()
    for given in sorted(sent, key=len):
        if not chosen or given - covered:
            text, parameters = sent[given]
            chosen.append((text, parameters))
            if (shared := _shared(text)[0]) in _sent_shared:
                chosen[-1] = (shared, _sent_shared[shared])
            covered |= given
    # These each name an index to start from, so they exclude each other.
    every = frozenset(condition for condition in statement._conditions if not condition.startswith("by_"))
    unsent = {every} if every - covered else set()
    if not any(given <= _ALWAYS for given in sent):
        unsent.add(frozenset())
    return [*chosen, *((_variant(name, given, False), {}) for given in unsent)]


async def scans(database, text, parameters):
    """The operators of a statement's plan that go through all nodes, or all of a label, a type or an index."""
    async with database._driver.session(database=database._name) as session:
        summary = await (await session.run(f"EXPLAIN {text}", dict(parameters))).consume()
    found, operators = [], [summary.plan] if summary.plan else []
    for operator in operators:
        operators += operator.get("children", ())
        if _SCANS.search(kind := operator["operatorType"].partition("@")[0]):
            found.append(f"{kind} {operator['args']['Details']}")
    return found
