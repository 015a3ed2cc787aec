"""Precision and recall of mentions, and of relations from text, on model-labelled emails, CRM notes and chat.

    python -m benchmarks.relations.text [--misses] [SET ...]

Each set has an organization of its own. `labelled.py` explains their format.
"""

import argparse
import asyncio
import secrets
from collections.abc import Sequence
from collections.abc import Set as AbstractSet

from benchmarks.relations.text import labelled
from benchmarks.relations.text.labelled import Example, Triple
from benchmarks.support.gateway import Client, gateway

_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { entity { id } } }"
_MEMORIZE = "mutation ($text: String!) { memorize(input: {content: $text}) { entry { id mentions { id } } } }"
_START = (
    'mutation ($key: String!) { startConversation(input: {agent: "a", contactKey: $key, searchable: true}) { id } }'
)
_SAY = """mutation ($id: ID!, $text: String!) {
  addTurns(conversationId: $id, turns: [{speaker: CONTACT, text: $text}]) { turns { nodes { id mentions { id } } } }
}"""
_RELATIONS = """query ($id: ID!) {
  entity(id: $id) {
    relations(direction: OUTGOING, history: true, first: 100) { nodes { type role memoryId object { id } } }
  }
}"""
_PURGE = "mutation ($id: ID!) { purgeEntry(id: $id) { id } }"
_DELETE = "mutation ($id: ID!) { deleteConversation(id: $id) { advice } }"
_AT_ONCE = 3
"""One fact is taken from no more texts than this, so each few are forgotten before the next are stored."""
_MARKERS = ("Quillon Vantongeren", "Ysolde Brzezinski")

Found = tuple[set[str], set[Triple]]


class Reading:
    def __init__(self, kith: Client) -> None:
        self._kith = kith
        self._keys: dict[str, str] = {}

    async def load(self, name: str) -> None:
        records = [{"sourceName": "markers", "externalId": each, "data": {"name": each}} for each in _MARKERS]
        records += labelled.records(name)
        filed = await self._kith(_RESOLVE, inputs=records)
        self._keys = {each["entity"]["id"]: record["externalId"] for each, record in zip(filed, records, strict=True)}
        assert len(self._keys) == len(records), "Two of the set's entities were taken for one."

    async def read(self, examples: Sequence[Example]) -> list[Found]:
        stored = [await self._store(each.text, each.speaker) for each in examples]
        # The background has read them all once it has read a text that was stored after them.
        marker = await self._store(" reports to ".join(_MARKERS), None)
        while not await self._relations(marker[1]):
            await asyncio.sleep(0.1)
        taken = await self._relations(list(self._keys))
        for _, _, forget, key in (*stored, marker):
            await self._kith(forget, id=key)
        return [
            ({self._keys[each] for each in named}, {triple for source, triple in taken if source == memory_id})
            for memory_id, named, _, _ in stored
        ]

    async def _store(self, text: str, speaker: str | None) -> tuple[str, list[str], str, str]:
        """Its id and mentions, and the call and the id that forget it."""
        if speaker is None:
            entry = (await self._kith(_MEMORIZE, text=text))["entry"]
            return entry["id"], [each["id"] for each in entry["mentions"]], _PURGE, entry["id"]
        conversation = (await self._kith(_START, key=f"user:{speaker}"))["id"]
        [turn] = (await self._kith(_SAY, id=conversation, text=text))["turns"]["nodes"]
        return turn["id"], [each["id"] for each in turn["mentions"]], _DELETE, conversation

    async def _relations(self, subjects: Sequence[str]) -> list[tuple[str, Triple]]:
        answers = await asyncio.gather(*(self._kith(_RELATIONS, id=each) for each in subjects))
        return [
            (it["memoryId"], labelled.triple(self._keys[one], it["role"] or it["type"], self._keys[it["object"]["id"]]))
            for one, answer in zip(subjects, answers, strict=True)
            for it in answer["relations"]["nodes"]
        ]


def report(what: str, rows: Sequence[tuple[str, AbstractSet[object], AbstractSet[object]]], misses: bool) -> None:
    """Each row is a text, what was found in it, and its labels."""
    right = sum(len(found & labels) for _, found, labels in rows)
    made, wanted = (sum(len(row[column]) for row in rows) for column in (1, 2))
    print(f"  {what}: precision {right / made:.3f} ({right}/{made}), recall {right / wanted:.3f} ({right}/{wanted})")
    for text, found, labels in rows if misses else ():
        if found != labels:
            print(f"    {text!r}: wrong {list(found - labels)}, missed {list(labels - found)}")


async def main(names: Sequence[str], misses: bool) -> None:
    async with gateway() as served:
        for name in names:
            reading = Reading(await served.organization(f"text-{secrets.token_hex(4)}"))
            await reading.load(name)
            examples, found = list(labelled.examples(name)), list[Found]()
            for at in range(0, len(examples), _AT_ONCE):
                found += await reading.read(examples[at : at + _AT_ONCE])
            pairs = list(zip(examples, found, strict=True))
            print(f"{name}: {len(examples)} texts")
            report("Mentions", [(it.text, named, it.mentions) for it, (named, _) in pairs], misses)
            report("Relations", [(it.text, taken - it.arguable, it.relations) for it, (_, taken) in pairs], misses)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=["held_out", "held_out_long"], metavar="SET")
    parser.add_argument("--misses", action="store_true", help="list the mistakes. A set is then no longer held out")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.sets, arguments.misses))
