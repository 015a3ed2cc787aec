"""One `kith serve`, with everything switched on, is used in every way with a canary word. Then its output is read."""

import asyncio
import json
import uuid
from types import SimpleNamespace

import httpx
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from harness.client import Client, refusal
from harness.gateways import Served, store_variables
from harness.notebooks import ANN, Notebook
from tests.api.clients import rest, rpc, tool
from tests.support import streams
from tests.support.chat import ChatEndpoint

pytestmark = pytest.mark.usefixtures("whole_store")

CANARY = "zibeline"
TOKEN = f"{CANARY}-metrics-token"
REQUEST_ID, TRACE_ID, PARENT_ID = str(uuid.uuid4()), uuid.uuid4().hex, uuid.uuid4().hex[:16]
UNSAMPLED_ID = uuid.uuid4().hex


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


async def use_graphql(kith, gateway, seen):
    entry = await kith.memorize(f"The {CANARY} coat costs more.")
    named = f'query {CANARY} {{ {CANARY}: search(query: "{CANARY} coat") {{ score }} }}'
    headers = {"X-Request-Id": REQUEST_ID, "traceparent": f"00-{TRACE_ID}-{PARENT_ID}-01", "tracestate": f"a={CANARY}"}
    seen.traced = await Client(kith.http, kith.secret, headers).post(named)
    headers = {"X-Request-Id": CANARY, "traceparent": f"00-{UNSAMPLED_ID}-{PARENT_ID}-00", "X-Kith-Agent": CANARY}
    seen.untraced = await Client(kith.http, kith.secret, headers).post(named)
    await refusal(kith(f"{{ {CANARY} }}"))
    await refusal(Client(kith.http, CANARY)(named))

    await gateway.cypher("MATCH (e:Memory {id: $id}) SET e.type = $word", id=entry["id"], word=CANARY)
    seen.fault = await kith.post(f'{{ {CANARY}: entry(id: "{entry["id"]}") {{ id }} }}')
    await gateway.cypher("MATCH (e:Memory {id: $id}) SET e.type = 'knowledge'", id=entry["id"])


async def use_the_rest(kith):
    await rest(kith, "GET", "/v1/memory/search", q=CANARY)
    await refusal(rest(kith, "PUT", f"/v1/memory/{CANARY}", status="archived"))
    await kith.http.request("PROPFIND", f"/{CANARY}?{CANARY}={ANN}")
    await tool(kith, "search_memory", _path=f"/mcp?project={CANARY}", q=CANARY)
    await refusal(tool(kith, "search_memory", **{CANARY: CANARY}))
    await rpc(kith, "tools/list")
    for message in (
        {"id": CANARY, "method": "tools/call", "params": {"name": CANARY}},
        {"id": CANARY, "method": CANARY},
        {"method": "notifications/cancelled", "params": {"requestId": [CANARY]}},
    ):
        await kith.http.post("/mcp", json={"jsonrpc": "2.0", **message}, headers=kith.headers)
    notebook = Notebook(kith, CANARY)
    await notebook.line(f"Whether they own a {CANARY}")
    noticed = await notebook.noticed(await notebook.end(await notebook.start(ANN, f"I own a {CANARY}.")))
    assert noticed["noted"]


@pytest.fixture(scope="module")
async def seen(settings, gateway, tmp_path_factory):
    seen, endpoint = SimpleNamespace(exported=[]), ChatEndpoint()

    async def collect(request):
        seen.exported.append(ExportTraceServiceRequest.FromString(await request.read()))
        return web.Response()

    endpoint.application.router.add_post("/v1/traces", collect)
    async with TestServer(endpoint.application, host="127.0.0.1") as ours:
        served = Served(
            tmp_path_factory.mktemp("monitoring") / "log",
            **store_variables(settings),
            KITH_LOG_LEVEL="DEBUG",
            KITH_METRICS_TOKEN=TOKEN,
            KITH_NOTICING_URL=str(ours.make_url("/v1")),
            KITH_NOTICING_MODEL="any",
            KITH_NOTICING_API_KEY=CANARY,
            OTEL_EXPORTER_OTLP_ENDPOINT=str(ours.make_url("")),
            OTEL_RESOURCE_ATTRIBUTES="service.name=memory",
        )
        owner = await gateway.organization()
        await asyncio.to_thread(served.__enter__)
        try:
            async with httpx.AsyncClient(base_url=served.url, timeout=60) as http:
                kith = Client(http, owner.secret)
                await use_graphql(kith, gateway, seen)
                await use_the_rest(kith)
                async with streams.websocket(kith) as subscriber:
                    await kith.memorize(CANARY)
                    await subscriber.next()
                    seen.metrics = (await http.get("/metrics", headers=bearer(TOKEN))).text
                seen.strangers = [await http.get("/metrics", headers=each) for each in ({}, bearer(owner.secret))]
        finally:
            await asyncio.to_thread(served.__exit__)
    seen.log = served.output
    seen.lines = [json.loads(line) for line in seen.log.splitlines() if not line.startswith("Kith is ready")]
    seen.private = [CANARY, ANN[1:], owner.secret, owner.org, settings.neo4j_password.get_secret_value()]
    seen.spans = [s for each in seen.exported for r in each.resource_spans for c in r.scope_spans for s in c.spans]
    return seen


