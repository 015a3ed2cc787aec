"""Replaces sensitive numbers, passwords and keys with markers such as `[card]`. docs/redaction.md gives the rules."""

from kith.core.redaction.metadata import redact_json, redact_members
from kith.core.redaction.text import Redacted, redact

__all__ = ["Redacted", "redact", "redact_json", "redact_members"]
