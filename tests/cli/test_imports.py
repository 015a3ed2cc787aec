import json

import pytest
from typer.testing import CliRunner

from harness.gateways import command, store_variables
from kith.cli.main import app
from tests.support.relations import company

SITES = """Standorte;;
Nr;name;Rufnummer
1;Café Müller;312-555-0177
2;Café Müller;(312) 555 0177
3;Zoë;415-555-0100;stray
4;Sunrise;415-555-0142
"""


async def test_an_import_shows_its_mapping_skips_bad_rows_and_changes_nothing_the_second_time(kith, gateway, tmp_path):
    file = tmp_path / "sites.csv"
    file.write_text(SITES, encoding="cp1252")
    changes = "MATCH (change:Change {org: $org}) RETURN count(change)"

    def run(*options):
        arguments = ("import", "records", file, "--source", "erp", "--id", "nr", *options)
        return command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)

    first = await run("--map", "rufnummer=phone", "--kind", "organization")
    before = await gateway.cypher(changes, org=kith.org)
    second = await run()

    assert first.returncode == 3, first.stderr
    assert ["Rufnummer", "phone", "312-555-0177"] in [line.split() for line in first.stdout.splitlines()]
    assert "Line 5 is skipped" in first.stderr
    assert "4 rows: 3 new, 0 updated, 0 unchanged, 1 skipped." in first.stdout
    assert "4 rows: 0 new, 0 updated, 3 unchanged, 1 skipped." in second.stdout
    assert await gateway.cypher(changes, org=kith.org) == before
    assert (await kith.query("entities", "nodes { label kind }"))["nodes"] == [
        {"label": "Sunrise", "kind": "ORGANIZATION"},
        {"label": "Café Müller", "kind": "ORGANIZATION"},
    ]


@pytest.mark.parametrize(("saved", "options"), [('{"kith_export": 1}', []), ("[]", ["--org", "acme"])])
def test_an_import_aimed_at_a_server_never_goes_into_the_local_store(saved, options, tmp_path):
    file, store = tmp_path / "saved.json", tmp_path / "store"
    file.write_text(saved)
    arguments = ["import", str(file), "--api-key", "kith_x", *options]

    refused = CliRunner().invoke(app, arguments, env={"KITH_DATA_DIR": str(store)})

    assert "--url" in str(refused.exception)
    assert not store.exists()


async def test_mem0s_memories_are_redacted_linked_to_their_user_and_stored_once(kith, gateway, settings):
    memory = {"id": "a", "memory": "Pays with 4111 1111 1111 1111", "user_id": "ann", "agent_id": "desk"}
    saved = json.dumps({"results": [memory, {"id": "b"}]})
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]

    served = await command("import", "-", stdin=saved, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
    direct = await command("import", "--org", name, "-", stdin=saved, **store_variables(settings))

    assert (served.returncode, served.stdout) == (3, "1 created, 0 updated, 0 unchanged\n"), served.stderr
    assert (direct.returncode, direct.stdout) == (3, "0 created, 0 updated, 1 unchanged\n"), direct.stderr
    found = await kith.query("entries", "nodes { content author { name } }", filter={"userId": "ann"})
    assert found["nodes"] == [{"content": "Pays with [card]", "author": {"name": "desk"}}]


async def test_an_erased_persons_row_is_skipped_and_reported(kith, gateway, tmp_path):
    file = tmp_path / "people.csv"
    file.write_text("id,name,email\n1,Ann Lee,ann@lee.test\n2,Zelda Quist,zelda@quist.test\n3,Bo Park,bo@park.test\n")
    await kith.resolve("crm", "2", name="Zelda Quist", email="zelda@quist.test")
    await kith.mutate("erasePerson", "entityId", contactKey="zelda@quist.test")

    run = await command("import", "records", file, "--source", "crm", KITH_URL=gateway.url, KITH_API_KEY=kith.secret)

    assert (run.returncode, "3 rows: 2 new, 0 updated, 0 unchanged, 1 skipped." in run.stdout) == (3, True)
    assert "Line 3 is skipped: " in run.stderr
    assert "was erased" in run.stderr
    assert await gateway.holders_of("zelda", kith.org) == set()


CONTACTS = """Id,First Name,Last Name,Email,Company,Reports To
1,Bo,Diaz,bo@acme.com,"Acme, Inc.",Ana Ruiz
2,Ana,Ruiz,ana@acme.com,Acme,
3,Cy,Young,cy@gmail.com,Zenith,Dee Okafor
4,Eli,Stone,eli@acme.com,,
"""


async def test_a_crm_export_relates_its_rows_with_no_mapping(kith, gateway, tmp_path):
    (file := tmp_path / "contacts.csv").write_text(CONTACTS)

    async def related(*options):
        arguments = ("import", "records", file, "--source", "crm", *options)
        done = await command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
        assert done.returncode == 0, done.stderr
        select = "nodes { label relations(first: 5, direction: OUTGOING) { nodes { type object { label } } } }"
        found = (await kith.query("entities", select))["nodes"]
        return {f"{e['label']} {r['type']} {r['object']['label']}" for e in found for r in e["relations"]["nodes"]}

    await company(kith, "Zenith Ltd")
    known = {"Bo Diaz reports_to Ana Ruiz", "Cy Young works_at Zenith Ltd"}
    assert await related() == known
    staff = {f"{name} works_at Acme, Inc." for name in ("Bo Diaz", "Ana Ruiz", "Eli Stone")}
    assert await related("--companies") == known | staff
    assert (await kith.query("entities", "totalCount", kind="ORGANIZATION"))["totalCount"] == 2
