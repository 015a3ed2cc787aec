"""What a request's headers say of its caller."""

from urllib.parse import unquote_to_bytes

from starlette.datastructures import Headers

from kith.core.errors import Invalid
from kith.core.inputs import Input, Name, parse


class _AgentHeader(Input):
    agent: Name


def bearer(headers: Headers) -> str | None:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def request_key(headers: Headers) -> str | None:
    return headers.get("idempotency-key") or None


def named_agent(headers: Headers) -> str | None:
    if not (header := headers.get("x-kith-agent")):
        return None
    try:
        name = unquote_to_bytes(header.encode("latin-1")).decode()
    except UnicodeDecodeError:
        raise Invalid("X-Kith-Agent must be UTF-8, which may be percent-encoded.", field="agent") from None
    return parse(_AgentHeader, {"agent": name}).agent
