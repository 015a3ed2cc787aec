"""What one round of calls works on: an organization, and one of its people and steps.

A call's argument may be one of a scene's methods, which is run before the clock starts. Those that make something for
the call to change or destroy are named `new_…`.
"""

import random
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.support.gateway import Client
from harness.client import document
from harness.synthetic import contents
from harness.synthetic.contents import FOLDER, LARGE_USER, NOTEBOOK
from harness.synthetic.households import World
from kith.api.graphql.schema import schema
from kith.db.database import Database
from kith.entities.models import USERS_SOURCE
from kith.entities.repository import records
from kith.entities.resolution import record_key
from kith_client import AsyncKith

BATCH = 10
UNLINED = "listener"
"""An agent without lines. Its conversations end without starting the noticing model, which would slow other calls."""


@dataclass
class Scene:
    url: str
    client: Client
    sdk: AsyncKith
    database: Database
    org: str
    size: int
    texts: Iterator[str]
    scratch: Path

    def __post_init__(self) -> None:
        self.number = random.randrange(self.size)
        self._person = random.randrange(max(self.size // contents.MEMORIES_A_PERSON, 1))

    async def ask(self, field: str, selection: str = "", /, **arguments: object) -> Any:
        operation = "query" if field in schema._schema.query_type.fields else "mutation"
        return await self.client(document(operation, field, selection, arguments), **arguments)

    async def prepare(self) -> None:
        """An agent that has never had a line would be given some."""
        await self.ask("removeLine", id=await self.new_line(UNLINED))

    def text(self) -> str:
        return next(self.texts)

    def word(self) -> str:
        return max(self.text().split(), key=len)

    def unique(self) -> str:
        return secrets.token_hex(6)

    def of_step(self, name: str) -> str:
        return f"{name}-{self.number // contents.STEP}"

    def phone(self) -> str:
        return contents.phone(self._person)

    def user(self) -> str:
        return f"user-{self._person}"

    async def entity(self, user: str | None = None) -> str | None:
        return await records.entity_of(self.database, self.org, record_key(self.org, USERS_SOURCE, user or self.user()))

    async def fields(self) -> dict[str, str]:
        return {"phone": self.phone(), "name": await self.name()}

    async def name(self) -> str:
        return (await self.ask("entity", "label", id=await self.entity()))["label"]

    async def record(self) -> str:
        return (await self.ask("entity", "records { nodes { id } }", id=await self.entity()))["records"]["nodes"][0][
            "id"
        ]

    async def entry(self) -> str:
        return await self._first("recall", entityId=await self.entity())

    async def note(self) -> str:
        return await self._first("notes", filter={"contactKey": self.phone()})

    async def conversation(self) -> str:
        return await self._first("conversations", filter={"contactKey": contents.phone(0)})

    async def line(self) -> str:
        return (await self.ask("agent", "lines { id }", name=NOTEBOOK))["lines"][0]["id"]

    async def large_entity(self) -> str | None:
        """The entity with a tenth of the entries, by itself again if a call merged it."""
        entity = await self.ask("entity", "merges(first: 1) { nodes { id undone } }", id=await self.entity(LARGE_USER))
        for merge in entity["merges"]["nodes"]:
            if not merge["undone"]:
                await self.ask("undoMerge", "id", id=merge["id"])
        return await self.entity(LARGE_USER)

    async def large_merge(self, absorbed: bool) -> str:
        """A merge of the large entity: the one that the call before left, if it is of the kind wanted."""
        wanted = "id merges(first: 1) { nodes { id undone absorbedId } }"
        entity = await self.ask("entity", wanted, id=await self.entity(LARGE_USER))
        for merge in entity["merges"]["nodes"]:
            # Ids sort by age, and the large entity is older than any that a call makes.
            if not merge["undone"] and (merge["absorbedId"] < entity["id"]) == absorbed:
                return merge["id"]
        keep, absorb = sorted([await self.large_entity(), await self.new_entity()], reverse=absorbed)
        return (await self.ask("mergeEntities", "id", keepId=keep, absorbId=absorb))["id"]

    def new_person(self) -> dict[str, str]:
        world = World(secrets.randbits(32))
        given, family = world.given_names(1)[0], world.word(4)
        return {"name": f"{given} {family}", "email": world.email(given, family), **world.home()}

    async def new_record(self, data: dict[str, str] | None = None) -> dict[str, Any]:
        given = {"sourceName": "web", "externalId": self.unique(), "data": data or self.new_person()}
        return await self.ask("resolve", "recordId entity { id }", input=given)

    async def new_entity(self) -> str:
        entity_id = (await self.new_record())["entity"]["id"]
        await self.client.memorize(self.text(), entityIds=[entity_id])
        return entity_id

    async def new_second_record(self) -> str:
        await self.new_record(data := self.new_person())
        return (await self.new_record(data))["recordId"]

    async def new_merge(self) -> str:
        return (
            await self.ask("mergeEntities", "id", keepId=await self.new_entity(), absorbId=await self.new_entity())
        )["id"]

    async def relation(self) -> dict[str, Any]:
        return {"subject": {"userId": self.user()}, "type": "knows", "object": {"entityId": await self.new_entity()}}

    async def new_relation(self) -> str:
        return (await self.ask("relate", "id", input=await self.relation()))["id"]

    async def new_review(self) -> str:
        await self.new_record(data := self.new_person())
        made = await self.new_record({"name": data["name"], "city": data["city"]})
        found = "CYPHER 25 MATCH (:Entity {id: $id})<-[:CONCERNS]-(review) RETURN review.id"
        return (await self.database.run(found, {"id": made["entity"]["id"]}))[0]

    async def new_entry(self) -> str:
        return (await self.client.memorize(self.text()))["entry"]["id"]

    async def new_intent(self) -> str:
        given = {"title": self.text(), "userId": self.user()}
        return (await self.ask("declareIntent", "intent { entry { id } }", input=given))["intent"]["entry"]["id"]

    async def new_page(self) -> str:
        return (await self.ask("writePage", "key", folder=FOLDER, key=self.unique(), content=self.text()))["key"]

    async def new_line(self, agent: str | None = None) -> str:
        return (await self.ask("addLine", "id", text="Their pets", about="PERSON", agent=agent or self.unique()))["id"]

    async def new_counted_line(self) -> str:
        return (await self.ask("countLine", "id", id=await self.new_line(), question="Which pet?"))["id"]

    async def sorted_note(self) -> str:
        """A note of `sorted_line`, as noticing would leave it."""
        link = """CYPHER 25 MATCH (line:Line {id: $line}), (note:Memory {id: $note})
            CREATE (line)-[:PRODUCED]->(note) SET note.line_id = line.id, note.line_text = line.text"""
        await self.database.run(link, {"line": await self.sorted_line(), "note": (note := await self.new_note())})
        return note

    async def sorted_line(self) -> str:
        """Its only answer is Other, which needs no model."""
        line = await self.new_line("sorter")
        return (await self.ask("countLine", "id", id=line, question="Which pet?", answers=["Other"]))["id"]

    def new_address(self) -> str:
        return f"{self.unique()}@mail.test"

    async def new_note(self, key: str | None = None) -> str:
        about = {"scope": "PER_CONTACT", "contactKey": key} if key else {"scope": "AGENT_GLOBAL"}
        return (await self.ask("addNote", "id", input={"agent": NOTEBOOK, "content": self.text(), **about}))["id"]

    async def new_contact(self) -> str:
        await self.new_note(key := self.new_address())
        return key

    async def new_conversation(self) -> str:
        return (await self.ask("startConversation", "id", input={"agent": UNLINED}))["id"]

    async def new_failed_conversation(self) -> str:
        """No call can make noticing fail."""
        failing = """CYPHER 25 MATCH (conversation:Conversation {id: $id})
            SET conversation += {noticing: 'failed', waiting: true, due_at: null, ended_at: conversation.started_at}"""
        await self.database.run(failing, {"id": (made := await self.new_conversation())})
        return made

    async def new_key(self) -> str:
        return (await self.ask("createKey", "key { id }", input={"name": "passing"}))["key"]["id"]

    def new_folder(self) -> str:
        return str(self.scratch / self.unique())

    def new_markdown(self) -> str:
        (folder := Path(self.new_folder())).mkdir()
        for _ in range(BATCH):
            (folder / f"{self.unique()}.md").write_text(self.text(), encoding="utf-8")
        return str(folder)

    def new_table(self) -> str:
        people = [self.new_person() for _ in range(BATCH)]
        rows = [people[0].keys(), *(person.values() for person in people)]
        (file := Path(f"{self.new_folder()}.csv")).write_text("\n".join(map(",".join, rows)), encoding="utf-8")
        return str(file)

    async def _first(self, field: str, **arguments: object) -> str:
        return (await self.ask(field, "nodes { id }", first=1, **arguments))["nodes"][0]["id"]
