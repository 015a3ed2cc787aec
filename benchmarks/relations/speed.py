"""What relations cost imports, briefings and memorizing, among 100,000 entities with a company of 10,000 people.

    python -m benchmarks.relations.speed --data DIR [--data-dir FOLDER] [--entities 100000]

The people are generated. Each has an employer, a work address and a manager's name. A tenth work for one company,
and the rest for companies of 49. The store in --data-dir is loaded once, and an interrupted load goes on. Each run then
adds some 15% more records, to time imports at that size, unless --no-imports is given.
"""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.support import data
from benchmarks.support.gateway import Client, Gateway, gateway
from benchmarks.support.timing import batches, interleaved
from harness.synthetic.households import Data, World

TITLES = ("Buyer", "Engineer", "Account Executive", "Analyst", "Head of Support")
SMALL, TEAM = 49, 8
SAMPLE, ENTRIES_EACH, COMPANYS_OWN = 200, 10, 30
WARM_UP, ROUNDS = 150, 150

BRIEFING = """query ($id: ID!, $question: String) {
  briefing(entityId: $id, agent: "desk", question: $question, tokenBudget: 1000) { text }
}"""
RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { entity { id } } }"
COUNT = "query ($q: String) { entities(q: $q) { totalCount } }"
STAFF = 'query ($id: ID!) { entity(id: $id) { relations(type: "works_at") { totalCount } } }'


def firm(world: World, size: int) -> tuple[Data, list[Data]]:
    """A company's record, and its people's."""
    name = f"{world.word(4).title()} {world.word(3).title()}"
    host, people = f"{name.replace(' ', '').lower()}.com", []
    for number in range(size):
        [given], family = world.given_names(1), world.family_name()
        person = {
            "Id": f"{host[:-4]}-{number}",
            "Name": f"{given} {family}",
            "Email": f"{given}.{family}{number}@{host}",
        }
        manager = people[(number - 1) // TEAM]["Name"] if people else ""
        people.append(person | {"Title": world.random.choice(TITLES), "Company": name, "Reports To": manager})
    return {"Id": host, "Account Name": f"{name} Ltd", "Website": host, "Plan": "Enterprise"}, people


def small_firms(world: World, entities: int) -> tuple[list[Data], list[Data]]:
    firms = [firm(world, SMALL) for _ in range(entities // (SMALL + 1))]
    return [company for company, _ in firms], [person for _, people in firms for person in people]


async def ids(kith: Client, source: str, records: Sequence[Data]) -> list[str]:
    """The entities of these records, which are stored if they are new."""
    inputs = [{"sourceName": source, "externalId": each["Id"], "data": each} for each in records]
    return [each["entity"]["id"] for batch in batches(inputs) for each in await kith(RESOLVE, inputs=batch)]


async def load(kith: Client, tables: Sequence[tuple[str, list[Data]]]) -> None:
    for source, records in tables:
        for batch in batches(records, 5000):
            if not (await kith(COUNT, q=batch[-1].get("Email") or batch[-1]["Website"]))["totalCount"]:
                await ids(kith, source, batch)
                print(f"Loaded {(await kith(COUNT))['totalCount']:,} entities", flush=True)


async def imports(served: Gateway, kith: Client, size: int) -> None:
    world = World(secrets.randbits(32))
    companies, people = small_firms(world, size // 2)
    await ids(kith, "crm/accounts", companies)
    rate = await served.import_records(kith, "crm/people", people)
    print(f"{len(people):,} people after their companies: {rate:,.0f} records a second", flush=True)

    company, people = firm(world, size)
    taken = size / await served.import_records(kith, "crm/people", people)
    start = time.perf_counter()
    [entity] = await ids(kith, "crm/accounts", [company])
    late = time.perf_counter() - start
    print(
        f"{size:,} people before their company: {(size + 1) / (taken + late):,.0f} records a second, with the "
        f"{late:.1f} s in which it gains {(await kith(STAFF, id=entity))['relations']['totalCount']:,} relations",
        flush=True,
    )


async def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--data-dir", type=Path, help="keep the store here, and load it only once")
    parser.add_argument("--entities", type=int, default=100_000)
    parser.add_argument("--no-imports", action="store_true", help="time only briefings and memorizing")
    options = parser.parse_args()
    sentences, chance, world = data.sentences(options.data), random.Random(), World(0)
    questions = [each for each in sentences if each.endswith("?")]
    company, staff = firm(world, options.entities // 10)
    companies, others = small_firms(world, options.entities - len(staff))
    sample = staff[:: max(1, len(staff) // SAMPLE)]

    async with gateway(options.data_dir) as served:
        kith, plain = await served.organization("relations"), await served.organization("no-relations")
        await load(kith, [("crm/accounts", [company, *companies]), ("crm/people", staff), ("crm/people", others)])
        [big], people = await ids(kith, "crm/accounts", [company]), await ids(kith, "crm/people", sample)
        unrelated = await ids(
            plain, "crm/people", [{key: each[key] for key in ("Id", "Name", "Email")} for each in sample]
        )
        for client, linked in ((kith, people * ENTRIES_EACH + [big] * COMPANYS_OWN), (plain, unrelated * ENTRIES_EACH)):
            if not await client.search("the", entityId=linked[-1]):
                await client.load(
                    [{"content": text, "entityIds": [e]} for e, text in zip(linked, sentences, strict=False)]
                )
        employed = (await kith(STAFF, id=big))["relations"]["totalCount"]
        print(f"{(await kith(COUNT))['totalCount']:,} entities, and {employed:,} work at the big company", flush=True)

        def text() -> str:
            return f"{chance.choice(sample)['Name']} said: {chance.choice(sentences)}"

        reads = {
            "search": lambda: kith.search(chance.choice(questions)),
            "a person's briefing": lambda: kith(BRIEFING, id=chance.choice(people), question=chance.choice(questions)),
            "the company's briefing": lambda: kith(BRIEFING, id=big, question=chance.choice(questions)),
            "a person's briefing, with no question": lambda: kith(BRIEFING, id=chance.choice(people)),
            "the company's briefing, with no question": lambda: kith(BRIEFING, id=big),
        }
        writes = {
            "memorize without relations": lambda: plain.memorize(text(), entityIds=[chance.choice(unrelated)]),
            "memorize": lambda: kith.memorize(text(), entityIds=[chance.choice(people)]),
        }
        for calls in (reads, writes):
            await interleaved(calls, WARM_UP)
            medians = await interleaved(calls, ROUNDS)
            for name, taken in medians.items():
                print(f"{name}: {taken:.1f} ms, {taken / next(iter(medians.values())):.2f} times the first", flush=True)
        if not options.no_imports:
            await imports(served, kith, len(staff))


if __name__ == "__main__":
    asyncio.run(main())
