"""Each test names its own port, folders and servers, so that no default is ever tried."""

import asyncio
import os
import re
import socket
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from harness.gateways import environment, store_variables
from kith.cli.main import app
from kith.db.condition import condition
from kith.runtime.doctor import machine, store
from kith.settings import load_settings
from tests.support.chat import ChatEndpoint


@pytest.fixture
def doctor(monkeypatch, tmp_path):
    """What the doctor says, with only these KITH_* variables set. It exits with 1 exactly if it names a fault."""

    async def run(**variables):
        ours = {"PORT": 0, "DATA_DIR": tmp_path / "data", "CACHE_DIR": tmp_path / "cache"} | variables
        named = {f"KITH_{name.removeprefix('KITH_')}": str(value) for name, value in ours.items()}
        with monkeypatch.context() as patched:
            patched.setattr(os, "environ", environment(**named))
            done = await asyncio.to_thread(CliRunner().invoke, app, ["doctor"], catch_exceptions=False)
        assert done.exit_code == any(line.startswith("fault") for line in done.stdout.splitlines())
        return re.sub(" +", " ", done.output)

    return run


async def test_a_sound_set_up_passes(doctor, settings, gateway, kith):
    port = gateway.url.rpartition(":")[2]
    said = await doctor(**store_variables(settings), URL=gateway.url, API_KEY=kith.secret, PORT=port, TOOLS="memory")

    assert "fault " not in said
    assert "KITH_TOOLS" not in said
    for topic in ("Settings", "Embedder", "Neo4j", "Migrations", "Indexes", "Vectors", "Server", "Key"):
        assert f"ok {topic} " in said


async def test_every_bad_setting_is_named_without_its_value(doctor):
    said = await doctor(PORT="hush", LIMITS__BATCH="0", NEO4J_PASSWROD="hush", ZOO="1")

    assert "fault Settings KITH_PORT: Input should be" in said
    assert "KITH_LIMITS__BATCH: Input should be" in said
    assert "Did you mean KITH_NEO4J_PASSWORD?" in said
    assert "warning Variables KITH_ZOO is not a setting" in said
    assert "hush" not in said


async def test_what_kubernetes_sets_for_a_service_named_kith_is_ignored(doctor):
    said = await doctor(PORT="tcp://10.0.0.9:80", PORT_80_TCP_PORT="80", SERVICE_PORT="80")

    assert ("ok Settings" in said, "is not a setting" in said) == (True, False)
    assert load_settings(port="tcp://10.0.0.9:80").port == 8700


async def test_a_machine_before_its_first_start_has_no_fault_and_is_left_as_it_was(doctor, tmp_path):
    said = await doctor()

    assert "fault " not in said
    assert "ok Java openjdk version" in said
    assert "warning Jars" in said
    assert list(tmp_path.iterdir()) == []


async def test_faults_of_the_machine_are_all_named_at_once(doctor, tmp_path, monkeypatch):
    (tmp_path / "data/neo4j/data/databases/system").mkdir(parents=True)
    (tmp_path / "data/neo4j").chmod(0o755)
    (tmp_path / "cache").touch()
    monkeypatch.setattr(machine, "LOW_BYTES", 1 << 60)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = await doctor(PORT=taken.getsockname()[1], NEO4J_HEAP="lots", EMBEDDING_MODEL=tmp_path / "no/model")

    for expected in (
        "neo4j-password is missing",
        "Other users have access",
        "fault Disk",
        "Correct KITH_NEO4J_HEAP",
        f"fault Jars {tmp_path / 'cache'} is a file",
        "fault Embedder",
        "Address already in use",
    ):
        assert expected in said


async def test_servers_that_are_not_there_are_faults(doctor, closed_port):
    nowhere = f"127.0.0.1:{closed_port}"
    said = await doctor(
        NEO4J_URI=f"bolt://{nowhere}", URL=f"http://{nowhere}", NOTICING_URL=f"http://{nowhere}", NOTICING_MODEL="m"
    )

    assert "fault Neo4j Cannot reach" in said
    assert "fault Server No Kith answers" in said
    assert "fault Noticing The request to the noticing endpoint failed" in said


@pytest.mark.usefixtures("whole_store")
async def test_wrong_credentials_and_another_model_are_faults(doctor, settings, gateway):
    endpoint = ChatEndpoint()
    endpoint.failures.append(web.Response(status=401))
    async with TestServer(endpoint.application, host="127.0.0.1") as chat:
        noticing = {"NOTICING_URL": chat.make_url("/v1"), "NOTICING_MODEL": "m"}
        wrong = {"NEO4J_URI": settings.neo4j_uri, "NEO4J_PASSWORD": "hush", "URL": gateway.url, "API_KEY": "hush"}
        refused = await doctor(**wrong, **noticing)
        changed = await doctor(**store_variables(settings), **noticing, EMBEDDING_MODEL="acme/other")

    assert "refused KITH_NEO4J_USER and KITH_NEO4J_PASSWORD" in refused
    assert "fault Key KITH_API_KEY was refused" in refused
    assert "Check its API key" in refused
    assert "hush" not in refused
    assert "fault Vectors" in changed
    assert "ok Noticing" in changed


async def test_what_is_amiss_in_a_store_is_named(gateway, settings):
    sound = await condition(gateway.database)
    words = next(index for index in sound.indexes if index.type == "FULLTEXT")
    others = [index for index in sound.indexes if index.type not in ("FULLTEXT", "VECTOR")]

    def amiss(**changes):
        found = store.judged(replace(sound, **changes), settings.embedding_model)
        return "\n".join(f"{each.state} {each.text}" for each in found if each.state != "ok")

    assert amiss() == ""
    assert "fault It is version 2026.07.3" in amiss(version="2026.07.3")
    assert amiss(migrations=sound.migrations[:-1]).startswith("warning 1 of")
    assert "fault The store was written by a newer Kith" in amiss(migrations=[*sound.migrations, "9999_later"])
    assert f"fault `{words.name}` is missing" in amiss(indexes=others)
    assert "fault The vector index is missing" in amiss(indexes=others)
    assert f"fault `{words.name}` has failed" in amiss(indexes=[replace(words, state="FAILED")])
    assert "is 40% built" in amiss(indexes=[replace(words, state="POPULATING", percent=40)])
