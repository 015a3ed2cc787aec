"""Large writes hang unless Neo4j has a thread to spare while it samples every index. See `neo4j.env`."""

from pathlib import Path

import yaml

from kith.runtime.embedded import config, jvm

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"


async def test_neo4j_is_given_more_carriers_than_the_store_has_indexes(gateway):
    [indexes] = await gateway.cypher("SHOW INDEXES YIELD name RETURN count(name)")
    [option] = [each for each in jvm.OPTIONS if each.startswith("-Djdk.virtualThreadScheduler.parallelism=")]

    assert int(option.partition("=")[2]) > indexes + 8  # Neo4j has a few virtual threads of its own.


def test_compose_reads_the_embedded_servers_settings():
    shared = COMPOSE.parent / yaml.safe_load(COMPOSE.read_text())["services"]["neo4j"]["env_file"]

    assert shared.read_text() == Path(config.__file__).with_name("neo4j.env").read_text()
    assert config.SETTINGS["db.tx_log.rotation.retention_policy"] == "keep_none"