def total(seen, name, **labels):
    samples = (sample for family in text_string_to_metric_families(seen.metrics) for sample in family.samples)
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def test_no_log_line_metric_or_span_holds_a_callers_words_a_contact_or_a_secret(seen):
    outputs = {"log": seen.log, "metrics": seen.metrics, "traces": "".join(map(str, seen.exported))}
    assert all("search_memory" in output for output in outputs.values())
    assert [(name, word) for name, output in outputs.items() for word in seen.private if word in output] == []


@pytest.mark.parametrize(
    ("interface", "operation", "code", "count"),
    [
        ("graphql", "search", "OK", 2),
        ("graphql", "entry", "INTERNAL", 1),
        ("graphql", "/graphql", "INVALID", 1),
        ("graphql", "/graphql", "UNAUTHENTICATED", 1),
        ("rest", "search_memory", "OK", 1),
        ("rest", "set_entry_status", "NOT_FOUND", 1),
        ("mcp", "search_memory", "OK", 1),
        ("mcp", "search_memory", "INVALID", 1),
        ("other", "none", "NOT_FOUND", 1),
    ],
)
def test_requests_are_counted_by_interface_operation_and_outcome(seen, interface, operation, code, count):
    assert total(seen, "kith_requests_total", interface=interface, operation=operation, code=code) == count


def test_the_work_behind_requests_is_measured(seen):
    assert total(seen, "kith_request_seconds_bucket", operation="search", le="+Inf") == 2
    assert total(seen, "kith_request_seconds_sum", operation="search") > 0
    assert total(seen, "kith_statement_seconds_count", statement="db/writes/lock") >= 2
    assert total(seen, "kith_commit_seconds_count", outcome="ok") >= 2
    assert total(seen, "kith_embedding_seconds_count", kind="query") == 4
    assert total(seen, "kith_noticing_jobs_total", state="done") >= 1
    assert total(seen, "kith_subscriptions") == 1


async def test_only_the_metrics_token_reads_metrics(seen, kith):
    assert [each.status_code for each in seen.strangers] == [401, 401]
    assert (await kith.http.get("/metrics", headers={"Authorization": "Bearer"})).status_code == 404


def test_a_well_formed_request_id_is_kept_and_any_other_replaced(seen):
    made = seen.untraced.headers["x-request-id"]
    logged = {line.get("request_id"): line for line in seen.lines}

    assert seen.traced.headers["x-request-id"] == REQUEST_ID
    assert (logged[REQUEST_ID]["trace_id"], logged[made]["operation"], logged[made]["code"]) == (
        TRACE_ID,
        "search",
        "OK",
    )


def test_a_masked_error_quotes_the_id_under_which_it_is_logged(seen):
    request_id = seen.fault.headers["x-request-id"]
    [logged] = [line for line in seen.lines if line["level"] == "error" and line.get("request_id") == request_id]

    assert request_id in seen.fault.json()["errors"][0]["message"]
    assert logged["error"].startswith("ValidationError\n")
    assert "statements.py" in logged["error"]


def test_a_trace_continues_its_callers_and_follows_its_sampling(seen):
    spans = {span.name: span for span in seen.spans if span.trace_id.hex() == TRACE_ID}
    request = spans.pop("graphql search")

    assert request.parent_span_id.hex() == PARENT_ID
    assert {span.parent_span_id for span in spans.values()} == {request.span_id}
    assert {name.split()[0] for name in spans} == {"embedding", "statement"}
    assert UNSAMPLED_ID not in {span.trace_id.hex() for span in seen.spans}
    assert "websocket changes" in {span.name for span in seen.spans}
    assert 'string_value: "memory"' in str(seen.exported[0].resource_spans[0].resource)
