"""A briefing beside an entry search, and adding an exchange beside memorizing its text, in turns, over HTTP.

    python -m benchmarks.recall.speed --data DIR [--users 1000] [--store FOLDER]

Each user has 300 turns in 10 conversations. The agent has no lines, so nothing is noticed meanwhile. For the entry
search, 20 other users each have 300 entries in 10 sessions.
"""

import asyncio
import random
import time
from itertools import cycle, islice
from pathlib import Path

from benchmarks.support import data
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import interleaved, per_second

CONVERSATIONS, TURNS, WITH_ENTRIES = 10, 30, 20
WARM_UP, ROUNDS = 300, 200

ADD = """mutation ($input: StartConversationInput!, $turns: [TurnInput!]!) {
  addConversation(input: $input, turns: $turns) { id }
}"""
BRIEFING = """query ($user: ID!, $question: String!) {
  briefing(userId: $user, agent: "desk", question: $question, tokenBudget: 1000) { text }
}"""
SEARCH = """query ($user: ID!, $query: String!) {
  searchMemory(userId: $user, agent: "desk", query: $query, limit: 10) { relevance excerpt occurredAt }
}"""


async def add(kith: Client, user: int, texts: list[str], session: str) -> None:
    turns = [{"speaker": speaker, "text": text} for speaker, text in zip(cycle(["CONTACT", "AGENT"]), texts)]
    await kith(ADD, input={"agent": "desk", "contactKey": f"user:{user}", "sessionKey": session}, turns=turns)


async def load(kith: Client, users: int, sentences: list[str]) -> None:
    line = await kith('mutation { addLine(agent: "desk", text: "Nothing", about: PERSON) { id } }')
    await kith("mutation ($id: ID!) { removeLine(id: $id) }", id=line["id"])
    texts, start = cycle(sentences), time.perf_counter()
    chats = [(user, list(islice(texts, TURNS)), f"s{n}") for user in range(users) for n in range(CONVERSATIONS)]
    await per_second(lambda chat: add(kith, *chat), chats)
    print(f"Loaded {len(chats) * TURNS:,} turns, {len(chats) * TURNS / (time.perf_counter() - start):.0f} a second")
    await kith.load(
        [
            {"content": text, "userId": f"entries-{user}", "sessionId": f"{user}-{session}"}
            for user, said, session in chats[: WITH_ENTRIES * CONVERSATIONS]
            for text in said
        ]
    )


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--users", type=int, default=1000)
    parser.add_argument("--store", type=Path, help="keep the store here, and load it only once")
    options = parser.parse_args()
    sentences, chance = data.sentences(options.data), random.Random()
    questions = [each for each in sentences if each.endswith("?")]
    async with gateway(options.store) as served:
        kith = await served.organization("speed")
        if not await kith.search("the"):
            await load(kith, options.users, sentences)

        def user(of: int = options.users) -> int:
            return chance.randrange(min(of, options.users))

        reads = {
            "entry search": lambda: kith.search(chance.choice(questions), userId=f"entries-{user(WITH_ENTRIES)}"),
            "entry search, naming nobody": lambda: kith.search(chance.choice(questions)),
            "searchMemory": lambda: kith(SEARCH, user=str(user()), query=chance.choice(questions)),
            "briefing": lambda: kith(BRIEFING, user=str(user()), question=chance.choice(questions)),
        }
        writes = {
            "memorize": lambda: kith.memorize(
                " ".join(chance.sample(sentences, 2)), userId=f"entries-{user(WITH_ENTRIES)}"
            ),
            "add an exchange": lambda: add(kith, user(), chance.sample(sentences, 2), "s0"),
        }
        for calls in (reads, writes):
            await interleaved(calls, WARM_UP)
            medians = await interleaved(calls, ROUNDS)
            for name, taken in medians.items():
                print(f"{name}: {taken:.1f} ms, {taken / next(iter(medians.values())):.2f} times the first", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
