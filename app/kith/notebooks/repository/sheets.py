"""Reading sheets. A Sheet node sums up one agent's notes on one contact for one audience, so lists need no notes."""

import re

from kith.core.pagination import Slice, Window
from kith.core.text.words import query_terms
from kith.db.database import Runner
from kith.db.statements import Statement
from kith.notebooks.models.notes import NoteScope, Sheet, people_mark, space
from kith.notebooks.models.readers import Reader
from kith.search.models import Facet
from kith.search.repository import lucene
from kith.search.repository.passages import value_token

_ONE = Statement("notebooks/sheets/one", Sheet)
_LIST = Statement("notebooks/sheets/list", Sheet)
_COUNT = Statement("notebooks/sheets/count", int)

_PART_OF_A_NUMBER = re.compile(r"(?:tel:)?[\d\s+()./-]+")


async def one(runner: Runner, reader: Reader, agent: str, contact_key: str) -> Sheet | None:
    return await _ONE.first(
        runner, space=space(reader.org, agent, NoteScope.PER_CONTACT, contact_key), **reader.parameters()
    )


async def page(
    runner: Runner, reader: Reader, agent: str, q: str | None, language: str, window: Window
) -> Slice[Sheet]:
    return window.slice(
        await _LIST.all(runner, **_filter(reader, agent, q, language), **window.parameters()), Sheet.cursor
    )


async def count(runner: Runner, reader: Reader, agent: str, q: str | None, language: str) -> int:
    return await _COUNT.one(runner, **_filter(reader, agent, q, language))


def _filter(reader: Reader, agent: str, q: str | None, language: str) -> dict[str, object]:
    parameters = reader.parameters() | {"agent": agent}
    if not (q := (q or "").strip()):
        return parameters
    digits = re.sub(r"\D", "", q) if _PART_OF_A_NUMBER.fullmatch(q) else ""
    # A number is stored without the zeros that many countries dial before it.
    dialled = digits.lstrip("0") if digits.startswith("0") else ""
    clauses = [f"+words:{lucene.quoted(term)}" for term in query_terms(q, language)] or ["+space:none"]
    clauses.append(f"+marks:{value_token(people_mark(reader.org, agent))}")
    if reader.audiences is not None:
        clauses.append(lucene.any_of(Facet.AUDIENCE, reader.audiences))
    parts = [part for part in (q.lower(), digits) if part]
    return parameters | {"parts": parts, "dialled": dialled or None, "words": " ".join(clauses)}
