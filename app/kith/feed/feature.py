"""What whole-graph work needs to know of the change feed."""

from datetime import datetime

from kith.core.registry import Feature, Kind, Unaffected

_ONLY_IDS = Unaffected("It holds only ids, which are looked up when they are delivered.")
_NEEDS = {"seq": int, "at": datetime, "subjects": list, "actions": list, "ids": list}

FEATURE = Feature({"Change": Kind(needs=_NEEDS, key="seq")}, _ONLY_IDS, _ONLY_IDS)
