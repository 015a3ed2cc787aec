"""Precision and recall of the links between changed facts, on data that no weight was fitted on.

python -m benchmarks.changes --data FOLDER
"""

import asyncio
import secrets
from collections.abc import Sequence

from benchmarks.changes.examples import changes, held_out
from benchmarks.recall import datasets
from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway

_ADD = """mutation ($input: StartConversationInput!, $turns: [TurnInput!]!) {
  addConversation(input: $input, turns: $turns) { id turns(first: 100) { nodes { id } } }
}"""
_LINK = "mutation ($id: ID!) { linkConversation(id: $id) }"
_SEARCH = """query ($query: String!, $key: String!) {
  searchMemory(query: $query, contactKey: $key, agent: "assistant", kinds: [TURN], limit: 10) {
    memoryId outdated { by }
  }
}"""


async def links(kith: Client, user: str, sessions: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    """Hand over a user's messages, and find each again to see what has replaced it."""
    key, ids = f"user:{user}", []
    for said in sessions:
        turns = [{"speaker": "CONTACT", "text": text} for text in said]
        added = await kith(_ADD, input={"agent": "assistant", "contactKey": key}, turns=turns)
        ids += [turn["id"] for turn in added["turns"]["nodes"]]
        while not await kith(_LINK, id=added["id"]):
            pass
    hits = [hit for said in sessions for text in said for hit in await kith(_SEARCH, query=text[:300], key=key)]
    return {(ids.index(hit["memoryId"]), ids.index(hit["outdated"]["by"])) for hit in hits if hit["outdated"]}


async def chats(kith: Client, name: str, some: Sequence[datasets.Chat]) -> None:
    right = made = labelled = said = 0
    for chat in some:
        places = [place for place, each in enumerate(chat.messages) if each.role == "user"]
        own = [[each.text for each in session if each.role == "user"] for session in chat.sessions()]
        found = {(places[old], places[new]) for old, new in await links(kith, chat.name, own)}
        right, made = right + len(found & changes(chat)), made + len(found)
        labelled, said = labelled + len(changes(chat)), said + len(places)
    print(f"{name}: {made} links among {said} messages, with {right} of the {labelled} labelled changes")


async def main() -> None:
    folder = data.arguments(__doc__).parse_args().data
    async with gateway() as served:
        kith = await served.organization(f"changes-{secrets.token_hex(4)}")
        # An agent that has had a line is given no others, so nothing is noticed.
        line = await kith('mutation { addLine(agent: "assistant", text: "None", about: PERSON) { id } }')
        await kith("mutation ($id: ID!) { removeLine(id: $id) }", id=line["id"])
        pairs = held_out()
        linked = [each for n, each in enumerate(pairs) if await links(kith, f"pair-{n}", [[each.old], [each.new]])]
        right, labelled = (sum(each.replaces for each in some) for some in (linked, pairs))
        print(f"Pairs: {len(linked)} links among {len(pairs)} pairs, with {right} of the {labelled} labelled changes")
        await chats(kith, "Stories", datasets.stories(folder))
        await chats(kith, "BEAM", [chat for chat in datasets.beam(folder) if chat.name in datasets.HELD_OUT])


if __name__ == "__main__":
    asyncio.run(main())
