import re
from contextlib import closing
from datetime import timedelta
from unittest.mock import patch

from harness.notebooks import ANN, BO, Notebook
from kith.backup.file_format import ExportEncoder
from kith.backup.repository import snapshots
from kith.backup.repository.spool import Spool
from kith.core.time import now
from kith.db import graph_stream
from kith.db.statements import CYPHER, Statement, source
from tests.support.graphs import full, retrying
from tests.support.identity import filed, merged, queue, undo
from tests.support.relations import RELATION, relate

NOT_UNDER_THE_LOCK = re.compile(
    r"(analyst|migrations|db/(migrations|scrub_marks)|search/(vectors|reembedding)|backup|auth/unfinished|feed)/.*"
    r"|db/graph/(create_.*|lock)|auth/organizations/(ensure|close)|db/idempotency/drop"
)
"""The statements that write, and that change nothing which an export must follow."""


def lines(nodes):
    ordered = (
        type(node)(node.labels, dict(sorted(node.properties.items())), sorted(node.links, key=repr)) for node in nodes
    )
    return {ExportEncoder().node(node) for node in ordered}


async def stored(gateway, org):
    places = await gateway.cypher("MATCH (n) WHERE n.org = $org RETURN elementId(n)", org=org)
    return [
        node for node in (await graph_stream.nodes(gateway.database, org, places)).values() if not node.rules.summed
    ]


