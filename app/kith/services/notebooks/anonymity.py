"""Keeps a caller out of the business notes that come from their conversation."""

from collections.abc import Sequence

from kith.domain.notebooks.conversations import MOST_TURNS, Conversation
from kith.domain.notebooks.readers import Reader
from kith.domain.noticing import Turn, anonymize
from kith.services.offload import compute
from kith.store.database import Runner
from kith.store.notebooks import contacts, conversations


async def transcript(runner: Runner, org: str, conversation: Conversation) -> list[Turn]:
    found = await conversations.turns(runner, Reader(org), [conversation.id], 0, MOST_TURNS)
    return [Turn(turn.speaker, turn.text) for turn in found[conversation.id]]


async def anonymous(runner: Runner, org: str, conversation: Conversation, texts: Sequence[str]) -> list[str]:
    """The texts without the caller's names, numbers and addresses, whether they said them or records hold them."""
    if not texts:
        return []
    keys = [conversation.contact_key] if conversation.contact_key else []
    held = await contacts.holders(runner, org, keys)
    names = [each.label for found in held.values() for each in found if each.label]
    turns = await transcript(runner, org, conversation)
    size = conversation.characters + sum(map(len, texts))
    return await compute(size, lambda: anonymize(texts, turns, names=names, keys=keys))
