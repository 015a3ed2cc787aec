"""Large writes hang unless Neo4j has a thread to spare while it samples every index. See `jvm.CARRIERS`."""

from pathlib import Path

from kith.runtime.embedded import jvm

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"


async def test_neo4j_is_given_more_carriers_than_the_store_has_indexes(gateway):
    [indexes] = await gateway.cypher("SHOW INDEXES YIELD name RETURN count(name)")
    [option] = [each for each in jvm.OPTIONS if each.startswith("-Djdk.virtualThreadScheduler.parallelism=")]

    assert int(option.partition("=")[2]) > indexes + 8  # Neo4j has a few virtual threads of its own.
    assert option in COMPOSE.read_text()
