"""Serves the dashboard's files. They hold no data: the page asks /graphql for it, with the key that it is given."""

import hashlib
import mimetypes
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS | {"Cache-Control": "max-age=31536000, immutable"})
        return response


def routes() -> list[BaseRoute]:
    # Windows' registry can call a script plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    # The files' address changes with their contents, so a browser can keep them without asking about each again.
    contents = b"".join(path.read_bytes() for path in sorted(_FOLDER.rglob("*.*")))
    prefix = f"static/{hashlib.sha256(contents).hexdigest()[:12]}"
    page = (_FOLDER / "index.html").read_text(encoding="utf-8").replace('"static/', f'"{prefix}/')

    async def index(_: Request) -> Response:
        return HTMLResponse(page, headers=_HEADERS | {"Cache-Control": "no-cache"})

    return [Route("/", index), Mount(f"/{prefix}", _Files(directory=_FOLDER))]
