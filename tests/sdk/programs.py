"""Runs a program that uses the SDK, and notices the conversations that it ends."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager

from aiohttp.test_utils import TestServer

from harness.gateways import environment, running
from tests.support.chat import ChatEndpoint

# Frameworks may report home. The program is stopped before it looks up or reaches anything but the test's gateway.
GUARDED = """
import os, runpy, sys
from urllib.parse import urlsplit

gateway = urlsplit(os.environ["KITH_URL"])

def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        host, port, *_ = (*(arguments if "get" in event else arguments[1]), None)
        if (host.decode() if isinstance(host, bytes) else host, port) != (gateway.hostname, gateway.port):
            os.write(2, f"The program tried {event} with {host}:{port}".encode())
            os._exit(9)
        open("reached-the-gateway", "w").close()

sys.addaudithook(guard)
runpy.run_path(sys.argv[1], run_name="__main__")
"""

SCRIPTED_MODEL = '''
import json
from connectonion.core.llm import LLM, LLMResponse, TokenUsage, ToolCall

class Scripted(LLM):
    """Makes these tool calls, one a turn, and then answers with the tools that it saw and their results."""
    model = "scripted"

    def __init__(self, *calls):
        self.calls = [ToolCall(name, arguments, f"call-{n}") for n, (name, arguments) in enumerate(calls)]

    def complete(self, messages, tools=None, **_):
        if self.calls:
            return LLMResponse(None, [self.calls.pop(0)], None, TokenUsage())
        results = [message["content"] for message in messages if message["role"] == "tool"]
        return LLMResponse(json.dumps({"tools": tools, "results": results}), [], None, TokenUsage())

    def structured_complete(self, messages, output_schema):
        raise NotImplementedError
'''


async def output_of(program, gateway, kith, directory):
    """What a program prints. Its home and working directory are `directory`, and no tracing or proxy is set."""
    inherited = environment(KITH_URL=gateway.url, KITH_API_KEY=kith.secret, HOME=str(directory))
    unwanted = ("LANGSMITH", "LANGCHAIN", "CONNECTONION", "AGENT_CONFIG", "_PROXY")
    env = {name: value for name, value in inherited.items() if not any(part in name.upper() for part in unwanted)}
    line = [sys.executable, "-c", GUARDED, program]
    ran = await asyncio.to_thread(
        subprocess.run, line, env=env, cwd=directory, capture_output=True, text=True, timeout=180
    )
    assert ran.returncode == 0, ran.stderr
    assert (directory / "reached-the-gateway").exists(), "The guard saw no connection, so it guards nothing."
    return ran.stdout


async def json_from(source, gateway, kith, directory):
    """The JSON on the last line that some code prints."""
    (directory / "program.py").write_text(source)
    return json.loads((await output_of(directory / "program.py", gateway, kith, directory)).splitlines()[-1])


@asynccontextmanager
async def noticing(settings, kith):
    """Notices one organization's conversations as they end, citing each turn that holds a line's last word."""

    async def work(jobs):
        while not finished.is_set():
            waiting = await kith.query("conversations", "nodes { id endedAt }", filter={"noticing": "PENDING"})
            for each in waiting["nodes"]:
                if each["endedAt"]:
                    await jobs.run(kith.org, each["id"])
            await asyncio.sleep(0.1)

    finished = asyncio.Event()
    async with TestServer(ChatEndpoint().application) as chat:
        endpoint = {"noticing_url": str(chat.make_url("/v1")), "noticing_model": "any"}
        async with running(settings.model_copy(update=endpoint)) as worker:
            working = asyncio.create_task(work(worker.services.notebooks.jobs))
            try:
                yield
            finally:
                finished.set()
                await working
