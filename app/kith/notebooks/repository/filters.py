"""A notebook's filter as the parameters of a list or a count."""

from collections.abc import Sequence

from kith.entities.contact_keys import contact_id
from kith.notebooks.models.readers import NotebookFilter, Reader


def parameters(reader: Reader, wanted: NotebookFilter, indexed: Sequence[str]) -> dict[str, object]:
    """The statement starts from the contacts, or else from the index of the first of `indexed` that has a value."""
    given = reader.parameters() | dict(wanted)
    if wanted.contact_key or wanted.contact_keys is not None:
        keys = {wanted.contact_key, *(wanted.contact_keys or ())}
        return given | {"contact_ids": [contact_id(reader.org, key) for key in keys if key]}
    values = given | {"agent": wanted.agent or reader.reach}
    return given | {f"by_{next((name for name in indexed if values[name] is not None), 'time')}": True}
