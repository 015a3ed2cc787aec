"""Naming one person, for the calls that reach across everything held on them."""

from typing import Self

from pydantic import Field, model_validator

from kith.domain.inputs import Id, Input, JsonObject, Name, Words


class Person(Input):
    entity_id: Id | None = Field(default=None, description="The person's entity.")
    contact_key: Id | None = Field(
        default=None, description="A phone number or email address as people type it, or another handle."
    )
    user_id: Id | None = Field(default=None, description="Your application's own id for the person.")

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        if len(self._names()) != 1:
            raise ValueError("Name the person in exactly one way, such as by an entity id, a contact key or a user id.")
        return self

    def _names(self) -> list[object]:
        return [name for name in (self.entity_id, self.contact_key, self.user_id) if name is not None]


class EraseInput(Person):
    dry_run: bool = Field(default=False, description="Only say what would go.")
    fingerprint: Id | None = Field(
        default=None, description="A dry run's. If what would go has changed since, nothing goes, and it is CONFLICT."
    )


class BriefingInput(Person):
    fields: JsonObject | None = Field(
        default=None, description='What you know of them, such as {"email": "bo@acme.test"}.'
    )
    question: Words | None = Field(
        default=None, description="Puts what answers it first. Without one, the latest comes first."
    )
    token_budget: int = Field(default=1500, description="The most that the block may take, from 100 to 200,000.")
    agent: Name | None = Field(default=None, description="The agent's name. The default is the caller's own.")

    def _names(self) -> list[object]:
        return [*super()._names(), *([] if self.fields is None else [self.fields])]
