"""What a stored node becomes when a person is blanked out of its texts."""

from collections.abc import Collection, Sequence
from typing import Any

from kith.domain import pages, pii_index, stored_texts
from kith.domain.blanking import Eraser
from kith.domain.drafts import default_title, source_key
from kith.domain.entities import RESERVED_SOURCES
from kith.domain.filing import record_key
from kith.domain.graph import Node
from kith.domain.ids import token
from kith.domain.notebooks.notes import NoteScope, space
from kith.domain.noticing import gist
from kith.domain.stored_texts import Form


class Rewriter:
    def __init__(self, eraser: Eraser, record_keys: Collection[str], salt: str) -> None:
        self.eraser = eraser
        self._record_keys = record_keys
        self._salt = salt

    def identifies(self, node: Node) -> bool:
        return any(self.eraser.identifies(text) for _, text in stored_texts.strings(node.kind or "", node.properties))

    def names(self, node: Node) -> bool:
        return any(self.eraser.names(text) for _, text in stored_texts.strings(node.kind or "", node.properties))

    def changes(self, node: Node, *, theirs: bool, others: Sequence[str]) -> dict[str, Any]:
        """The properties to set, with those that are derived from the texts."""
        kind, values = node.kind or "", node.properties

        def blank(name: str, form: Form, text: str) -> str:
            if form is not Form.LABEL:
                return self.eraser.blank(text, theirs=theirs, others=others)
            if name == "external_id" and values["source_name"].startswith(RESERVED_SOURCES):
                return text
            # A conversation and its working notes must keep one key, whatever else each holds.
            after = self.eraser.blank(text, theirs=theirs and name != "session_key", others=others, parts=False)
            return text if after == text else f"{after[:200]}-{self._stand_in(text)}"

        changed = stored_texts.rewritten(kind, values, blank)
        if values.get("user_key") in self._record_keys:
            changed["user_key"] = self._stand_in(values["user_key"])
        if changed:
            changed |= _derived(kind, dict(values), {**values, **changed})
            changed["pii_terms"] = pii_index.terms(values["org"], kind, {**values, **changed})
        return changed

    def _stand_in(self, label: str) -> str:
        """Labels that differed must still differ, and those that were equal must stay so."""
        return token(self._salt, label)[:8]


def _derived(kind: str, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    org = after["org"]
    match kind:
        case "Entry" | "Revision":
            # A default title can end in the middle of a name or a number.
            follows = before.get("content") and before.get("title") == default_title(before["content"])
            title = default_title(after["content"]) if follows else after.get("title")
            return {"title": title, "source_key": source_key(org, after)}
        case "Note":
            within = after.get("contact_key") or after.get("session_key")
            return {"gist": gist(after["content"]), "space": space(org, after["agent"], after["scope"], within)}
        case "Conversation":
            return {"session_space": space(org, after["agent"], NoteScope.PER_SESSION, after["session_key"])}
        case "Record" if not after.get("former"):
            return {"key": record_key(org, after["source_name"], after["external_id"])}
        case "Page":
            # An editor who has the page open must not write the person back into it.
            sized = {"bytes": len(after["content"].encode()), "version": after.get("version", 1) + 1}
            renamed = next((after[name] for name in ("spelling", "key") if after.get(name) != before.get(name)), None)
            return sized | ({"key": pages.page_key(renamed[-60:]), "spelling": None} if renamed else {})
    return {}
