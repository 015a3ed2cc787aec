"""Neo4j's plans for Kith's statements.

Which of a statement's conditional lines go together is known only to its callers. So the tests' gateways record what
they send, in a folder that all workers share.
"""

import os
import pickle
import re
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from kith.db.read_batcher import ReadBatcher, _shared
from kith.db.statements import CYPHER, Statement, _variant

_SCANS = re.compile(r"Scan|Dynamic(Label|.*Type)")
_ALWAYS = frozenset({"alive_at"})
"""A condition that nearly every read of a notebook is sent with, and that no index serves."""
_REWRITTEN = "rewritten"


@contextmanager
def recording(folder):
    """Records each statement once for each set of conditions, and each text that concurrent reads were rewritten to."""
    text_of, send, seen = Statement._text, ReadBatcher._send, set()

    def record(key, value):
        if key not in seen:
            seen.add(key)
            (folder / f"{os.getpid()}-{len(seen)}.sent").write_bytes(pickle.dumps((key, value)))

    def text(statement, parameters, *, collected):
        made = text_of(statement, parameters, collected=collected)
        given = tuple(sorted(name for name in statement._conditions if parameters.get(name) is not None))
        record((statement.name, given), (made, parameters))
        return made

    def sending(batcher, key, calls):
        record((_REWRITTEN, key[0]), dict(key[1], calls=calls))
        return send(batcher, key, calls)

    with patch.object(Statement, "_text", text), patch.object(ReadBatcher, "_send", sending):
        yield


def recorded(folder):
    """By statement and then by conditions, a text and the parameters that it was sent with."""
    found = defaultdict(dict)
    for path in folder.glob("*.sent"):
        (name, given), value = pickle.loads(path.read_bytes())
        found[name][given] = value
    return found


def names():
    """Every statement that the gateway and the commands use."""
    files = (
        path
        for path in CYPHER.rglob("[!_]*.cypher")
        if path.relative_to(CYPHER).parts[0] not in ("analyst", "migrations")
    )
    return sorted(path.relative_to(CYPHER).with_suffix("").as_posix() for path in files)


def variants(name, records):
    """Texts and parameters: the statement with none of its conditional lines, and with each of them."""
    statement, sent = Statement(name, object), records[name]
    chosen, covered = [], set()
    for given in sorted(sent, key=lambda given: (len(given), given)):
        if not chosen or set(given) - covered:
            text, parameters = sent[given]
            chosen.append((text, parameters))
            if (shared := _shared(text)[0]) in records[_REWRITTEN]:
                chosen[-1] = (shared, records[_REWRITTEN][shared])
            covered.update(given)
    # These each name an index to start from, so they exclude each other.
    every = frozenset(condition for condition in statement._conditions if not condition.startswith("by_"))
    unsent = {every} if every - covered else set()
    # A list that is given no other start is sent with this one.
    least = frozenset({"by_time"} & statement._conditions)
    if not any(set(given) <= least | _ALWAYS for given in sent):
        unsent.add(least)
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
