"""Checks the servers that the set-up names: the gateway, with the key that commands would use, and the noticer's."""

import os
from collections.abc import Iterator
from contextlib import suppress

import httpx

from kith.api.http.listening import listen
from kith.core.errors import SetupError
from kith.ml.noticer import EndpointNoticer, NoticingFailed
from kith.ml.noticing import Cue, LineSubject, Speaker, Turn
from kith.runtime.doctor.findings import Diagnosis, fault, ok, warning
from kith.runtime.storage import gateway_address
from kith.settings import Settings

_PATIENCE_SECONDS = 10


def gateway(settings: Settings) -> Iterator[Diagnosis]:
    local = None
    with suppress(OSError, SetupError):  # The data directory's own check tells of these.
        local = gateway_address(settings)
    if local is None:
        obstacle = _cannot_listen(settings)
        if obstacle is None:
            yield ok("Port", f"{settings.host}:{settings.port} is free, so no server is running there.")
        elif settings.neo4j_uri and _readiness(settings.url(settings.port)) is not None:
            local = settings.url(settings.port)
        else:
            yield fault("Port", obstacle)

    named = os.environ.get("KITH_URL", "").rstrip("/").removesuffix("/graphql")
    if local and named != local:
        yield _server(local, "Restart `kith serve`.")
    if named:
        yield _server(named, "Start one, or correct KITH_URL.")
    elif local and local != Settings.model_construct().url(Settings.model_fields["port"].default):
        yield warning("Server", f"Commands and the SDK will not find it there. Set KITH_URL={local}")
    if (key := os.environ.get("KITH_API_KEY", "").strip()) and (url := named or local):
        yield from _key(url, key)


def _cannot_listen(settings: Settings) -> str | None:
    advice = "Unless that is this Kith starting, choose another KITH_PORT or KITH_HOST."
    try:
        listen(settings.host, settings.port, advice).close()
    except SetupError as error:
        return str(error)
    return None


def _readiness(url: str) -> httpx.Response | None:
    """What /readyz answers, if it is a Kith that answers."""
    try:
        answer = httpx.get(f"{url}/readyz", timeout=_PATIENCE_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL):
        return None
    return (
        answer if answer.text == "ready\n" or (answer.status_code == 503 and "x-request-id" in answer.headers) else None
    )


def _server(url: str, advice: str) -> Diagnosis:
    answer, shown = _readiness(url), url.rpartition("@")[2]
    if answer is None:
        return fault("Server", f"No Kith answers at {shown}. {advice}")
    if answer.is_error:
        return fault("Server", f"The one at {shown} is not ready: {answer.text.strip()[:300]}")
    return ok("Server", f"It is ready at {shown}.")


def _key(url: str, key: str) -> Iterator[Diagnosis]:
    if not (key.isascii() and key.isprintable()):
        yield fault("Key", "KITH_API_KEY holds a character that no key has. Copy it again.")
        return
    asked = {"query": "{ me { name permissions organization { name } } }"}
    with suppress(httpx.HTTPError, httpx.InvalidURL, ValueError):  # The server's own check tells of these.
        headers = {"Authorization": f"Bearer {key}"}
        match httpx.post(f"{url}/graphql", json=asked, headers=headers, timeout=_PATIENCE_SECONDS).json():
            case {"data": {"me": {"name": name, "permissions": allowed, "organization": {"name": organization}}}}:
                yield ok("Key", f"It is `{name}` in `{organization}`, with {', '.join(allowed).lower()}.")
            case {"errors": [{"message": message}, *_]}:
                yield fault("Key", f"KITH_API_KEY was refused. {message}")


async def noticing_endpoint(settings: Settings) -> list[Diagnosis]:
    """Has it read one invented sentence, which tries its address, its key and its model at once."""
    if settings.noticing_url is None:
        return []
    if settings.noticing_model is None:
        return [fault("Noticing", "KITH_NOTICING_URL is set, so KITH_NOTICING_MODEL must name one of its models.")]
    key = settings.noticing_api_key.get_secret_value()
    line, turn = (
        Cue("1", "Whether they have children", LineSubject.PERSON),
        Turn(Speaker.CONTACT, "I have two children."),
    )
    try:
        noticer = EndpointNoticer(settings.noticing_url, settings.noticing_model, key, settings.noticing_timeout)
        try:
            noticed = await noticer.notice([line], [turn])
        finally:
            await noticer.close()
    except (SetupError, NoticingFailed) as error:
        return [fault("Noticing", f"{error} It is set by the KITH_NOTICING_* variables.")]
    if not noticed:
        return [warning("Noticing", f"{settings.noticing_model} answers, but missed a plain fact. Try a larger model.")]
    return [ok("Noticing", f"{settings.noticing_model} answers, and noticed a trial fact.")]
