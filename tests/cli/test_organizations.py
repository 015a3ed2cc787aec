from tests.gateways import command, store_variables


async def test_the_operator_sets_the_entitlement_and_retention(kith, settings, gateway):
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    options = ["--notebooks", "off", "--region", "de", "--transcript-days", "30", "--redact-entries", "off"]

    done = await command("org", "set", name, *options, **store_variables(settings))
    listed = await command("org", "list", **store_variables(settings))

    row = [name, "DE", "off", "off", "30", "days", "kept", "kept"]
    assert done.stdout.splitlines()[1].split() == row
    assert row in [line.split() for line in listed.stdout.splitlines()]
    gateway.services.keys.forget_recent()
    assert await kith.query("me", "organization { notebooks transcriptDays }") == {
        "organization": {"notebooks": False, "transcriptDays": 30}
    }
