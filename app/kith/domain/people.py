"""Naming one person, for the calls that reach across everything held on them."""

from typing import Self

from pydantic import model_validator

from kith.domain.inputs import Id, Input, JsonObject, Name, Words


class Person(Input):
    entity_id: Id | None = None
    contact_key: Id | None = None
    user_id: Id | None = None

    @model_validator(mode="after")
    def _named_once(self) -> Self:
        if len(self._names()) != 1:
            raise ValueError("Name the person in exactly one way, such as by an entity id, a contact key or a user id.")
        return self

    def _names(self) -> list[object]:
        return [name for name in (self.entity_id, self.contact_key, self.user_id) if name is not None]


class EraseInput(Person):
    dry_run: bool = False


class BriefingInput(Person):
    fields: JsonObject | None = None
    question: Words | None = None
    token_budget: int = 1500
    agent: Name | None = None

    def _names(self) -> list[object]:
        return [*super()._names(), *([] if self.fields is None else [self.fields])]
