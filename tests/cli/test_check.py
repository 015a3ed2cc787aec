import pytest

from harness.gateways import command, store_variables
from kith.cli.admin.check import check
from kith.core.errors import SetupError


async def test_a_breach_is_listed_by_id_and_fails_the_command(kith, gateway, settings):
    entry = (await kith.memorize("A secret word."))["id"]
    name = (await kith.query("me", "organization { name }"))["organization"]["name"]
    await gateway.cypher("MATCH (:Memory {id: $id})<-[:OF]-(p) REMOVE p.embedding", id=entry)

    done = await command("check", "--org", name, **store_variables(settings))
    await gateway.services.organizations.delete(kith.org)

    assert (done.returncode, done.stdout) == (1, f"{kith.org} Passage {entry}/0 has no vector of the store's model\n")


def test_a_mistyped_data_directory_is_not_called_clean(tmp_path, monkeypatch):
    monkeypatch.delenv("KITH_NEO4J_URI", raising=False)

    with pytest.raises(SetupError, match="There is no store in"):
        check(tmp_path / "typo")

    assert list(tmp_path.iterdir()) == []
