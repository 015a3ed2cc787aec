"""Checks the environment's variables."""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_settings import SettingsError

from kith.monitoring import traces
from kith.runtime.doctor.findings import Diagnosis, fault, ok, warning
from kith.settings import Settings

_PREFIX = "KITH_"
_NOT_SETTINGS = re.compile(r"^TEST_|SERVICE_(HOST|PORT)|PORT_\d+_TCP")
"""The tests' variables, and those that Kubernetes sets for a service."""


def read(data_dir: Path | None) -> tuple[Settings | None, list[Diagnosis]]:
    """The settings, or everything that is wrong with them."""
    try:
        return Settings(data_dir=data_dir) if data_dir else Settings(), [ok("Settings", "All can be read.")]
    except SettingsError as error:
        return None, [fault("Settings", f"{error}. Set its parts one by one, as in KITH_LIMITS__BATCH.")]
    except ValidationError as error:
        named = [("__".join(map(str, each["loc"])).upper(), each["msg"]) for each in error.errors()]
        return None, [fault("Settings", f"{name and f'{_PREFIX}{name}: '}{why}.") for name, why in named]


def unknown_variables(command_variables: Collection[str]) -> Iterator[Diagnosis]:
    """One that is nearly a setting is a slip. Others may be another program's."""
    known = {*_names(Settings), *(name.removeprefix(_PREFIX) for name in command_variables)}
    for variable in sorted(os.environ):
        name = variable.upper().removeprefix(_PREFIX)
        if variable.upper().startswith(_PREFIX) and name not in known and not _NOT_SETTINGS.search(name):
            if meant := get_close_matches(name, known, 1, 0.75):
                yield fault("Variables", f"{variable} is not a setting. Did you mean {_PREFIX}{meant[0]}?")
            else:
                yield warning("Variables", f"{variable} is not a setting, and is ignored. See docs/configuration.md.")


def tracing() -> Iterator[Diagnosis]:
    if traces.wanted():
        yield fault("Traces", problem) if (problem := traces.obstacle()) else ok("Traces", "They are exported by OTLP.")


def _names(model: type[BaseModel]) -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield name.upper()
        for kind in (field.annotation, *getattr(field.annotation, "__args__", ())):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from (f"{name.upper()}__{inner}" for inner in _names(kind))
