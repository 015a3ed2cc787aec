import time
from email.utils import formatdate
from types import SimpleNamespace
from unittest.mock import Mock

import httpx
import pytest

import kith_client
from kith_client._internal import connection, steps

BO = {"email": "bo@acme.test"}


class LosesFirstAnswers(httpx.AsyncHTTPTransport):
    """Every write reaches the real server, and the answer to its first try is lost."""

    def __init__(self):
        super().__init__()
        self.keys = []

    async def handle_async_request(self, request):
        response = await super().handle_async_request(request)
        key = request.headers.get("idempotency-key")
        self.keys.append(key)
        if key is None or self.keys.count(key) > 1:
            return response
        await response.aread()
        raise httpx.ReadError("The connection broke.")


async def test_a_write_whose_answer_is_lost_happens_once(connect, mem, monkeypatch):
    monkeypatch.setattr(connection, "_FIRST_WAIT", 0)
    flaky = connect("qualifier", transport=LosesFirstAnswers())

    for _ in range(2):  # The same words in another call are another entry.
        await flaky.memorize("Has 500 staff.", entity_fields=BO)
    assert (await flaky.coordination.declare_intent("Calling", entity_fields=BO, exclusive=True)).granted
    assert len(await mem.recall(entity_fields=BO)) == 3

    await flaky.notebooks.add_line("Their diet")
    call = await flaky.conversations.start("user:u1")
    await flaky.conversations.say(call.id, "Hello.")
    await flaky.conversations.end(call.id)
    await flaky.add("I'm vegetarian.", user_id="u1")
    await flaky.notebooks.add_note("Vegetarian", contact_key="user:u1")
    held = mem.notebooks.lines(), mem.conversations.turns(call.id), mem.conversations.latest(), mem.notebooks.notes()
    assert [len(await each) for each in held] == [1, 1, 2, 1]
    assert (await flaky.people.forget("user:u1")).notes_deleted == 1


async def test_a_write_that_would_be_refused_a_second_time_gets_its_first_answer(connect, mem, monkeypatch):
    monkeypatch.setattr(connection, "_FIRST_WAIT", 0)
    flaky = connect(transport=LosesFirstAnswers())

    first, second = [await flaky.resolve("crm", n, {"name": "Ann Okafor", "city": "Denver"}) for n in "ab"]
    assert (first.is_new, first.change, second.is_new) == (True, "created", True)
    [review] = await mem.identity.reviews()
    assert (await flaky.identity.undo_merge((await flaky.identity.accept_review(review.id)).merge_id)).undone
    assert (await flaky.identity.merge(first.entity_id, second.entity_id)).kept_id == first.entity_id
    assert (await flaky.identity.move_record(second.record_id)).id != first.entity_id

    await flaky.pages.write("a", "Text")
    assert await flaky.graphql('mutation { deletePage(key: "a") }') == {"deletePage": "a"}


@pytest.fixture
def pauses(monkeypatch):
    waited = []
    monkeypatch.setattr(steps, "time", type("Clock", (), {"sleep": staticmethod(waited.append)}))
    monkeypatch.setattr(connection, "time", SimpleNamespace(time=time.time, monotonic=lambda: sum(waited)))
    return waited


def answering(*responses, **settings):
    """A client whose requests never leave the process."""
    left = list(responses)
    transport = httpx.MockTransport(lambda _: left.pop(0))
    return kith_client.Kith("desk", url="http://kith.test", api_key="key", transport=transport, **settings)


def refused(code, status, **headers):
    return httpx.Response(status, json={"errors": [{"message": "No.", "extensions": {"code": code}}]}, headers=headers)


def test_it_waits_as_long_as_the_server_asks_in_seconds_or_as_a_date(pauses):
    client = answering(
        refused("RATE_LIMITED", 429, **{"Retry-After": "7"}),
        httpx.Response(503, text="<html>", headers={"Retry-After": formatdate(time.time() + 40, usegmt=True)}),
        refused("UNAVAILABLE", 200, **{"Retry-After": "soon"}),
        httpx.Response(200, json={"data": {"searchMemory": []}}),
    )
    assert client.search("anything") == []
    assert [7 <= pauses[0] < 8, 30 < pauses[1] < 41, 0.5 <= pauses[2] <= 1] == [True] * 3


@pytest.mark.parametrize(
    ("response", "kind", "waits"),
    [
        (refused("RATE_LIMITED", 429), kith_client.RateLimited, 2),
        (refused("RATE_LIMITED", 429, **{"Retry-After": "3600"}), kith_client.RateLimited, 0),
        (httpx.Response(502, text="Bad gateway"), kith_client.Unavailable, 2),
        (refused("CONFLICT", 200), kith_client.Conflict, 0),
        (refused("INTERNAL", 200), kith_client.KithError, 0),
        (httpx.Response(200, json=["something else"]), kith_client.KithError, 0),
        (httpx.Response(404, content=b"\xff"), kith_client.KithError, 0),
    ],
)
def test_it_gives_up_with_the_last_error(pauses, response, kind, waits):
    with pytest.raises(kind) as raised:
        answering(*[response] * 3, retries=2).search("anything")
    assert (type(raised.value), len(pauses)) == (kind, waits)


@pytest.mark.parametrize(("settings", "seconds"), [({}, 120), ({"deadline": 10}, 10), ({"deadline": 0}, 0)])
def test_it_tries_until_its_deadline(pauses, settings, seconds):
    with pytest.raises(kith_client.Unavailable):
        answering(*[refused("UNAVAILABLE", 503)] * 100, **settings).search("anything")
    assert sum(pauses) == pytest.approx(seconds)


def test_only_an_address_that_has_answered_is_waited_for(pauses):
    found, down = httpx.Response(200, json={"data": {"searchMemory": []}}), httpx.ConnectError("Refused")
    transport = httpx.MockTransport(Mock(side_effect=[*[down] * 4, found, *[down] * 20, found]))
    client = kith_client.Kith("desk", url="http://kith.test", api_key="key", transport=transport)

    with pytest.raises(kith_client.Unavailable, match="KITH_URL"):
        client.search("anything")
    assert sum(pauses) < 2
    assert client.search("anything") == client.search("anything") == []


def test_a_missing_server_key_or_address_says_what_to_set(closed_port, monkeypatch):
    url = f"http://127.0.0.1:{closed_port}"
    with pytest.raises(kith_client.Unavailable, match="KITH_URL"):
        kith_client.get_memory(url=url, api_key="key", retries=0).search("anything")
    with pytest.raises(kith_client.Invalid, match="must look like"):
        kith_client.get_memory(url=f"127.0.0.1:{closed_port}", api_key="key")
    monkeypatch.setenv("KITH_API_KEY", "another-organizations")
    with pytest.raises(kith_client.Unauthenticated, match="KITH_API_KEY"):
        kith_client.get_memory(url=url, api_key="")
