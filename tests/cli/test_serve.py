import asyncio
import re
import socket
import subprocess

import httpx
import psutil

from harness.client import Client
from harness.crashing import is_alive
from harness.gateways import QUICK_JAVA, Served, command, environment


async def test_a_first_start_a_kill_and_a_restart(tmp_path, closed_port):
    data = tmp_path / "data"
    with Served(tmp_path / "first.log", "--data-dir", data, KITH_NEO4J_JAVA_OPTIONS=QUICK_JAVA) as first:
        pasted = "\n".join(line for line in first.output.splitlines() if line.startswith("  "))
        answer = await asyncio.to_thread(subprocess.check_output, pasted, shell=True, env=environment(), text=True)
        second_server = await command("serve", "--data-dir", data, "--port", 0)
        made = await command("key", "create", "--org", "default", "--data-dir", data)
        left_behind = psutil.Process(first.process.pid).children()
        first.process.kill()

    assert '"id":"mem_' in answer
    assert (second_server.returncode, "already in use" in second_server.stderr) == (1, True)
    assert re.fullmatch(r"kith_[\w-]{43}\n", made.stdout)

    unreachable = dict.fromkeys(["HF_ENDPOINT", "KITH_MAVEN_MIRROR"], f"http://127.0.0.1:{closed_port}")
    with Served(tmp_path / "again.log", "--data-dir", data, KITH_NEO4J_JAVA_OPTIONS=QUICK_JAVA, **unreachable) as again:
        async with httpx.AsyncClient(base_url=again.url, timeout=60) as http:
            assert await Client(http, made.stdout.strip()).search("renewal") == ["Acme renews in March."]
        children = psutil.Process(again.process.pid).children()

    assert "kith_" not in again.output
    assert again.process.returncode == 0
    assert "Traceback" not in again.output
    assert "Taking over the Neo4j" in again.output
    assert not [each for each in children if each.is_running()]
    assert not [each for each in left_behind if is_alive(each) and "--console-mode" in each.cmdline()]


async def test_a_busy_port_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = await command("serve", "--data-dir", tmp_path, "--port", port)

    assert done.returncode == 1
    assert done.stderr.startswith(f"kith: Cannot listen on 127.0.0.1:{port}: Address already in use.")


async def test_a_bad_setting_is_named(tmp_path):
    done = await command("serve", "--data-dir", tmp_path, KITH_LIMITS__BATCH="many")

    assert (done.returncode, done.stderr.split(":")[1].strip()) == (1, "KITH_LIMITS__BATCH")
