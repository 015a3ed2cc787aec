"""What a released Kith stored and exported opens whole. `freeze.py` made the files beside this one."""

import json
import lzma
import tarfile
from pathlib import Path

import pytest

from harness.gateways import running
from harness.notebooks import BO, Notebook
from kith.backup.service import backup
from kith.backup.service.check import check
from kith.runtime.storage import external_database
from kith.settings import Settings
from tests.backup.released.freeze import VIEW
from tests.support.relations import relations
from tests.support.store import short_lived

RELEASE = Path(__file__).with_name("f55f4d2")
WITH_MANAGER = """MATCH (record:Record {source_name: 'crm', external_id: '1'})
    SET record.data = replace(record.data, '"name"', '"manager":"ann@lee.test","name"') RETURN record.id"""
"""The release kept such a column in a record's data, and read nothing from it."""


@pytest.fixture(scope="module")
async def upgraded(tmp_path_factory):
    """A gateway on the released store's own files."""
    data = tmp_path_factory.mktemp("released")
    with tarfile.open(RELEASE / "store.tar.xz") as archive:
        archive.extractall(data, filter="data")
    with short_lived(data) as address:
        settings = Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)
        async with external_database(settings) as database:
            await database.run(WITH_MANAGER, {})
        async with running(settings) as gateway:
            yield gateway


@pytest.mark.parametrize("way", ["store", "export"])
async def test_all_that_a_release_kept_is_there_and_obeys_todays_rules(upgraded, way):
    if way == "export":
        await upgraded.services.organizations.delete((await upgraded.organization("released")).org)
        with lzma.open(RELEASE / "export.jsonl.xz", "rt") as lines:
            await backup.restore(upgraded.database, lines)
    kith = await upgraded.organization("released")
    desk = Notebook(kith)

    seen = await kith(VIEW)
    assert seen["auditLog"]["nodes"].pop(0)["action"] == "create_key"  # This test's own.
    if way == "store":
        [zelda] = (each for each in seen["entities"]["nodes"] if each["label"] == "Zelda Quist")
        assert zelda["records"]["nodes"][0]["data"].pop("manager") == "ann@lee.test"
        assert await relations(kith, zelda["id"], select="type origin object { label }") == [
            {"type": "reports_to", "origin": "RECORD", "object": {"label": "Ann Lee"}}
        ]
    assert seen == json.loads((RELEASE / "answers.json").read_text())
    assert [each async for each in check(upgraded.database, kith.org)] == []
    assert (await upgraded.services.keys.authenticate(kith.secret)).organization.session_secret

    assert await desk.reread(BO) == ["Prefers mornings.", "Closed on Sundays."]
    assert "There will be layoffs." not in await Notebook(await kith.key(audiences=["sales"])).listed()
    assert await kith.mutate("memorize", "created", input={"title": "Vic", "sourceId": "profile", "userId": "vic"}) == {
        "created": False
    }
    assert "Profile of uma" not in json.dumps(await kith.query("exportPerson", userId="vic"))
    assert "Profile of uma" in json.dumps(await kith.query("exportPerson", userId="uma"))
    assert await kith.mutate("writePage", "version", key="C++", content="Ask zelda@quist.test!") == {"version": 2}
    assert await kith.resolve("billing", "1", name="Z Quist", email="zelda@quist.test") == await kith.resolve(
        "crm", "1", name="Zelda Quist", email="zelda@quist.test", phone="312-555-0177"
    )
    await kith.mutate("erasePerson", "entityId", userId="vic")
    await kith.mutate("erasePerson", "entityId", contactKey="zelda@quist.test")
    for trace in ("zelda", "5550177", "555 0177", "555-0177", "okra"):
        assert await upgraded.holders_of(trace, kith.org) == set(), trace
    assert await upgraded.breaches(kith.org) == []
