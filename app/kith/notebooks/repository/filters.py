"""A notebook's filter as the parameters of a list or a count."""

from collections.abc import Sequence

from kith.entities.contact_keys import contact_id
from kith.notebooks.models.readers import NotebookFilter, Reader


def parameters(reader: Reader, wanted: NotebookFilter, indexed: Sequence[str]) -> dict[str, object]:
    """The statement starts from the contact, or else from the index of the first of `indexed` that has a value."""
    given = reader.parameters() | dict(wanted)
    if wanted.contact_key:
        return given | {"contact_id": contact_id(reader.org, wanted.contact_key)}
    values = given | {"agent": wanted.agent or reader.reach}
    return given | {f"by_{next((name for name in indexed if values[name] is not None), 'time')}": True}
