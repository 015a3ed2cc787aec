from harness.gateways import command, store_variables


async def test_the_operator_sets_the_entitlement_and_retention(kith, settings, gateway):
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    options = ["--notebooks", "off", "--region", "de", "--transcript-days", "30", "--redact-entries", "off"]
    options += ["--time-zone", "europe/berlin"]

    done = await command("org", "set", name, *options, **store_variables(settings))
    listed = await command("org", "list", **store_variables(settings))

    row = [name, "DE", "Europe/Berlin", "english", "off", "off", "30", "days", "kept", "kept"]
    assert done.stdout.splitlines()[1].split() == row
    assert row in [line.split() for line in listed.stdout.splitlines()]
    gateway.services.keys.forget_recent()
    assert await kith.query("me", "organization { notebooks transcriptDays }") == {
        "organization": {"notebooks": False, "transcriptDays": 30}
    }


async def test_deleting_an_organization_takes_a_yes(kith, settings, gateway):
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    held = "MATCH (n {org: $org}) RETURN count(n)"

    unasked = await command("org", "delete", name, **store_variables(settings))
    kept = await gateway.cypher(held, org=kith.org)
    done = await command("org", "delete", name, stdin="y\n", **store_variables(settings))

    assert (unasked.returncode, done.returncode) == (1, 0), done.stderr
    assert "cannot be undone" in unasked.stderr
    assert kept != [0] == await gateway.cypher(held, org=kith.org)
