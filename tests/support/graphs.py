"""An organization with every kind of node and relationship, and its graph as read without the code under test."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import numpy as np

from harness.client import Client
from harness.notebooks import ANN, BO, Notebook
from harness.synthetic.contents import STEP, Step, Texts
from kith.auth.repository import organizations
from kith.core.time import now
from kith.db.writer import Writer
from tests.support.identity import merged, undo
from tests.support.relations import people, relate

_DUMP = """MATCH (n {org: $org}) RETURN [
  labels(n), n {.*, followed: null},
  [(n)-[r]->(m) | [type(r), properties(r), m.org, coalesce(m.id, m.name)]], COUNT { (n)<--() }
]"""


async def dump(gateway, org):
    """Every node as comparable text, in which a time shows its zone. Reading under the lock sets `followed`."""
    return sorted(
        repr((sorted(labels), sorted(values.items()), sorted(map(_edge, edges)), incoming))
        for labels, values, edges, incoming in await gateway.cypher(_DUMP, org=org)
    )


def _edge(edge):
    kind, values, *other = edge
    return repr((kind, sorted(values.items()), other))


async def streamed(nodes):
    for node in nodes:
        yield node


async def fill(kith):
    """Returns the ids of what it made, by name."""
    made, book = {}, Notebook(kith)
    made["ann"] = await kith.resolve("crm", "1", name="Ann Lee", phone=ANN)
    made["twin"] = await kith.resolve("shop", "2", name="Dee Smith", email="dee@smith.test")
    made["bo"] = await kith.resolve("crm", "3", name="Bo Okafor", city="Denver")
    made["namesake"] = await kith.resolve("crm", "4", name="Bo Okafor", city="Denver")
    for name, entity in (("old", "twin"), ("new", "ann"), ("moved", "bo")):
        made[name] = (await kith.memorize(f"The {name} plan.", entityIds=[made[entity]], sourceId=name))["id"]
    await kith.memorize("The plan has moved.", entityIds=[made["twin"]], sourceId="moved", metadata={"n": [1.5]})
    await kith.mutate("setEntryStatus", "id", id=made["old"], status="SUPERSEDED", supersededBy=made["new"])
    await undo(kith, await merged(kith, made["ann"], made["bo"]))
    made["related"] = await relate(kith, made["twin"], "family", made["bo"], role="sister")
    made["merge"] = await merged(kith, made["ann"], made["twin"])
    intent = {"title": "Calling Ann", "entityIds": [made["ann"]], "exclusive": True}
    made["intent"] = (await kith.mutate("declareIntent", "intent { entry { id } }", input=intent))["intent"]["entry"][
        "id"
    ]
    await kith.mutate("declareSource", "name", input={"name": "crm", "kind": "PERSON"})
    await kith.mutate("eraseEntity", "entityId", id=await kith.resolve("crm", "gone", name="Gil Gone"))
    await kith.mutate("writePage", "key", key="plan", content="Ship on Thursday.")
    await retrying(kith).mutate("writePage", "key", key="plan", content="Ship on Friday. Zoë\u2028agrees.")

    made["line"] = await book.line("Their allergies")
    made["note"] = await book.note("Allergic to nuts.", ANN, expiresAt="2999-01-01T00:00:00Z")
    made["business"] = await book.note("Closed on Sundays.")
    made["talk"] = await book.start(ANN, "Hello.", "I have no allergies.", audience="clinic")
    made["learned"] = await book.note("Says hello.", ANN, conversationId=made["talk"])
    made["other"] = await book.note("Prefers mornings.", BO)
    await book.add("user:u0", "Is the fern watered?", "It is.", sessionKey="fern")
    await kith.mutate("correctNote", "id", id=made["business"], content="Closed on Mondays.")
    return made


def retrying(kith):
    """A client whose writes leave idempotency records."""
    return Client(kith.http, kith.secret, {"Idempotency-Key": "once"})


async def full(gateway):
    """A client of a new, filled organization, with the ids in `made`."""
    kith = await gateway.organization()
    kith.made = await fill(kith)
    kith.name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    said = ("I live in Leeds.", "I've moved to York.", "I live in Bath now.")
    kept, kith.made["outdated"], _ = [await Notebook(kith).note(each, "user:mover") for each in said]
    await people(kith, "Raj Patel", "Mei Tanaka")
    kith.made["quoted"] = (await kith.memorize("Raj Patel is Mei Tanaka's manager."))["id"]
    await Notebook(kith).note("Mei Tanaka is Raj Patel's cousin.", "user:mover")
    await Notebook(kith).add("raj.patel@gmail.com", "Mei Tanaka is my cousin.")
    await gateway.link_statements(kith.org)
    await kith.mutate("undoReplacement", id=kept)
    # Only a noticing job makes this link.
    await gateway.cypher(
        "MATCH (line:Line {id: $line}), (note:Memory {id: $learned}) "
        "CREATE (line)-[:PRODUCED]->(note) SET note.line_id = line.id",
        **kith.made,
    )
    return kith


async def large(gateway, name):
    """A client of 2,000 synthetic memories, of which 200 are about one entity. The name seeds them."""
    kith = await gateway.organization(name)
    organization, _ = await organizations.ensure(gateway.database, name)
    vectors = np.random.default_rng(0).standard_normal((50, 384), dtype=np.float32)
    texts = Texts([f"Sentence {n}." for n in range(50)], vectors, np.tile(np.arange(50), (50, 1)))
    for start in range(0, 2 * STEP, STEP):
        await Writer(gateway.database).write(kith.org, Step(organization, start, STEP, texts, now()).write)
    return kith


@asynccontextmanager
async def busy(kith):
    """Keeps writing, merging, undoing, wiping and erasing until the block ends."""
    book, stop = Notebook(kith), asyncio.Event()

    async def entities(n):
        one, other = [await kith.resolve("crm", f"{side}{n}", email=f"{side}{n}@busy.test") for side in "ab"]
        await kith.memorize_many([{"content": f"Fact {n}", "entityIds": [entity]} for entity in (one, other)])
        merge = await merged(kith, one, other)
        await (undo(kith, merge) if n % 2 else kith.mutate("eraseEntity", "entityId", id=one))

    async def notes(n):
        await book.note(f"Note {n}", f"caller{n}@busy.test")
        await book.start(f"caller{n}@busy.test", "Hello.")
        await kith.mutate("wipeContact", "notesDeleted", contactKey=f"caller{n - n % 2}@busy.test")

    async def repeat(step):
        for n in itertools.takewhile(lambda _: not stop.is_set(), itertools.count(1)):
            await step(n)

    await asyncio.gather(entities(0), notes(0))
    working = asyncio.gather(repeat(entities), repeat(notes))
    try:
        yield
    finally:
        stop.set()
        await working
