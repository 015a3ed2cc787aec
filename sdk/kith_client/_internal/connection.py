"""Where Kith is and who is calling, and when a request is sent again. Nothing here does I/O."""

import json
import os
import random
import time
from collections.abc import Generator, Mapping
from datetime import date
from email.utils import mktime_tz, parsedate_tz
from typing import Any, NamedTuple
from urllib.parse import quote
from uuid import UUID, uuid4

import httpx

from kith_client.errors import Invalid, KithError, RateLimited, Unauthenticated, Unavailable, refusal

DEFAULT_URL = "http://127.0.0.1:8700"
_FIRST_WAIT = 0.25
_FIRST_CONTACT_RETRIES = 3
"""An address that has never answered is more likely wrong than restarting, so it is not tried until the deadline."""


class Request(NamedTuple):
    document: str
    variables: Mapping[str, Any]


class Connection:
    # Idle connections are dropped before a server or a proxy drops them, so that no request meets a closing one.
    limits = httpx.Limits(max_connections=100, max_keepalive_connections=100, keepalive_expiry=4)

    def __init__(
        self,
        agent: str | None,
        url: str | None = None,
        api_key: str | None = None,
        timeout: float = 60,
        deadline: float = 120,
        retries: int | None = None,
    ) -> None:
        self.agent = agent or os.environ.get("KITH_AGENT_NAME") or None
        self._url = _endpoint(url or os.environ.get("KITH_URL") or DEFAULT_URL)
        self._shown_url = self._url.copy_with(userinfo=b"")
        self._deadline = deadline
        self._retries = retries
        self._answered = False
        self._timeout = httpx.Timeout(timeout, connect=min(timeout, 5)).as_dict()
        # An empty argument is a mistake, and must not fall back on a key of another organization.
        key = (os.environ.get("KITH_API_KEY", "") if api_key is None else api_key).strip()
        if not (key and key.isascii() and key.isprintable()):
            raise Unauthenticated("Set KITH_API_KEY or `api_key` to a key. `kith key create --org NAME` makes one.")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        if self.agent:
            self._headers["X-Kith-Agent"] = quote(self.agent)

    def attempts(self, request: Request) -> Generator[httpx.Request | float, Any, dict[str, Any]]:
        """Yields what to send and is sent the response or the failure, until there is data or a refusal."""
        headers = self._headers
        if not request.document.startswith("query"):
            headers = headers | {"Idempotency-Key": uuid4().hex}
        sent = httpx.Request(
            "POST", self._url, content=_encoded(request), headers=headers, extensions={"timeout": self._timeout}
        )
        retried, last_try = 0, time.monotonic() + self._deadline
        while True:
            outcome = yield sent
            self._answered |= isinstance(outcome, httpx.Response)
            try:
                return self._data(outcome)
            except (RateLimited, Unavailable):
                most = self._retries if self._answered or self._retries is not None else _FIRST_CONTACT_RETRIES
                asked, left = _retry_after(outcome), last_try - time.monotonic()
                if asked >= left or (most is not None and retried >= most):
                    raise
            yield min(asked + _FIRST_WAIT * 2 ** min(retried, 4) * random.uniform(0.5, 1), left)
            retried += 1

    def _data(self, outcome: httpx.Response | httpx.RequestError) -> dict[str, Any]:
        where = self._shown_url
        if isinstance(outcome, httpx.RequestError):
            raise Unavailable(f"No Kith answered at {where} ({outcome!r}). Start one, or set KITH_URL.") from outcome
        try:
            match outcome.json():
                case {"errors": [{"message": str()} as error, *_]}:
                    raise refusal(error)
                case {"data": dict(data)}:
                    return data
        except ValueError:
            pass
        status = outcome.status_code
        kind = RateLimited if status == 429 else Unavailable if status in (502, 503, 504) else KithError
        raise kind(f"{where} answered with status {status}, and not as Kith does. Check KITH_URL and any proxy.")


def _endpoint(url: str) -> httpx.URL:
    try:
        endpoint = httpx.URL(f"{url.strip().rstrip('/').removesuffix('/graphql')}/graphql")
    except httpx.InvalidURL:
        endpoint = httpx.URL()
    if endpoint.scheme not in ("http", "https") or not endpoint.host:
        raise Invalid(f"Kith's address must look like {DEFAULT_URL}.", field="url")
    return endpoint


def _encoded(request: Request) -> bytes:
    body = {"query": request.document, "variables": request.variables}
    try:
        return json.dumps(body, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise Invalid(f"An argument cannot be sent as JSON: {error}.") from None


def _plain(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _retry_after(outcome: httpx.Response | httpx.RequestError) -> float:
    """The seconds that the server asked for, as a number or a date."""
    asked = outcome.headers.get("retry-after", "") if isinstance(outcome, httpx.Response) else ""
    if asked.isdecimal():
        return float(asked)
    moment = parsedate_tz(asked)
    return max(0, mktime_tz(moment) - time.time()) if moment else 0
