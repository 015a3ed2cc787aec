"""Replaces sensitive numbers and keys with markers such as `[card]`. docs/redaction.md gives the rules."""

from kith.domain.redaction.metadata import redact_json
from kith.domain.redaction.text import Redacted, redact

__all__ = ["Redacted", "redact", "redact_json"]
