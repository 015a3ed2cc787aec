"""Builds queries for the full-text index. A caller's words enter them only as quoted terms or as tokens."""

from collections.abc import Mapping, Sequence

from kith.search.models import Facet, Scope
from kith.search.periods import Period
from kith.search.repository.passages import time_term, value_token

_TOLD_WEIGHT, _STRICT_WEIGHT = 5.0, 1.0
"""What being told in one of the question's periods counts for, on the scale of its terms' weights."""
_DATED_SPACES = 6
"""Dates are looked for in so many of a scope's spaces, since a query can have only 1,024 clauses."""


def quoted(term: str) -> str:
    """A term as Lucene's query syntax reads it literally."""
    escaped = term.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def unscored(query: str) -> str:
    """Every match scores the same, so Lucene stops as soon as it has enough."""
    return f"({query})^0"


def by_words(scope: Scope, weights: Mapping[str, float], periods: Sequence[Period]) -> str:
    """A query that scores a passage by the weights of the terms that it holds, and by occurring in one of the periods.

    Lucene's own scores draw on every organization's words, so they would let one tenant move another's results and
    learn of its vocabulary. A range scores a constant, and a range of one term matches just that term.

    In one space each term names it for itself, because Lucene skips the passages that cannot win only in a query that
    has no required part. For several, use `within`.
    """
    space = f"+space:{scope.spaces[0]}^0 " if len(scope.spaces) == 1 else ""
    terms = [f"({space}+words:[{quoted(t)} TO {quoted(t)}]^{weight:.3f})" for t, weight in weights.items()]
    times = [
        f"{field}:[{time_term(space, each.start)} TO {time_term(space, each.end)}}}"
        f"^{_STRICT_WEIGHT if each.strict else _TOLD_WEIGHT}"
        for space in scope.spaces[:_DATED_SPACES]
        for each in periods
        for field in ("at_term", "marks")
    ]
    return " ".join([*terms, *times])


def within(scope: Scope, query: str) -> str:
    return f"+{unscored(in_scope(scope))} +({query})"


def in_spaces(spaces: Sequence[str]) -> str:
    return f"+space:({' '.join(spaces)})" if spaces else ""


def in_scope(scope: Scope) -> str:
    """The scope as a Lucene query, as far as one can say it. Times count only in a single space."""
    clauses = [in_spaces(scope.spaces), *(f"+marks:{value_token(mark)}" for mark in scope.marks)]
    clauses += [any_of(facet, values) for facet, values in scope.facets.items()]
    if scope.entities:
        clauses.append(f"+entities:({' '.join(map(quoted, scope.entities))})")
    if scope.mentioning:
        names = (" ".join(f"+words:{quoted(term)}" for term in each) for each in scope.mentioning.terms)
        clauses.append(f"-entities:{quoted(scope.mentioning.entity)} +({' '.join(f'({each})' for each in names)})")
    if len(scope.spaces) != 1:
        return " ".join(clauses)
    [space] = scope.spaces
    first, last = f"{space}0", f"{space}9"
    if scope.since or scope.until:
        since = time_term(space, scope.since) if scope.since else first
        until = time_term(space, scope.until) if scope.until else last
        clauses.append(f"+at_term:[{since} TO {until}}}")
    if scope.alive_at:
        clauses.append(f"-ends_term:[{first} TO {time_term(space, scope.alive_at)}]")
    if scope.ended_by:
        clauses.append(f"+ends_term:[{first} TO {time_term(space, scope.ended_by)}]")
    return " ".join(clauses)


def any_of(facet: Facet, values: Sequence[str]) -> str:
    return f"+{facet}:({' '.join(map(value_token, values)) or 'none'})"
