"""What whole-graph work needs to know of entities."""

from collections.abc import Iterator
from datetime import datetime

from kith.core.changes import Subject
from kith.core.graph import Node
from kith.core.ids import token
from kith.core.registry import Feature, Kind, Unaffected, Values
from kith.entities.models import EntityKind, Merge, Review
from kith.entities.resolution import StoredRecord, former_key, record_key


def _record_keys(values: Values) -> Values:
    if values.get("former"):
        return {"key": former_key(values["id"])}
    return {"key": record_key(values["org"], values["source_name"], values["external_id"])}


def _entity_faults(node: Node) -> Iterator[str]:
    if node.properties["kind"] not in list(EntityKind):
        yield "has no valid `kind`"


FEATURE = Feature(
    {
        "Source": Kind(needs={"name": str}, key="name"),
        "Identifier": Kind(needs={"id": str, "key": str}, keys=lambda its: {"id": token(its["org"], its["key"])}),
        "Entity": Kind(
            needs={"id": str, "kind": str, "created_at": datetime},
            links={"HAS": "Identifier", "MERGED_INTO": "Entity", "APART_FROM": "Entity"},
            subject=Subject.ENTITY,
            faults=_entity_faults,
        ),
        "Record": Kind(
            StoredRecord,
            links={"DESCRIBES": "Entity"},
            subject=Subject.RECORD,
            keys=_record_keys,
            blanked=lambda _, after: _record_keys(after),
        ),
        "Merge": Kind(
            Merge,
            links={"KEPT": "Entity", "ABSORBED": "Entity"},
            echoed={"KEPT": "kept_id", "ABSORBED": "absorbed_id"},
            subject=Subject.MERGE,
        ),
        "Review": Kind(Review, links={"CONCERNS": "Entity"}, subject=Subject.REVIEW),
        "Tombstone": Kind(
            needs={"id": str, "at": datetime}, keys=lambda its: {"id": f"{its['org']}:{its['id'].partition(':')[2]}"}
        ),
    },
    Unaffected("It makes those changes itself."),
    Unaffected("A person's entity and records are the data subject, which `kith.privacy` exports and erases itself."),
)
