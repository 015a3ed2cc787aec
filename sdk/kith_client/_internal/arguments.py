"""Refuses an argument that a call does not have, and names the one that was probably meant."""

import inspect
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args

from kith_client.errors import Invalid

_ELSEWHERE = {
    **dict.fromkeys(("top_k", "k", "n_results", "max_results"), ("limit",)),
    **dict.fromkeys(("run_id", "thread_id", "session_id", "session_key"), ("session_key", "session_id")),
    "threshold": ("min_relevance",),
    "filters": ("metadata",),
    "type": ("entry_type",),
    "max_tokens": ("token_budget",),
}
"""What other memory libraries call an argument, and its names here."""


class UnknownArgument(Invalid, TypeError):
    pass


def refuse_unknown(given: Iterable[str], call: Callable[..., Any]) -> None:
    known = _arguments(call)
    if (name := next((each for each in given if each not in known), None)) is not None:
        meant = [each for each in _ELSEWHERE.get(name, ()) if each in known] or get_close_matches(name, known, 1, 0.75)
        advice = f"Use `{meant[0]}`." if meant else f"It has: {', '.join(known) or 'none'}."
        raise UnknownArgument(f"`{call.__name__}` has no argument `{name}`. {advice}", field=name)


@cache
def _arguments(call: Callable[..., Any]) -> list[str]:
    """With those of its `**named: Unpack[…]`."""
    names: list[str] = []
    for each in list(inspect.signature(call).parameters.values())[1:]:
        names += get_args(each.annotation)[0].__annotations__ if each.kind is each.VAR_KEYWORD else [each.name]
    return names
