"""What a chat developer gets back: each session is handed to `add`, and each question to `briefing` or `search`.

    python -m benchmarks.recall --data DIR [--only NAME ...] [--held-out] [--no-notes]

It uses the SDK and a new server with default settings. Noticing takes most of the time, and `--no-notes` spares it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

from benchmarks.recall import datasets
from benchmarks.recall.datasets import Chat
from benchmarks.recall.scoring import Evidence, remembered
from benchmarks.support import data
from benchmarks.support.gateway import gateway
from kith_client import Kith

SETS = {"stories": datasets.stories, "locomo": datasets.locomo, "beam": datasets.beam}
_FULL = 3000
"""A briefing of so many characters counts as full."""


def hand_over(mem: Kith, chat: Chat) -> None:
    for session in chat.sessions():
        messages = [{"role": message.role, "content": message.text} for message in session]
        mem.add(messages, user_id=chat.name, occurred_at=session[0].at, wait=True, timeout=1800)


def context(mem: Kith, chat: Chat) -> Iterator[tuple[str, float]]:
    evidence, part = Evidence(chat), "held out" if chat.name in datasets.HELD_OUT else "fitted on"
    for question in (each for each in chat.questions if each.evidence):
        text = mem.briefing(question.text, user_id=chat.name, token_budget=1000).text
        yield f"context recall, {part}", evidence.recall(text, question.evidence)
        if len(text) >= _FULL:
            yield "remembered words", remembered(text)


def story(mem: Kith, chat: Chat) -> Iterator[tuple[str, float]]:
    for question in chat.questions:
        kept = mem.search(question.text, user_id=chat.name, min_relevance=0.5)
        yield ("kept", bool(kept)) if question.answer else ("none", not kept)
        if answer := question.answer.lower():
            first = mem.search(question.text, user_id=chat.name)[0]
            yield "first", answer in first.excerpt[:420].lower()
            yield f"first, {question.kind}", answer in first.excerpt[:420].lower()
            yield (
                "briefed",
                answer in mem.briefing(question.text, user_id=chat.name, token_budget=200).text[:800].lower(),
            )


def measure(mem: Kith, name: str, chats: list[Chat]) -> None:
    results = defaultdict(list)
    for chat in chats:
        hand_over(mem, chat)
        for figure, value in (story if name == "stories" else context)(mem, chat):
            results[figure].append(value)
    for figure, values in sorted(results.items()):
        print(f"{name}: {figure} {100 * mean(values):.1f} over {len(values)} questions", flush=True)


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--held-out", action="store_true", help="leave out the chats that weights were fitted on")
    parser.add_argument("--no-notes", action="store_true", help="give the agent no lines, so that nothing is noticed")
    options = parser.parse_args()
    async with gateway() as served:
        with Kith(url=served.served.url, api_key=(await served.organization("recall")).key) as mem:
            if options.no_notes:
                mem.notebooks.remove_line(mem.notebooks.add_line("Nothing", agent="assistant").id)
            for name in options.only:
                chats = SETS[name](options.data)
                unseen = [chat for chat in chats if name == "stories" or chat.name in datasets.HELD_OUT]
                measure(mem, name, unseen if options.held_out else chats)


if __name__ == "__main__":
    asyncio.run(main())
