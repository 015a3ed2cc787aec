"""A running server, for the commands that act with a key."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote

import typer

from kith.cli.output import plain
from kith.cli.retry import Patience
from kith.core.errors import KithError, SetupError

Url = Annotated[str, typer.Option(envvar="KITH_URL", help="The server's address.")]
ApiKey = Annotated[str | None, typer.Option(envvar="KITH_API_KEY", help="The key to act with.", show_default=False)]
AgentName = Annotated[
    str | None, typer.Option(envvar="KITH_AGENT_NAME", help="The agent to act as.", show_default=False)
]
DEFAULT_URL = "http://127.0.0.1:8700"


class Refused(KithError):
    """The server's refusal, with the details that it gave."""

    def __init__(self, error: dict[str, Any]) -> None:
        self.extensions: dict[str, Any] = error.get("extensions", {})
        super().__init__(plain(error["message"]), field=self.extensions.get("field"))


class Remote:
    def __init__(self, url: str, api_key: str | None, agent: str | None = None) -> None:
        import httpx

        key = (api_key or "").strip()
        if not (key and key.isascii() and key.isprintable()):
            raise SetupError("Set KITH_API_KEY to a key. `kith key create --org NAME` makes one.")
        self._url = f"{url.rstrip('/').removesuffix('/graphql')}/graphql"
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        if agent:
            headers["X-Kith-Agent"] = quote(agent, errors="surrogateescape")
        self._http = httpx.Client(headers=headers, timeout=httpx.Timeout(600, connect=5))

    def __call__(self, document: str, /, **variables: object) -> Any:
        """The value of a GraphQL operation's root field."""
        import httpx

        body = json.dumps({"query": document, "variables": variables}, ensure_ascii=False)
        # Arguments that were not UTF-8 go as they came, and the server refuses them.
        send = partial(self._http.post, self._url, content=body.encode(errors="surrogateescape"))
        try:
            response, patience = send(), Patience()
            while patience.waited(response.status_code, response.headers.get("retry-after")):
                response = send()
            answer = response.json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise SetupError(f"No Kith answered at {self._url} ({error}). Start one, or set KITH_URL.") from error
        match answer:
            case {"errors": [{"message": _} as refusal, *_]}:
                raise Refused(refusal)
            case {"data": dict(data)} if data:
                return next(iter(data.values()))
        raise SetupError(f"What answered at {self._url} is not Kith. Check KITH_URL.")

    def nodes(self, document: str, inside: str | None = None, /, **variables: object) -> Iterator[Any]:
        """Every node of the connection that is the root field, or `inside` it. The operation takes `$after`."""
        after, more = None, True
        while more and (root := self(document, after=after, **variables)):
            listed = root[inside] if inside else root
            yield from listed["nodes"]
            after, more = listed["pageInfo"]["endCursor"] or after, listed["pageInfo"]["hasNextPage"]
