"""What a stored node becomes when a person is blanked out of its texts."""

from collections.abc import Collection, Sequence
from typing import Any

from kith.core.fields import Form
from kith.core.graph import Node
from kith.core.ids import token
from kith.core.pii import index, stored_texts
from kith.entities.models import RESERVED_SOURCES
from kith.privacy.blanking import Eraser


class Rewriter:
    def __init__(self, eraser: Eraser, record_keys: Collection[str], salt: str) -> None:
        self.eraser = eraser
        self._record_keys = record_keys
        self._salt = salt

    def identifies(self, node: Node) -> bool:
        return any(self.eraser.identifies(text) for _, text in stored_texts.strings(node.kind or "", node.properties))

    def names(self, node: Node) -> bool:
        return any(self.eraser.names(text) for _, text in stored_texts.strings(node.kind or "", node.properties))

    def changes(self, node: Node, *, theirs: bool, others: Sequence[str], touched: bool) -> dict[str, Any]:
        """The properties to set, with those that follow from the texts. It is `touched` if one of its parts changed."""
        kind, values = node.kind or "", node.properties

        def blank(name: str, form: Form, text: str) -> str:
            if form not in (Form.LABEL, Form.PATH):
                return self.eraser.blank(text, theirs=True, others=others)
            if name == "external_id" and values["source_name"].startswith(RESERVED_SOURCES):
                return text
            # A conversation and its working notes must keep one key, whatever else each holds.
            after = self.eraser.blank(text, theirs=name != "session_key", others=others, parts=False)
            return text if after == text else f"{after[:200]}-{self._stand_in(text)}"

        changed = stored_texts.rewritten(kind, values, blank) if theirs else {}
        if values.get("user_key") in self._record_keys:
            changed["user_key"] = self._stand_in(values["user_key"])
        if changed or touched:
            changed |= node.rules.blanked(values, {**values, **changed})
            changed["pii_terms"] = index.terms(values["org"], kind, {**values, **changed})
        return changed

    def _stand_in(self, label: str) -> str:
        """Labels that differed must still differ, and those that were equal must stay so."""
        return token(self._salt, label)[:8]
