"""A few short tools with short answers, for an assistant that remembers its users."""

from typing import Literal

from pydantic import Field

from kith.api.mcp.tools.pages import Said
from kith.api.operations import operation
from kith.api.operations.arguments import ArgumentAliases
from kith.application import Services
from kith.core.caller import Caller, Permission
from kith.core.inputs import Id, Input, Name, Words, parse
from kith.entries.models import EntryType, MemorizeInput
from kith.memory.models import BriefingInput, MemoryHit, SearchMemoryInput
from kith.privacy.models import EraseInput

_HITS = 10
_NO_PROJECT = ArgumentAliases(without=["project"])
"""The connection's project still applies."""


class _About(Input):
    user_id: Id | None = Field(None, description="Your application's id for the person it is about.")
    project: Name | None = None


class _Fact(_About):
    fact: Words = Field(description="A sentence that stands alone.")


class _Query(_About):
    query: Words = Field(description="A question or a few words.")


class _User(Input):
    user_id: Id = Field(description="Your application's id for the person.")


class _Question(_User):
    question: Words | None = Field(None, description="What they asked. Without it, you get the latest.")
    project: Name | None = None


class _Found(Input):
    kind: Literal["entry", "note", "turn"]
    id: Id


@operation(Permission.WRITE, "Keep a lasting fact or preference. The whole organization can read it.", _NO_PROJECT)
async def remember(services: Services, caller: Caller, given: _Fact) -> Said:
    wanted = {"type": EntryType.FACT, "content": given.fact, **given.model_dump(exclude={"fact"}, exclude_none=True)}
    entry = (await services.memorizing.memorize(caller, parse(MemorizeInput, wanted))).entry
    replaced = f" Secrets replaced: {entry.redactions}." if entry.redactions else ""
    return Said(result=f"Remembered as entry {entry.id}.{replaced}")


@operation(
    Permission.READ, "Search what is remembered, best first. Name a person to search only what is theirs.", _NO_PROJECT
)
async def search(services: Services, caller: Caller, asked: _Query) -> Said:
    hits = await services.search.memories(caller, parse(SearchMemoryInput, asked.model_dump() | {"limit": _HITS}))
    return Said(result="\n".join(map(_line, hits)) or "Nothing is remembered about this.")


@operation(Permission.READ, "Call this before you answer a person: it gives what you should know of them.", _NO_PROJECT)
async def brief(services: Services, caller: Caller, asked: _Question) -> Said:
    return Said(result=(await services.briefings.brief(caller, parse(BriefingInput, asked.model_dump()))).text)


@operation(Permission.MANAGE, "Forget one thing for good, by the kind and id that a search gave.", destroys=True)
async def forget(services: Services, caller: Caller, found: _Found) -> Said:
    notebooks = services.notebooks.forgetting
    ways = {"entry": services.statuses.purge, "note": notebooks.delete_note, "turn": notebooks.withdraw_turn}
    await ways[found.kind](caller, found.id)
    return Said(result="Forgotten. Search again: other memories may say the same.")


@operation(Permission.MANAGE, "Erase all that is held on a person, for good, when they ask for that.", destroys=True)
async def forget_user(services: Services, caller: Caller, named: _User) -> Said:
    gone = await services.erasing.erase(caller, EraseInput(user_id=named.user_id))
    counts = (
        f"Deleted entries: {gone.entries_deleted}, notes: {gone.notes_deleted}, "
        f"conversations: {gone.conversations_deleted}, pages: {gone.pages_deleted}, records: {gone.records_deleted}."
    )
    return Said(result=" ".join(filter(None, [counts, gone.advice])))


def _line(hit: MemoryHit) -> str:
    about = [f"{hit.shown.kind} {hit.memory.id}", f"{hit.shown.occurred_at:%Y-%m-%d}", f"from {hit.source}"]
    if speaker := getattr(hit.memory, "speaker", None):
        about.append(f"said by the {speaker}")
    if hit.outdated or (hit.entry and hit.entry.replaced_by):
        about.append("outdated")
    about += filter(None, ["mentions them" if hit.mention else hit.via])
    return " ".join(f"- [{', '.join(about)}] {hit.excerpt}".split())
