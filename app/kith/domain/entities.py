"""Entities: the people and organizations that memories are about."""

from enum import StrEnum


class EntityKind(StrEnum):
    PERSON = "person"
    ORGANIZATION = "organization"
