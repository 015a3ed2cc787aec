"""Checks the servers that the set-up names: the gateway, with the key that commands would use, and the noticer's."""

import os
from collections.abc import Iterator
from contextlib import suppress

from kith.api.http.listening import listen
from kith.core.errors import SetupError
from kith.ml.noticer import NoticingFailed
from kith.ml.noticing import Cue, LineSubject, Speaker, Turn
from kith.runtime.client import Refused, Remote
from kith.runtime.doctor.findings import Diagnosis, fault, ok, warning
from kith.runtime.storage import gateway_address
from kith.runtime.wiring import make_noticer
from kith.settings import Settings

_TIMEOUT_SECONDS = 10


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


def _remote(url: str, key: str = "none") -> Remote:
    return Remote(url, key, seconds=_TIMEOUT_SECONDS, busy_seconds=0)


def _readiness(url: str) -> str | None:
    """What /readyz answers, if it is a Kith that answers."""
    with suppress(SetupError):
        answer = _remote(url).send("/readyz")
        if answer.data == b"ready\n" or (answer.status == 503 and "x-request-id" in answer.headers):
            return answer.data.decode(errors="replace").strip()
    return None


def _server(url: str, advice: str) -> Diagnosis:
    answer, shown = _readiness(url), url.rpartition("@")[2]
    if answer is None:
        return fault("Server", f"No Kith answers at {shown}. {advice}")
    if answer != "ready":
        return fault("Server", f"The one at {shown} is not ready: {answer[:300]}")
    return ok("Server", f"It is ready at {shown}.")


def _key(url: str, key: str) -> Iterator[Diagnosis]:
    if not (key.isascii() and key.isprintable()):
        yield fault("Key", "KITH_API_KEY holds a character that no key has. Copy it again.")
        return
    try:
        match _remote(url, key)("{ me { name permissions organization { name } } }"):
            case {"name": name, "permissions": allowed, "organization": {"name": organization}}:
                yield ok("Key", f"It is `{name}` in `{organization}`, with {', '.join(allowed).lower()}.")
    except Refused as refusal:
        yield fault("Key", f"KITH_API_KEY was refused. {refusal}")
    except SetupError:  # The server's own check tells of this.
        pass


async def noticing_endpoint(settings: Settings) -> list[Diagnosis]:
    """Has it read one invented sentence, which tries its address, its key and its model at once."""
    if settings.noticing_url is None:
        return []
    line = Cue("1", "Whether they have children", LineSubject.PERSON)
    try:
        noticer = make_noticer(settings)
        try:
            noticed = await noticer.notice([line], [Turn(Speaker.CONTACT, "I have two children.")])
        finally:
            await noticer.close()
    except (SetupError, NoticingFailed) as error:
        return [fault("Noticing", f"{error} It is set by the KITH_NOTICING_* variables.")]
    if not noticed:
        return [warning("Noticing", f"{settings.noticing_model} answers, but missed a plain fact. Try a larger model.")]
    return [ok("Noticing", f"{settings.noticing_model} answers, and noticed a trial fact.")]
