"""Settings, from options and KITH_* variables. docs/configuration.md describes each one."""

import re
import shlex
from datetime import time
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from kith.auth.jwt_claims import JwtSettings
from kith.auth.models import OperatorKey
from kith.core.errors import SetupError
from kith.core.limits import Limits
from kith.feed.models import FeedSettings
from kith.monitoring import logs
from kith.notebooks.models.agents import NotebookBounds

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[\w.:\[\]-]+")
_DEFAULT_PORT = re.compile(r"(http://.*):80|(https://.*):443")


def _origins(given: object) -> object:
    """Origins as browsers send them, from a list with commas or spaces between."""
    if not isinstance(given, str):
        return given
    origins = [origin.rstrip("/") for origin in given.lower().replace(",", " ").split()]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise ValueError(f"`{origin}` is not an origin such as https://app.example.com")
    return [match[1] or match[2] if (match := _DEFAULT_PORT.fullmatch(origin)) else origin for origin in origins]


def _port(given: object) -> object:
    """Kubernetes sets KITH_PORT=tcp://… in every pod beside a service named `kith`. That port is the service's own."""
    if isinstance(given, str) and given.startswith("tcp://"):
        raise PydanticUseDefault
    return given


def _words(given: object) -> object:
    return shlex.split(given) if isinstance(given, str) else given


def _time_of_day(given: object) -> object:
    if not isinstance(given, str):
        return given
    if given.strip().lower() == "off":
        return None
    if not (match := re.fullmatch(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9])(?::([0-5][0-9]))?)?", given.strip())):
        raise ValueError("give a time of day on the 24-hour clock, such as 3 or 22:30, or `off`")
    return time(int(match[1]), int(match[2] or 0), int(match[3] or 0))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KITH_", env_nested_delimiter="__", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: Annotated[int, BeforeValidator(_port), Field(ge=0, le=65535)] = 8700
    workers: PositiveInt = 1
    cors_origins: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_origins)] = ()
    data_dir: Path = user_data_path("kith")
    cache_dir: Path | None = None

    operator_key: OperatorKey = SecretStr("")
    jwt: JwtSettings | None = None

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr = SecretStr("")
    neo4j_database: str | None = None
    neo4j_silence_seconds: PositiveFloat = 5
    neo4j_heap: str = "768m"
    neo4j_page_cache: str = "256m"
    neo4j_java_options: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_words)] = ()
    maven_mirror: str | None = None
    scrub_at: Annotated[time | None, BeforeValidator(_time_of_day)] = time(3)
    scrub_start_nodes: NonNegativeInt = 100_000

    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranker_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    device: str = "cpu"

    intent_minutes: PositiveFloat = 60
    idle_minutes: PositiveFloat = 30
    bounds: NotebookBounds = NotebookBounds()
    limits: Limits = Limits()
    feed: FeedSettings = FeedSettings()

    noticing_url: str | None = None
    noticing_model: str | None = None
    noticing_api_key: SecretStr = SecretStr("")
    noticing_timeout: PositiveFloat = 60
    noticing_relations: bool = True

    log_level: Annotated[logs.Level, BeforeValidator(str.lower)] = "info"
    log_format: Annotated[logs.Format, BeforeValidator(str.lower)] = "auto"
    metrics_token: SecretStr = SecretStr("")

    @property
    def needs_models(self) -> bool:
        """Whether these settings need the extra `models`."""
        choices = ("embedding_model", "reranker_model", "device")
        return any(getattr(self, name) != Settings.model_fields[name].default for name in choices)

    def url(self, port: int) -> str:
        """Where a program on this machine reaches a gateway that listens on this host and `port`."""
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"


def load_settings(**options: object) -> Settings:
    """The settings, where an option that was given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        problem = error.errors()[0]
        raise SetupError(f"KITH_{'__'.join(map(str, problem['loc'])).upper()}: {problem['msg']}.") from None
