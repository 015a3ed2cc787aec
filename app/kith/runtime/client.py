"""A running gateway, as the commands reach it. It uses urllib3, since httpx would double `kith mcp`'s time to start."""

import json
import random
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from tenacity import RetryCallState, Retrying, retry_if_result
from urllib3 import BaseHTTPResponse
from urllib3.util import Url, parse_url

from kith.core.errors import KithError, SetupError

AT_ONCE = 16
"""How many connections are kept open."""


class Refused(KithError):
    """The server's refusal, with the details that it gave."""

    def __init__(self, error: dict[str, Any]) -> None:
        self.extensions: dict[str, Any] = error.get("extensions", {})
        super().__init__(str(error["message"]), field=self.extensions.get("field"))


class Remote:
    """`seconds` is how long an answer may take, and `busy_seconds` how long a server that is too busy is waited for."""

    def __init__(
        self, url: str, api_key: str | None, agent: str | None = None, *, seconds: float = 600, busy_seconds: float = 60
    ) -> None:
        key = (api_key or "").strip()
        if not (key and key.isascii() and key.isprintable()):
            raise SetupError("Set KITH_API_KEY to a key. `kith key create --org NAME` makes one.")
        self._caller = {"Authorization": f"Bearer {key}", "X-Kith-Agent": quote(agent or "", errors="surrogateescape")}
        try:
            address = parse_url(url.rstrip("/").removesuffix("/graphql").removesuffix("/mcp"))._replace(auth=None)
            if address.scheme not in ("http", "https"):
                raise ValueError
            self._http = _pool(address, timeout=urllib3.Timeout(connect=5, read=seconds), maxsize=AT_ONCE)
        except ValueError:
            raise SetupError("KITH_URL, or the proxy for it, is not an address such as http://host:8700.") from None
        self.url = address.url
        self._busy_seconds = busy_seconds

    def send(self, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None) -> BaseHTTPResponse:
        """A bare request, without the key."""
        # Kith answers 429 or 503 only before it runs anything, so sending again repeats no write.
        patient = Retrying(
            retry=retry_if_result(_is_busy),
            wait=lambda state: int(_answer(state).headers["retry-after"]) + random.uniform(0.05, 0.25),
            stop=lambda state: state.idle_for + state.upcoming_sleep > self._busy_seconds,
            retry_error_callback=_answer,
        )
        method = "GET" if body is None else "POST"
        try:
            return patient(self._http.request, method, self.url + path, body, headers=headers, retries=False)
        except urllib3.exceptions.HTTPError as error:
            raise self.absent(error.__cause__ or error) from error

    def post(self, path: str, body: bytes, headers: Mapping[str, str]) -> Any:
        response = self.send(path, body, {"Content-Type": "application/json", **headers, **self._caller})
        try:
            return response.json()
        except ValueError:
            raise self.absent(f"HTTP {response.status}") from None

    def __call__(self, document: str, /, **variables: object) -> Any:
        """The value of a GraphQL operation's root field."""
        body = json.dumps({"query": document, "variables": variables}, ensure_ascii=False)
        # Arguments that were not UTF-8 go as they came, and the server refuses them.
        match self.post("/graphql", body.encode(errors="surrogateescape"), {}):
            case {"errors": [{"message": _} as refusal, *_]}:
                raise Refused(refusal)
            case {"data": dict(data)} if data:
                return next(iter(data.values()))
        raise self.absent("the answer is not GraphQL")

    def nodes(self, document: str, inside: str | None = None, /, **variables: object) -> Iterator[Any]:
        """Every node of the connection that is the root field, or `inside` it. The operation takes `$after`."""
        after, more = None, True
        while more and (root := self(document, after=after, **variables)):
            listed = root[inside] if inside else root
            yield from listed["nodes"]
            after, more = listed["pageInfo"]["endCursor"] or after, listed["pageInfo"]["hasNextPage"]

    def absent(self, cause: object) -> SetupError:
        return SetupError(f"No Kith answered at {self.url} ({cause}). Start one with `kith serve`, or set KITH_URL.")


def _pool(address: Url, **options: Any) -> urllib3.PoolManager:
    proxies = {} if proxy_bypass(address.netloc or "") else getproxies()
    if not (named := proxies.get(str(address.scheme)) or proxies.get("all")):
        return urllib3.PoolManager(**options)
    proxy = parse_url(named if "://" in named else f"http://{named}")
    login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
    return urllib3.ProxyManager(proxy.url, proxy_headers=login, **options)


def _is_busy(response: BaseHTTPResponse) -> bool:
    return response.status in (429, 503) and response.headers.get("retry-after", "").isdecimal()


def _answer(state: RetryCallState) -> Any:
    return state.outcome and state.outcome.result()
