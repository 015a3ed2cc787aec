"""A Slack export, as its zip archive or unpacked."""

import html
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from kith.cli.decoding import decode
from kith.cli.readers.models import FILE_BYTES, Message, Person, Skipped, check_size, reason

SYSTEM = "slack"
_CHANNELS = ("groups.json", "mpims.json", "dms.json", "channels.json")
_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_NOT_SAID = re.compile(r"(?:channel|group)_(?:join|leave|(?:un)?archive)|tombstone|message_(?:changed|deleted)")


def is_export(folder: Traversable) -> bool:
    return (folder / "users.json").is_file() and any((folder / name).is_file() for name in _CHANNELS)


def archive(file: str, path: Path, private: bool) -> Iterator[Message | Skipped]:
    # Slack writes names in UTF-8 without saying so.
    with zipfile.ZipFile(path, metadata_encoding="utf-8") as opened:
        root = zipfile.Path(opened)
        if found := next(filter(is_export, (root, *root.iterdir())), None):
            yield from export(file, found, private)
        else:
            yield Skipped(file, "It is an archive, and no Slack export.", failed=False)


def export(file: str, folder: Traversable, private: bool) -> Iterator[Message | Skipped]:
    """Only a channel that the export lists as public is read unless `private` is set."""
    users = {each["id"]: _person(each) for each in _load(folder / "users.json")}
    channels = {
        each.get("name") or each["id"]: each | {"public": name == "channels.json" and not each.get("is_private")}
        for name in reversed(_CHANNELS)
        if (folder / name).is_file()
        for each in _load(folder / name)
    }
    for inner in sorted(filter(lambda each: each.is_dir(), folder.iterdir()), key=lambda each: each.name):
        place = Path(file, inner.name).as_posix()
        channel = channels.get(inner.name, {"id": inner.name})
        days = sorted(each.name for each in inner.iterdir() if _DAY.fullmatch(each.name))
        if days and not (private or channel.get("public")):
            yield Skipped(place, "It is private. With `--private`, the whole organization can read it.", failed=False)
            continue
        title = f"#{channel['name']}" if "name" in channel else "Direct message"
        for day in days:
            try:
                for each in _load(inner / day):
                    yield from _message(f"{place}/{day}", title, f"{SYSTEM}:{channel['id']}", each, users)
            except Exception as error:
                yield Skipped(f"{place}/{day}", reason(error))


def _load(file: Traversable) -> Any:
    with file.open("rb") as stream:
        check_size(len(data := stream.read(FILE_BYTES + 1)))
    return json.loads(decode(data).text)


def _person(user: Mapping[str, Any]) -> Person:
    profile = user.get("profile") or {}
    name = profile.get("real_name") or user.get("real_name") or user.get("name") or user["id"]
    return Person(name, "", "") if user.get("is_bot") else Person(name, profile.get("email") or "", user["id"])


def _message(
    file: str, title: str, channel: str, said: Mapping[str, Any], users: Mapping[str, Person]
) -> Iterator[Message]:
    sender, profile = said.get("user") or "", said.get("user_profile") or said.get("bot_profile") or {}
    named = said.get("username") or profile.get("real_name") or profile.get("name") or sender
    people = [users.get(sender) or Person(named, "", "" if "bot_id" in said else sender)]

    def plain(found: re.Match[str]) -> str:
        sign, target, label = found.groups()
        if sign == "@" and target in users:
            people.append(users[target])
            return f"@{users[target].name}"
        if sign:
            return f"{sign.replace('!', '@')}{(label or target).lstrip('@')}"
        return f"{label} ({target})" if label and label not in target else label or target

    parts = [said.get("text"), *(each.get("text") or each.get("fallback") for each in said.get("attachments") or ())]
    parts += (f"Attachment: {each['name']}" for each in said.get("files") or () if each.get("name"))
    words = re.sub("&(?:amp|lt|gt);", lambda m: html.unescape(m[0]), _MARKUP.sub(plain, "\n".join(filter(None, parts))))
    if words.strip() and not _NOT_SAID.fullmatch(said.get("subtype") or ""):
        yield Message(
            f"{channel}:{said['ts']}",
            file,
            title,
            f"{people[0].name}: {words}" if people[0].name else words,
            system=SYSTEM,
            thread=f"{channel}:{said.get('thread_ts') or Path(file).stem}",
            sent_at=datetime.fromtimestamp(float(said["ts"]), UTC),
            people=[each for each in people if each.handle],
        )
