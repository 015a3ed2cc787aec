"""What Neo4j reads when it boots: its settings, its ports and its first password."""

import hashlib
import os
import re
import secrets
import socket
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from kith.runtime.embedded.directory import HOST, USER, Ports, write_private

_SHARED = {
    name.replace("_", ".").replace("..", "_"): value
    for name, value in re.findall(r"(?m)^NEO4J_(\w+)=(.*)", Path(__file__).with_name("neo4j.env").read_text("utf-8"))
}
JAVA_OPTIONS = _SHARED.pop("server.jvm.additional").split()
SETTINGS = _SHARED | {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.http.x_forward.enabled": "false",
    # By default Neo4j gives the driver a read timeout, which costs it a task for every read. Loopback needs none.
    "server.bolt.connection_keep_alive_for_requests": "STREAMING",
}


def free_ports(wanted: Ports) -> Ports:
    """The wanted ports where they are free, and others where they are not."""
    with ExitStack() as stack:
        found = []
        for port in wanted:
            probe = stack.enter_context(socket.socket())
            if os.name == "posix":  # As Java does, so that the last run's closing connections are no obstacle.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((HOST, port))
            except OSError:
                probe.bind((HOST, 0))
            probe.listen()
            found.append(probe.getsockname()[1])
    return Ports(*found)


def configure(home: Path, ports: Ports, password: str, page_cache: str, more: Mapping[str, str]) -> None:
    # Browser is served from the class path, but only if `web` exists.
    for folder in ("conf", "logs", "web", "data/dbms"):
        (home / folder).mkdir(parents=True, exist_ok=True)
    settings = SETTINGS | {
        "server.memory.pagecache.size": page_cache,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "dbms.security.http_static_content_security_policy_header": _browser_policy(ports.bolt),
        **more,
    }
    lines = "".join(f"{name}={value}\n" for name, value in settings.items())
    write_private(home / "conf/neo4j.conf", f"# Kith rewrites this file at every start.\n{lines}")
    write_private(home / "data/dbms/auth.ini", _initial_credentials(password))


def _browser_policy(bolt_port: int) -> str:
    """Lets Browser reach this server and nothing else; left alone, it loads analytics scripts."""
    return (
        "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; font-src 'self' data:; worker-src 'self' blob:; object-src 'none'; "
        f"base-uri 'none'; frame-ancestors 'none'; connect-src 'self' ws://{HOST}:{bolt_port} ws://localhost:{bolt_port}"
    )


def _initial_credentials(password: str) -> str:
    """The line that `neo4j-admin dbms set-initial-password` writes, without a second JVM or a command line."""
    salt, rounds = secrets.token_bytes(32), 1024
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"{USER}:SHA-256,{digest.hex().upper()},{salt.hex().upper()},{rounds}:\n"
