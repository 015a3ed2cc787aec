"""Descriptions that an input model already gives, so that every interface says the same."""

from typing import Any

from pydantic import BaseModel

from kith.graphql.fields import about


def described(model: type[BaseModel], field: str) -> str:
    return model.model_fields[field].description or ""


def argument(model: type[BaseModel], field: str) -> Any:
    """The description of an argument that fills this field, for use in `Annotated`."""
    return about(described(model, field))
