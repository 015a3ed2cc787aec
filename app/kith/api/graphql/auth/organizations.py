"""The caller, and its organization's settings."""

from typing import Annotated

import strawberry
from strawberry import ID, Parent

from kith.api.graphql.context import Info
from kith.api.graphql.fields import field, resolver
from kith.api.graphql.inputs import argument, input_type
from kith.api.graphql.relations import computed
from kith.core import caller as callers
from kith.core import organization as organizations
from kith.core.caller import Permission

_REGION = "The country that a phone number without a country code is read in, such as US (the default) or DE."
_TIME_ZONE = "The zone in which dates are read, such as Europe/Dublin, unless a call names another. Null for UTC."
_REDACT_ENTRIES = "Whether sensitive numbers are replaced in entries, pages and records. They are by default."
_LANGUAGE = (
    "The language of search's stems and stop words, such as english (the default) or german. Once something is stored, "
    "a change waits for `kith reembed`."
)
_TRANSCRIPT_DAYS = "Days after its conversation's end that a transcript is deleted for good. Null for never."
_WORKING_NOTE_DAYS = "Days after it was learned that a working note is deleted for good. Null for never."
_PERSON_NOTE_DAYS = "Days after it was last said that a note about a person is deleted for good. Null for never."


@strawberry.type(description="The organization that everything a key can reach belongs to.")
class Organization:
    id: ID = field("Its id.")
    name: str = field("Its name.")
    region: str = field(_REGION)
    time_zone: str | None = field(_TIME_ZONE)
    redact_entries: bool = field(_REDACT_ENTRIES)
    notebooks: bool = field("Whether it is entitled to notebooks. Only its operator can change this.")
    transcript_days: float | None = field(_TRANSCRIPT_DAYS)
    working_note_days: float | None = field(_WORKING_NOTE_DAYS)
    person_note_days: float | None = field(_PERSON_NOTE_DAYS)
    language: str = field(_LANGUAGE)
    stemming: str = field("The language that search uses now.")


input_type(
    organizations.OrganizationSettings,
    "A change of settings. An omitted one keeps its value, and null restores its default.",
    region=_REGION,
    time_zone=_TIME_ZONE,
    redact_entries=_REDACT_ENTRIES,
    transcript_days=_TRANSCRIPT_DAYS,
    working_note_days=_WORKING_NOTE_DAYS,
    person_note_days=_PERSON_NOTE_DAYS,
    language=_LANGUAGE,
)

Settings = Annotated[organizations.OrganizationSettings, argument("The settings to change.")]


@strawberry.type(description="Who is calling.")
class Caller:
    organization: Organization = field("Its organization.")
    name: str = field("Its key's name.")
    key_id: strawberry.ID = field("Its key's id. All of one subject's JWTs have the same.")
    bound_agent: str | None = field("The agent that its key is bound to.")
    permissions = computed("What it may do.", list[Permission], lambda caller: list(filter(caller.may, Permission)))

    @resolver("The audiences that it holds. Null stands for all of them.")
    @staticmethod
    def audiences(caller: Parent[callers.Caller]) -> list[str] | None:
        return None if caller.audiences is None else sorted(caller.audiences)


@strawberry.type
class Query:
    @resolver("Who is calling, and what they may do.", Caller)
    def me(self, info: Info) -> callers.Caller:
        return info.context.caller


@strawberry.type
class Mutation:
    @resolver(
        "Changes the organization's settings. A retention period applies to what is already stored too, and what "
        "is older goes for good. Needs `admin`.",
        Organization,
    )
    async def configure_organization(self, info: Info, settings: Settings) -> organizations.Organization:
        return await info.context.services.organizations.configure(info.context.caller, settings)
