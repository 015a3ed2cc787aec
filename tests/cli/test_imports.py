from tests.gateways import command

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
