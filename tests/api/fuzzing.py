"""Sends schemathesis's requests to a gateway of the tests' own, and collects those that it fails on."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

import graphql
import httpx
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.core.failures import FailureGroup
from schemathesis.graphql import nodes
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from kith.api.graphql.schema import schema
from tests.api.clients import listed, tool

_TEXT = st.text(max_size=20)
_KEYS = st.sampled_from(["email", "phone", "name", "company", "birth_date", "address", "other"])
_SCALARS = _TEXT.map(nodes.String) | st.integers().map(nodes.Int) | st.sampled_from([nodes.Null, nodes.Boolean(True)])


@dataclass
class Fuzzer:
    url: str
    headers: dict
    ids: list
    """Of things that exist, so that requests get past NOT_FOUND."""
    examples: int
    seed: int
    faults: list = field(default_factory=list)
    outcomes: Counter = field(default_factory=Counter)

    def rest(self):
        session = requests.Session()

        def send(case, known):
            if "id" in (case.path_parameters or {}):
                case.path_parameters["id"] = known
            response = case.call(headers=self.headers, session=session)
            self._note(case.as_curl_command(), response.status_code, response.text)
            try:
                case.validate_response(response, checks=[response_schema_conformance, status_code_conformance])
            except FailureGroup as failures:
                self.faults.append(failures.message)

        self._each(schemathesis.openapi.from_url(f"{self.url}/openapi.json"), send, list(GenerationMode))

    def graphql(self):
        pairs = st.dictionaries(_KEYS, _SCALARS, max_size=4).map(dict.items)
        objects = pairs.map(
            lambda items: nodes.Object(
                [graphql.ObjectFieldNode(name=graphql.NameNode(value=k), value=v) for k, v in items]
            )
        )
        schemathesis.graphql.scalar("JSON", objects | _SCALARS.filter(lambda node: node is not nodes.Null))
        schemathesis.graphql.scalar("ID", (st.sampled_from(self.ids) | _TEXT).map(nodes.String))
        with httpx.Client(base_url=self.url, headers=self.headers, timeout=120) as http:

            def send(case, _):
                response = http.post("/graphql", json={"query": case.body})
                self._note(case.body, response.status_code, response.text)

            self._each(schemathesis.graphql.from_file(schema.as_str()), send, [GenerationMode.POSITIVE])

    def mcp(self, tools):
        """Each tool's input schema is dressed as a route, for schemathesis to draw arguments from."""
        paths = {
            f"/{name}": {
                "post": {
                    "requestBody": {"required": True, "content": {"application/json": {"schema": each["inputSchema"]}}},
                    "responses": {"200": {"description": ""}},
                }
            }
            for name, each in tools.items()
        }
        document = {"openapi": "3.1.0", "info": {"title": "Tools", "version": "1"}, "paths": paths}
        with httpx.Client(base_url=self.url, headers=self.headers, timeout=120) as http:

            def send(case, known):
                if isinstance(case.body, dict):
                    arguments = {name: known if name.endswith("_id") else value for name, value in case.body.items()}
                    params = {"name": case.path[1:], "arguments": arguments}
                    response = http.post(
                        "/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
                    )
                    self._note(params, response.status_code, response.text.replace('\\"', '"'))

            self._each(schemathesis.openapi.from_dict(document), send, list(GenerationMode))

    def _each(self, described, send, modes):
        for operation in described.get_all_operations():
            cases = st.one_of(operation.ok().as_strategy(generation_mode=mode) for mode in modes)

            @seed(self.seed)
            @settings(
                max_examples=self.examples,
                deadline=None,
                database=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(cases, st.sampled_from(self.ids))
            def run(case, known):
                send(case, known)

            run()

    def _note(self, request, status, answer):
        self.outcomes["refused" if status >= 400 or '"code":' in answer else "answered"] += 1
        if status >= 500 or '"code":"INTERNAL"' in answer or '"code":-32603' in answer:
            self.faults.append((request, answer[:500]))


async def fuzzed(gateway, kith, interface, examples, seed):
    """The fuzzer after its run, which takes a thread because the gateway needs the event loop."""
    agent = await kith.key(name="fuzzer", agent="fuzzer", permissions=["READ", "WRITE", "MANAGE"])
    ids = [await kith.resolve("crm", name, name=name, email=f"{name}@acme.test") for name in ("ann", "bo")]
    ids.append((await tool(agent, "memorize", title="Wants a refund", entity_ids=ids[:1]))["id"])
    ids.append((await tool(agent, "declare_intent", title="Calling", entity_ids=ids[:1]))["intent"]["id"])
    ids.append((await tool(agent, "add_line", text="Their pets", about="person"))["id"])
    ids.append((await tool(agent, "add_note", scope="agent_global", content="Open at nine."))["id"])
    ids.append((await tool(agent, "start_conversation", contact_key="ann@acme.test"))["id"])
    headers = {"Authorization": f"Bearer {kith.secret}"} | ({} if interface == "rest" else {"X-Kith-Agent": "fuzzer"})
    fuzzer = Fuzzer(gateway.url, headers, ids, examples, seed)
    await asyncio.to_thread(getattr(fuzzer, interface), *([await listed(kith)] if interface == "mcp" else []))
    return fuzzer
