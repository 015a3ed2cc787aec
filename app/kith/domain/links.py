"""An entry's links, and what each was made through.

A link remembers its handles: `id:ENTITY` for an entity id as it was given, and `fields:RECORD` or `user:RECORD` for the
record that raw fields or a user id were filed as. An update replaces only the links of the kinds that it names, and
undoing a merge sends each handle to wherever its record or id leads then.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum

Links = Mapping[str, Sequence[str]]
"""The handles of each linked entity."""


class Through(StrEnum):
    ID = "id"
    FIELDS = "fields"
    USER = "user"

    def handle(self, target_id: str) -> str:
        return f"{self}:{target_id}"


def relinked(before: Links, replaced: Collection[Through], added: Iterable[tuple[str, str]]) -> Links:
    """`before` without its handles of the `replaced` kinds, and with the `added` (entity, handle) pairs."""
    kept = [
        (e, handle) for e, handles in before.items() for handle in handles if handle.partition(":")[0] not in replaced
    ]
    after: dict[str, list[str]] = {}
    for entity_id, handle in dict.fromkeys([*kept, *added]):
        after.setdefault(entity_id, []).append(handle)
    return after
