"""What whole-graph work needs to know of an organization's own nodes."""

from datetime import datetime

from kith.auth.models import AuditEvent, Key
from kith.core.organization import Organization
from kith.core.registry import Feature, Kind, Unaffected

_NO_PEOPLE = Unaffected("It holds callers, and nothing on the people whom memories are about.")

FEATURE = Feature(
    {
        "Organization": Kind(Organization, needs={"entities": int}, keys=lambda values: {"id": values["org"]}),
        "Sequence": Kind(needs={"seq": int}, key="org"),
        "Key": Kind(Key, needs={"digest": str}, links={"OPENS": "Organization"}, echoed={"OPENS": "org"}),
        "Agent": Kind(needs={"name": str}, key="name"),
        "AuditEvent": Kind(AuditEvent),
        "Receipt": Kind(needs={"id": str, "outcome": str, "at": datetime}),
    },
    _NO_PEOPLE,
    _NO_PEOPLE,
)