async def every_kind_of_write(gateway, kith):
    """Pauses after each, so that none hides what another's replay would miss."""
    made, book, mutate = kith.made, Notebook(kith), kith.mutate
    yield await mutate("configureOrganization", "id", settings={"region": "US"})
    yield (key := await mutate("createKey", "key { id }", input={"name": "other"}))
    yield await mutate("revokeKey", "id", id=key["key"]["id"])
    yield await mutate("declareSource", "name", input={"name": "erp"})
    yield await retrying(kith).memorize("By a newcomer.", author="new", userId="u1", sourceId="new")
    yield await kith.memorize("In one statement.", author="newer")
    yield await mutate("updateEntry", "created", id=made["moved"], input={"entityIds": [made["ann"]]})
    yield await mutate("purgeEntry", "id", id=made["old"])
    yield await mutate("endIntent", "id", id=made["intent"])
    yield await mutate(
        "declareIntent", "granted", input={"title": "Next", "entityIds": [made["ann"]], "exclusive": True}
    )

    yield (parted := await mutate("rejectReview", "entity { id } other { id }", **(await queue(kith))[0]))
    yield await mutate("stopKeepingApart", id=parted["entity"]["id"], otherId=parted["other"]["id"])
    yield await mutate("rejectReview", "id", **(await queue(kith))[0])
    home = {"name": "Cy Diaz", "address": "12 Oak St", "city": "Denver", "zip": "80203", "dob": "1990-03-24"}
    yield (first := await filed(kith, "a", "1", **home, email="cy@diaz.test"))
    yield await filed(kith, "b", "1", **home, email="cy@diaz.test")
    yield await filed(kith, "d", "1", **home)
    yield await filed(kith, "c", "1", name="Cy Diaz", city="Denver")
    yield await mutate("moveRecord", "id", id=first["recordId"])
    yield (merge := await merged(kith, made["namesake"], made["bo"]))
    yield await undo(kith, merge)
    yield await undo(kith, made["merge"])

    yield (related := await relate(kith, {"userId": "u7"}, "knows", {"userId": "u8"}, select=RELATION))
    yield (merge := await merged(kith, await kith.resolve("e", "9", name="Zed Quill"), related["subject"]["id"]))
    yield await undo(kith, merge)
    yield await mutate("endRelation", "id", id=related["id"])
    yield await mutate("deleteRelation", id=related["id"])

    yield await mutate("writePage", "key", key="plan", content="Ship on Monday.")
    yield await mutate("purgePageRevisions", key="plan")
    yield await mutate("deletePage", key="plan")
    yield await mutate("setMemoryEnabled", "name", agent="idle", enabled=False)
    yield await book.line("Their pets")
    yield await mutate("countLine", "id", id=made["line"], question="Any?", answers=["Yes", "No"])
    yield await mutate("moveNote", "id", id=made["learned"], lineId=made["line"], answer="No")
    yield await mutate("countLine", "id", id=made["line"], question="Any?", answers=["No", "Yes", "Unsure"])
    yield await gateway.services.notebooks.analyst.sort(kith.org, made["line"])
    yield await mutate("removeLine", id=made["line"])
    yield (call := await book.start("anonymous"))
    yield await mutate("identifyConversation", "id", id=call, contactKey=BO)
    yield await book.say(call, "It is me.")
    yield await book.note("Has a cat.", "new@caller.test")
    yield await mutate("correctNote", "id", id=made["note"], content="Allergic to bees.")
    yield await mutate("setConversationAudience", "id", id=made["talk"], audience="ward")
    yield await mutate("deleteNote", id=made["business"])
    yield await mutate("wipeContact", "notesDeleted", contactKey="new@caller.test")
    yield await filed(kith, "e", "1", name="Eve Park", phone=BO)
    yield (told := await book.note("Ask dee@smith.test.", BO))
    yield await book.start(BO, "Ask dee@smith.test.")
    yield await mutate("correctNote", "id", id=told, content="Ask her.")
    yield await filed(kith, "e", "1", name="Eve Park", phone="+13125550177", friend="dee@smith.test")
    yield await kith.memorize("Write to dee@smith.test.")
    yield (chat := await book.add("user:u1", "Ask dee@smith.test.", "I will.", sessionKey="s"))
    yield await book.add("user:u1", "And the fern?", "Watered.", sessionKey="s")
    yield await mutate("setConversationAudience", "id", id=chat, audience="ward")
    yield await mutate(
        "withdrawTurn", "advice", id=(await book.search("And the fern?", "user:u1", select="memoryId"))[0]
    )
    yield await mutate("setConversationSearchable", "id", id=call, searchable=True)
    yield await mutate("setConversationSearchable", "id", id=call, searchable=False)
    yield await book.add("user:u2", "I live in Leeds.")
    yield (moved := await book.add("user:u2", "I've moved to York."))
    yield await gateway.link_statements(kith.org)
    yield await mutate("deleteConversation", "advice", id=moved)
    yield await kith.memorize("Mei Tanaka now reports to Ann Lee.")
    yield await gateway.link_statements(kith.org)
    yield await mutate("purgeEntry", "id", id=made["quoted"])
    yield await mutate("undoReplacement", id=made["outdated"])
    yield await mutate("eraseEntity", "entityId", id=made["twin"])
    yield await mutate("resolve", "isNew", input={"sourceName": "shop", "externalId": "2", "data": {}, "afresh": True})
    yield await mutate("deleteConversation", "advice", id=chat)
    yield await mutate("erasePerson", "entityId", contactKey=ANN)


async def test_catching_up_follows_every_kind_of_write(gateway):
    kith, database = await full(gateway), gateway.database
    ran, text = set(), Statement._text

    def noting(statement, *arguments, **options):
        ran.add(statement.name)
        return text(statement, *arguments, **options)

    with (
        closing(Spool()) as spool,
        patch.object(Statement, "_text", noting),
        patch.object(snapshots, "_CLOCK_SLACK", timedelta(0)),
    ):
        catching = snapshots._Catching(spool, kith.org, now(), await snapshots._latest(database, kith.org))
        catching.keep(await stored(gateway, kith.org))
        async for step in every_kind_of_write(gateway, kith):
            await catching.up_to(database, now(), await snapshots._latest(database, kith.org))
            assert lines(spool) == lines(await stored(gateway, kith.org)), step

    names = {str(path.relative_to(CYPHER).with_suffix("")) for path in CYPHER.rglob("[!_]*.cypher")}
    writes = {name for name in names if re.search(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b", source(name))}
    untried = {name for name in writes - ran if not NOT_UNDER_THE_LOCK.fullmatch(name)}
    assert sorted(untried) == [], "Add a step that runs these, to show that an export follows them."
