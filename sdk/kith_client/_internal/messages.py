"""Chat messages, in the shapes that model providers and frameworks use, as the turns of a conversation."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias

from kith_client.errors import Invalid


class _HasContent(Protocol):
    @property
    def content(self) -> Any: ...


Message: TypeAlias = str | Mapping[str, Any] | tuple[str, str] | _HasContent
Messages: TypeAlias = str | Mapping[str, Any] | _HasContent | Iterable[Message]

_SPEAKERS = dict.fromkeys(("user", "human", "contact"), "CONTACT") | dict.fromkeys(
    ("assistant", "ai", "model", "agent"), "AGENT"
)
_UNSPOKEN = frozenset({"system", "developer", "tool", "function"})
"""Instructions and tools' output were said by neither side, and may be about other people."""
_ROLES = "user, assistant, system or tool"


def turns(messages: Messages) -> list[dict[str, Any]]:
    single = isinstance(messages, str | Mapping) or hasattr(messages, "content") or not isinstance(messages, Iterable)
    listed: Any = [messages] if single else messages
    said: list[dict[str, Any]] = []
    for index, message in enumerate(listed):
        role, content = _parts(message)
        if role in _UNSPOKEN:
            continue
        if role not in _SPEAKERS or (text := _text(content)) is None:
            problem = f"Item {index}: a message is a string, or has a `role` ({_ROLES}) and text as its `content`."
            raise Invalid(problem, field="messages", index=index)
        if text.strip():
            when = _get(message, "occurred_at")
            said.append({"speaker": _SPEAKERS[role], "text": text} | ({"occurredAt": when} if when else {}))
    return said


def _parts(message: object) -> tuple[str, object]:
    match message:
        case str():
            return "user", message
        case (str(role), content):
            return role.lower(), content
        case {"role": "user"} if isinstance(message, Mapping) and "content" not in message:
            return "", None
    return str(_get(message, "role") or _get(message, "type")).lower(), _get(message, "content")


def _text(content: object) -> str | None:
    """The words in a content or its parts, without images, tool calls and the like. None if it is no content."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list | tuple | Mapping):
        return None
    parts = [content] if isinstance(content, Mapping) else content
    texts = (part if isinstance(part, str) else _get(part, "text") for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))


def _get(thing: object, name: str) -> object:
    return thing.get(name) if isinstance(thing, Mapping) else getattr(thing, name, None)
