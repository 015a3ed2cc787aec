"""A running server, for the commands that act with a key."""

from typing import Annotated, Any

import typer

from kith.domain.errors import KithError, SetupError

Url = Annotated[str, typer.Option(envvar="KITH_URL", help="The server's address.")]
ApiKey = Annotated[str | None, typer.Option(envvar="KITH_API_KEY", help="The key to act with.", show_default=False)]
DEFAULT_URL = "http://127.0.0.1:8700"


class Refused(KithError):
    """The server's refusal, with the details that it gave."""

    def __init__(self, error: dict[str, Any]) -> None:
        self.extensions: dict[str, Any] = error.get("extensions", {})
        super().__init__(error["message"], field=self.extensions.get("field"))


class Remote:
    def __init__(self, url: str, api_key: str | None) -> None:
        import httpx

        if not api_key or not api_key.isascii():
            raise SetupError("Set KITH_API_KEY to a key. `kith key create --org NAME` makes one.")
        self._url = f"{url.rstrip('/').removesuffix('/graphql')}/graphql"
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {api_key.strip()}"}, timeout=httpx.Timeout(600, connect=5)
        )

    def __call__(self, document: str, /, **variables: object) -> Any:
        """The value of a GraphQL operation's root field."""
        import httpx

        try:
            answer = self._http.post(self._url, json={"query": document, "variables": variables}).json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise SetupError(f"No Kith answered at {self._url} ({error}). Start one, or set KITH_URL.") from error
        if "errors" in answer:
            raise Refused(answer["errors"][0])
        return next(iter(answer["data"].values()))
