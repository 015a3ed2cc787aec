"""The data exports of ChatGPT and Claude."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from kith.cli.decoding import decode
from kith.cli.readers.models import check_size, reason, storable
from kith.core.errors import Invalid

EXPORT_BYTES = 1_000_000_000
_MEMBER = re.compile(r"(?:[^/]+/)?conversations(?:-\d+)?\.json")
_OPENING = re.compile(r'\W*\[\s*\{.*?"(?:mapping|chat_messages|conversation_id|account)"\s*:', re.DOTALL)
_CITATION = re.compile("\ue200cite.*?\ue201|【[^【】]*†[^【】]*】")
_SPEAKERS = {
    "user": "CONTACT",
    "human": "CONTACT",
    "assistant": "AGENT",
    "system": None,
    "developer": None,
    "tool": None,
}


class Chat(NamedTuple):
    key: str
    account: str | None
    turns: list[dict[str, Any]]
    """As `addConversation` takes them."""


def looks_like_export(opening: str) -> bool:
    return bool(_OPENING.match(opening)) and '"memory"' not in opening


def read(stream: io.BufferedReader) -> tuple[list[Chat], list[str]]:
    """The conversations that hold words, oldest first, and why each of those that cannot be read is skipped."""
    with _named_faults():
        listed = [each for data in _files(stream) for each in json.loads(decode(data).text)]
    if not any(isinstance(each, dict) and each.keys() & {"mapping", "chat_messages"} for each in listed):
        raise Invalid("It holds no conversations. Give the archive from ChatGPT or Claude, or its conversations.json.")
    chats, skipped = [], []
    for number, each in enumerate(listed, 1):
        try:
            with _named_faults():
                chats.append(_chatgpt(each) if "mapping" in each else _claude(each))
        except Invalid as error:
            skipped.append(f"Conversation {number} is skipped. {error.message}")
    return sorted((chat for chat in chats if chat.turns), key=lambda chat: chat.turns[0]["occurredAt"]), skipped


@contextmanager
def _named_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise Invalid(reason(error)) from None


def _files(stream: io.BufferedReader) -> Iterator[bytes]:
    if not stream.peek().startswith(b"PK"):
        check_size(len(data := stream.read(EXPORT_BYTES + 1)), EXPORT_BYTES)
        yield data
        return
    with zipfile.ZipFile(stream) as archive:
        members = [each for each in archive.infolist() if _MEMBER.fullmatch(each.filename)]
        check_size(sum(each.file_size for each in members), EXPORT_BYTES)
        yield from map(archive.read, members)


def _chatgpt(chat: Mapping[str, Any]) -> Chat:
    """Of the tree that edits and retries make, the branch that was last shown."""
    nodes, turns, moment = chat["mapping"], [], chat["create_time"]
    for node in _branch(nodes, chat.get("current_node") or next(reversed(nodes), None), "parent"):
        said = node.get("message") or {}
        content, moment = said.get("content") or {}, said.get("create_time") or moment
        hidden = (said.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        if content.get("content_type") in ("text", "multimodal_text") and not hidden:
            parts = [each.get("text") if isinstance(each, dict) else each for each in content.get("parts") or ()]
            if said.get("recipient") in (None, "all"):
                turns += _turn(said["author"]["role"], parts, datetime.fromtimestamp(moment, UTC))
    return Chat(f"chatgpt:{chat.get('conversation_id') or chat['id']}", None, turns)


def _claude(chat: Mapping[str, Any]) -> Chat:
    messages, turns = chat["chat_messages"], []
    if messages and messages[-1].get("parent_message_uuid"):
        messages = _branch({each["uuid"]: each for each in messages}, messages[-1]["uuid"], "parent_message_uuid")
    for said in messages:
        # `text` has the model's reasoning, and a notice for each use of a tool.
        blocks = said.get("content") or [{"type": "text", "text": said.get("text")}]
        at = datetime.fromisoformat(said.get("created_at") or chat["created_at"])
        turns += _turn(said["sender"], [each["text"] for each in blocks if each.get("type") == "text"], at)
    return Chat(f"claude:{chat['uuid']}", (chat.get("account") or {}).get("uuid"), turns)


def _branch(nodes: Mapping[Any, Any], leaf: object, parent: str) -> list[Any]:
    left, found = dict(nodes), []
    while (node := left.pop(leaf, None)) is not None:
        found.append(node)
        leaf = node.get(parent)
    return found[::-1]


def _turn(role: str, parts: list[str | None], at: datetime) -> list[dict[str, Any]]:
    if role not in _SPEAKERS:
        raise Invalid(f"A message is from `{role}`, who is neither the user nor the assistant.")
    text = _CITATION.sub("", storable("\n\n".join(filter(None, parts)))).strip()
    return (
        [{"speaker": _SPEAKERS[role], "text": text, "occurredAt": at.isoformat()}] if text and _SPEAKERS[role] else []
    )
