"""Keeps a caller out of the business notes that come from their conversation."""

from collections.abc import Sequence

from kith.core.concurrency.offload import compute
from kith.db.database import Runner
from kith.entities.repository import key_holders
from kith.ml.noticing import Turn, anonymize
from kith.notebooks.models.conversations import Conversation
from kith.notebooks.models.readers import Reader
from kith.notebooks.repository import turns as stored


async def transcript(runner: Runner, org: str, conversation: Conversation) -> list[Turn]:
    found = await stored.of_conversations(runner, Reader(org), [conversation.id])
    return [Turn(turn.speaker, turn.text) for turn in found[conversation.id]]


async def anonymous(runner: Runner, org: str, conversation: Conversation, texts: Sequence[str]) -> list[str]:
    """The texts without the caller's names, numbers and addresses, whether they said them or records hold them."""
    if not texts:
        return []
    keys = [conversation.contact_key] if conversation.contact_key else []
    held = await key_holders.of(runner, org, keys)
    names = [each.label for found in held.values() for each in found if each.label]
    turns = await transcript(runner, org, conversation)
    size = conversation.characters + sum(map(len, texts))
    return await compute(size, lambda: anonymize(texts, turns, names=names, keys=keys))
