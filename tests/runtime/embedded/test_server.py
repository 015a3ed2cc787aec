"""Running Neo4j. A boot takes seconds, so these tests share one data directory and few boots."""

import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from neo4j import GraphDatabase

from harness.waiting import until_sync
from kith.core.errors import SetupError
from kith.runtime.embedded import EmbeddedNeo4j, StartCancelled, jvm
from kith.runtime.embedded.config import free_ports
from kith.runtime.embedded.directory import DataDirectory, Ports

GATEWAY = """
import sys, pathlib
from kith.runtime.embedded import EmbeddedNeo4j
with EmbeddedNeo4j(pathlib.Path(sys.argv[1])):
    sys.stdin.read()
"""


def run(address, statement, **parameters):
    with GraphDatabase.driver(address.bolt_uri, auth=(address.user, address.password)) as driver:
        return [row[0] for row in driver.execute_query(statement, parameters).records]


def console_log(data):
    log = data / "neo4j/logs/console.log"
    return log.read_text(encoding="utf-8") if log.exists() else ""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A data directory with an awkward name, whose first start was cancelled while it made the store."""
    data = tmp_path_factory.mktemp("embedded") / "Zoë's 记忆 #1 100%"
    neo4j = EmbeddedNeo4j(data)
    with ThreadPoolExecutor() as pool:
        start = pool.submit(neo4j.start)
        until_sync(lambda: start.done() or (data / "neo4j/data/databases/system/neostore").exists())
        neo4j.stop()
        assert isinstance(start.exception(), StartCancelled)
    assert jvm.running_in(data / "neo4j") == []
    yield data
    for process in jvm.running_in(data / "neo4j"):
        process.kill()


class TestWhileAServerRuns:
    @pytest.fixture(scope="class")
    @staticmethod
    def address(data):
        """The address that a command gets, having asked while a gateway in another process was still booting."""
        with subprocess.Popen([sys.executable, "-c", GATEWAY, data], stdin=subprocess.PIPE) as gateway:
            until_sync(lambda: gateway.poll() is not None or jvm.running_in(data / "neo4j"))
            with EmbeddedNeo4j(data).borrowed() as address:
                pass
            yield address
            gateway.kill()

    @pytest.fixture
    def java(self, data, address):
        [process] = jvm.running_in(data / "neo4j")
        return process

    def test_a_command_shares_its_neo4j_and_leaves_it_running(self, address, java):
        assert run(address, "RETURN 1") == [1]
        assert java.ppid() != os.getpid()

    def test_a_second_server_is_refused(self, data, address):
        with pytest.raises(SetupError, match="already in use"):
            EmbeddedNeo4j(data).start()
        assert run(address, "RETURN 1") == [1]

    def test_neo4j_opens_two_sockets_both_on_loopback(self, data, java):
        sockets = [each.laddr for each in java.net_connections() if each.status in ("LISTEN", "NONE")]
        assert sorted(port for _, port in sockets) == sorted(DataDirectory(data).last_ports())
        assert {ip.removeprefix("::ffff:") for ip, _ in sockets} == {"127.0.0.1"}

    def test_the_password_is_needed_and_is_in_one_file_alone(self, data, address, java):
        query = {"statement": "RETURN 1"}
        url = f"{address.http_url}/db/neo4j/query/v2"
        assert httpx.post(url, json=query, auth=("neo4j", "neo4j"), trust_env=False).status_code == 401
        assert address.password not in repr((address, java.cmdline(), java.environ()))
        holders = [
            path for path in data.rglob("*") if path.is_file() and address.password.encode() in path.read_bytes()
        ]
        assert holders == [data / "neo4j-password"]

    @pytest.mark.skipif(os.name != "posix", reason="Modes and process groups are POSIX's")
    def test_other_users_and_the_terminals_ctrl_c_do_not_reach_it(self, data, java):
        assert [path for path in [data, *data.iterdir()] if path.stat().st_mode & 0o077] == []
        assert os.getpgid(java.pid) != os.getpgid(java.ppid())

    def test_browser_is_served_and_may_reach_nothing_outside(self, address):
        page = httpx.get(f"{address.http_url}/browser/", trust_env=False)
        assert "<title>Neo4j Browser</title>" in page.text
        rules = page.headers["content-security-policy"].split(";")
        port = address.bolt_uri.rpartition(":")[2]
        allowed = {"'self'", "'none'", "'unsafe-inline'", "data:", "blob:"}
        sources = {source for rule in rules for source in rule.split()[1:]}
        assert sources - allowed == {f"ws://127.0.0.1:{port}", f"ws://localhost:{port}"}

    def test_statements_parameters_are_not_logged(self, data, address):
        run(address, "RETURN $text", text="a-confidence")
        assert "a-confidence" not in repr(run(address, "CALL db.stats.retrieve('QUERIES') YIELD data RETURN data"))
        assert not any(b"a-confidence" in log.read_bytes() for log in (data / "neo4j/logs").iterdir())


def test_a_command_takes_over_a_killed_gateways_neo4j_and_a_server_waits_for_that_command(data):
    if not jvm.running_in(data / "neo4j"):  # The class above leaves one, unless this test runs alone.
        with subprocess.Popen([sys.executable, "-c", GATEWAY, data], stdin=subprocess.PIPE) as gateway:
            until_sync(DataDirectory(data).is_served)
            gateway.kill()
    [leftover] = jvm.running_in(data / "neo4j")
    server = EmbeddedNeo4j(data, mirror="no network is needed")
    with ThreadPoolExecutor() as pool:
        try:
            with EmbeddedNeo4j(data).borrowed() as first:
                assert jvm.running_in(data / "neo4j") == [leftover]
                start = pool.submit(server.start)
                run(first, "CREATE (:Kept {text: 'hello'})")
                assert not start.done()
            assert start.result() == first
            assert not leftover.is_running() or leftover.status() == psutil.STATUS_ZOMBIE
            with server.stopped():
                assert jvm.running_in(data / "neo4j") == []
                assert not DataDirectory(data).is_served()
            assert DataDirectory(data).is_served()
            assert run(first, "MATCH (n:Kept) RETURN n.text") == ["hello"]
        finally:
            server.stop()
    server.stop()
    assert console_log(data).endswith("Stopped.\n")
    assert "Recovery" not in (data / "neo4j/logs/debug.log").read_text(encoding="utf-8")
    assert jvm.running_in(data / "neo4j") == []


def test_a_damaged_store_is_reported_and_left_as_it_is(data, tmp_path):
    if not (data / "neo4j/data/databases/neo4j").exists():  # When this test runs alone.
        with EmbeddedNeo4j(data):
            pass
    copy = shutil.copytree(data, tmp_path / "copy")
    store = copy / "neo4j/data/databases/neo4j/neostore"
    store.write_bytes(b"x" * 8192)
    with pytest.raises(SetupError, match=r"did not start.*metadata store"):
        EmbeddedNeo4j(copy).start()
    assert store.read_bytes() == b"x" * 8192
    assert jvm.running_in(copy / "neo4j") == []


def test_a_process_that_merely_has_the_recorded_pid_is_left_alone(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        (tmp_path / "serving.json").write_text(f'{{"server": {os.getpid()}, "neo4j": {bystander.pid}}}')
        with pytest.raises(SetupError, match="mirror"):  # The step after the search for leftovers.
            EmbeddedNeo4j(tmp_path, cache_dir=tmp_path / "cache", mirror="none").start()
        assert bystander.poll() is None
        bystander.kill()


def test_a_busy_port_is_exchanged_and_a_free_one_kept():
    wanted = free_ports(Ports(0, 0))
    with socket.create_server(("127.0.0.1", wanted.bolt)):
        found = free_ports(wanted)
    assert found.bolt not in wanted
    assert found.http == wanted.http


def test_a_failed_boot_quotes_the_reason_and_frees_the_directory(tmp_path):
    for _ in range(2):
        with pytest.raises(SetupError, match=r"did not start.*Too small maximum heap"):
            EmbeddedNeo4j(tmp_path, heap="1 KB").start()


def test_an_unusable_directory_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match=r"Cannot use .*file"):
        EmbeddedNeo4j(tmp_path / "file/data").start()


@pytest.mark.parametrize("size", ["", "512", "1.5g", "1g\nserver.default_listen_address=0.0.0.0"])
def test_a_size_that_is_none_is_refused(tmp_path, size):
    with pytest.raises(SetupError, match="such as 512m"):
        EmbeddedNeo4j(tmp_path, page_cache=size)


def test_a_stop_that_overtakes_the_start_cancels_it(tmp_path):
    neo4j = EmbeddedNeo4j(tmp_path)
    neo4j.stop()
    with pytest.raises(StartCancelled):
        neo4j.start()
