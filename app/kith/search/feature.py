"""What whole-graph work needs to know of passages."""

from datetime import datetime

from kith.core.registry import Feature, Kind, Unaffected

_FOLLOWS = Unaffected("Whatever changes or deletes a memory does the same to its passages.")
_NEEDS = {"owner": str, "space": str, "ordinal": int, "words": str, "at": int, "at_term": str}

FEATURE = Feature(
    {
        "Passage": Kind(needs=_NEEDS, key="owner", part_of="Memory", links={"OF": "Memory"}, echoed={"OF": "owner"}),
        "Space": Kind(summed=True),
        "Veto": Kind(needs={"id": str, "at": datetime}),
    },
    _FOLLOWS,
    _FOLLOWS,
)
