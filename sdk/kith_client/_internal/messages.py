"""Chat messages, in the shapes that model providers and frameworks use, as the turns of a conversation."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias

from kith_client.errors import Invalid


class _HasContent(Protocol):
    @property
    def content(self) -> Any: ...


class _HasParts(Protocol):
    @property
    def parts(self) -> Any: ...


Message: TypeAlias = str | Mapping[str, Any] | tuple[str, str] | _HasContent | _HasParts
Messages: TypeAlias = str | Mapping[str, Any] | _HasContent | _HasParts | Iterable[Message]

_SPEAKERS = dict.fromkeys(("user", "human", "contact", "request"), "CONTACT") | dict.fromkeys(
    ("assistant", "ai", "model", "agent", "chatbot", "response"), "AGENT"
)
_UNSPOKEN = re.compile(r"system|developer|tool|function|reasoning|compaction|item_reference|mcp_.*|.*_(call|output)")
"""Instructions, reasoning and tools' output were said by neither side, and may be about other people."""
_CONTENTS = ("parts", "content", "blocks", "text")
_SPOKEN_PARTS = (None, "text", "input_text", "output_text", "user-prompt")
_ROLES = "user, assistant, system or tool"


def turns(messages: Messages) -> list[dict[str, Any]]:
    single = isinstance(messages, str | Mapping) or any(hasattr(messages, name) for name in _CONTENTS)
    listed: Any = [messages] if single or not isinstance(messages, Iterable) else messages
    said: list[dict[str, Any]] = []
    for index, message in enumerate(listed):
        role, content = _parts(message)
        if _UNSPOKEN.fullmatch(role):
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
    named = _first(message, "role", "type", "kind")
    role = str(getattr(named, "value", named)).lower()
    if role == "user" and isinstance(message, Mapping) and not message.keys() & _CONTENTS:
        return "", None
    return role, _first(message, *_CONTENTS)


def _text(content: object) -> str | None:
    """The words in a content or its parts, without images, reasoning or tool calls. None if it is no content."""
    if content is None or isinstance(content, str):
        return content or ""
    if not isinstance(content, list | tuple | Mapping):
        return None
    texts = []
    for part in [content] if isinstance(content, Mapping) else content:
        if isinstance(part, str):
            texts.append(part)
        elif _first(part, "type", "part_kind") in _SPOKEN_PARTS and not _get(part, "thought"):
            texts.append(_text(_first(part, "text", "content")) or "")
    return "\n".join(filter(None, texts))


def _first(thing: object, *names: str) -> object:
    return next((value for name in names if (value := _get(thing, name)) is not None), None)


def _get(thing: object, name: str) -> object:
    return thing.get(name) if isinstance(thing, Mapping) else getattr(thing, name, None)
