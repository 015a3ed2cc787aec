"""Organizations: everything belongs to exactly one."""

from dataclasses import dataclass, field
from typing import Annotated

import phonenumbers
from pydantic import AfterValidator, Field

from kith.core.inputs import Input, Name, TimeZone
from kith.core.text.words import ENGLISH, LANGUAGES


def _region(code: str) -> str:
    if code.upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise ValueError("must be a two-letter country code, such as US or DE")
    return code.upper()


def _language(name: str) -> str:
    if (name := name.strip().lower()) not in LANGUAGES:
        raise ValueError(f"must be one of {', '.join(LANGUAGES)}")
    return name


Days = Annotated[float, Field(gt=0, le=36_500)]
"""A retention period."""


@dataclass(frozen=True, slots=True)
class Organization:
    id: str
    name: str
    region: str = "US"
    """The country that a phone number without a country code is read in."""
    time_zone: str | None = None
    """Which day "yesterday" or "3 March" means, unless a call names another zone. None is UTC."""
    redact_entries: bool = True
    """Whether sensitive numbers are replaced in entries and pages."""
    notebooks: bool = True
    """The entitlement, which only the operator sets."""
    transcript_days: float | None = None
    working_note_days: float | None = None
    person_note_days: float | None = None
    language: str = ENGLISH
    stemming: str = ENGLISH
    """The language that search uses. It follows `language` while nothing is stored, and otherwise at `kith reembed`."""
    session_secret: str = field(default="", repr=False)
    """It keys the digests of what its sessions were sent."""


class OrganizationName(Input):
    name: Name


class OrganizationSettings(Input):
    """A change to an organization's settings. An omitted one keeps its value; null restores the default."""

    region: Annotated[str, AfterValidator(_region)] | None = None
    time_zone: TimeZone | None = None
    redact_entries: bool | None = None
    transcript_days: Days | None = None
    working_note_days: Days | None = None
    person_note_days: Days | None = None
    language: Annotated[str, AfterValidator(_language)] | None = None
