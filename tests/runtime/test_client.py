"""The commands' HTTP client, against a server on loopback."""

from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from kith.core.errors import SetupError
from kith.runtime.client import Refused, Remote


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append((self.path, self.headers))
        status, headers, body = self.server.answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address, server.asked = f"127.0.0.1:{server.server_port}", []
        server.answer = 200, {}, b'{"data": {"me": 1}}'
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_proxy_variables_are_followed(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://ann:p%40ss@{server.address}")
    proxied = f"http://localhost:{server.server_port}"

    assert [Remote(url, "key")("{ me }") for url in (proxied, f"http://{server.address}")] == [1, 1]
    assert [(path, headers["Proxy-Authorization"]) for path, headers in server.asked] == [
        (f"{proxied}/graphql", f"Basic {b64encode(b'ann:p@ss').decode()}"),
        ("/graphql", None),
    ]


def test_a_busy_server_is_waited_for_no_longer_than_allowed(server):
    server.answer = 429, {"Retry-After": "61"}, b'{"errors": [{"message": "Wait."}]}'

    with pytest.raises(Refused, match="Wait"):
        Remote(f"http://{server.address}", "key")("{ me }")
    assert len(server.asked) == 1


def test_the_key_follows_no_redirect_and_no_address_without_a_scheme(server):
    server.answer = 307, {"Location": "/elsewhere"}, b""

    with pytest.raises(SetupError, match=rf"No Kith answered at http://{server.address} \(HTTP 307\)"):
        Remote(f"http://ann:hush@{server.address}/graphql", "key")("{ me }")
    with pytest.raises(SetupError, match="is not an address"):
        Remote(server.address, "key")
    assert len(server.asked) == 1
