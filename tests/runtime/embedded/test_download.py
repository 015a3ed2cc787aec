"""Fetching jars, against a mirror on loopback."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from kith.core.errors import SetupError
from kith.runtime.embedded import EmbeddedNeo4j, StartCancelled
from kith.runtime.embedded import download as module
from kith.runtime.embedded.download import download
from kith.runtime.embedded.jars import Jar, missing_jars

CONTENT = random.Random(1).randbytes(1 << 20)
JAR = Jar("org.example:thing:1.0:linux", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        asked = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
        mirror.offsets.append(asked)
        mirror.asked.set()
        mirror.answering.wait()
        if self.path != "/repo/org/example/thing/1.0/thing-1.0-linux.jar":
            return self.send_error(404)
        start = asked if mirror.ranges else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(mirror.content) - start))
        self.end_headers()
        return self.wfile.write(mirror.content[start : mirror.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setattr(module, "RETRY_DELAYS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/repo/"
        server.content, server.ranges, server.breaks_at, server.offsets = CONTENT, True, None, []
        server.asked, server.answering = Event(), Event()
        server.answering.set()
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.answering.set()
        server.shutdown()


def fetch(mirror, folder):
    download([JAR], folder, mirror.url, Event())
    return (folder / JAR.filename).read_bytes()


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_resumes_where_it_ended(mirror, tmp_path, ranges):
    mirror.breaks_at = 1 << 19
    with pytest.raises(SetupError, match="will resume"):
        fetch(mirror, tmp_path)
    assert not list(tmp_path.glob("*.jar"))
    mirror.breaks_at, mirror.ranges, mirror.offsets = None, ranges, []
    assert fetch(mirror, tmp_path) == CONTENT
    assert mirror.offsets == [1 << 19]


@pytest.mark.parametrize("suffix", ["", ".part"])
@pytest.mark.parametrize("held", [b"", CONTENT[:1000], b"x" * 1000, CONTENT[::-1], CONTENT + b"x"], ids=len)
def test_a_damaged_file_in_the_cache_is_fetched_again(mirror, tmp_path, suffix, held):
    (tmp_path / f"{JAR.filename}{suffix}").write_bytes(held)
    assert missing_jars([JAR], tmp_path) == [JAR]
    assert fetch(mirror, tmp_path) == CONTENT


@pytest.mark.parametrize("served", [CONTENT[::-1], b"<html>Sign in</html>", CONTENT + b"x"], ids=len)
def test_a_jar_with_the_wrong_checksum_is_refused_and_not_kept(mirror, tmp_path, served):
    mirror.content = served
    with pytest.raises(SetupError, match=r"org\.example:thing.*checksum"):
        fetch(mirror, tmp_path)
    assert not list(tmp_path.glob("*.jar*"))


def test_starts_that_share_a_cache_fetch_each_jar_once(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(fetch, [mirror] * 4, [tmp_path] * 4)) == [CONTENT] * 4
    assert mirror.offsets == [0]


def test_a_failed_fetch_names_the_host_but_not_the_mirrors_password(mirror, tmp_path):
    url = mirror.url.replace("//", "//ann:hunter2@") + "elsewhere"
    with pytest.raises(SetupError, match=r"127\.0\.0\.1:\d+ \(HTTP 404\).*mirror") as refusal:
        EmbeddedNeo4j(tmp_path / "data", cache_dir=tmp_path / "cache", mirror=url).start()
    assert "hunter2" not in str(refusal.value)


def test_stopping_ends_a_start_whose_download_has_stalled(mirror, tmp_path):
    mirror.answering.clear()
    neo4j = EmbeddedNeo4j(tmp_path / "data", cache_dir=tmp_path / "cache", mirror=mirror.url)
    with ThreadPoolExecutor() as pool:
        start = pool.submit(neo4j.start)
        assert mirror.asked.wait(60)
        neo4j.stop()
        assert isinstance(start.exception(), StartCancelled)
