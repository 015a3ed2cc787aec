import asyncio
import random
from datetime import date

import pytest
from langgraph.store.base import GetOp, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

import kith_client
from kith_client import langgraph
from kith_client.langgraph import KithStore
from tests.sdk.programs import json_from

LABELS = ["a", "A", "ab", "a/b", " a", "%20a", "ü🙂"]
KEYS = ["k", "K", "", " ", "_", "_6b", "a.b/c", "\x00\n", "é", "e\u0301", "4111111111111111", "鍵" * 100]
VALUES = [None, True, 0, -1.5, 2**70, "", "x", "\n```\n## y\r\u2028\x00", [], [1, [2]], {}, {"n": 1, "": None}]
FILTERS = [
    None,
    {"n": 1},
    {"n": {"$gte": 2}},
    {"n": {"$ne": 0, "$lt": 3}},
    {"v": {"n": 1}},
    {"v": [1, [2]]},
    {"z": None},
]


@pytest.fixture
def store(gateway, kith):
    with kith_client.Kith(url=gateway.url, api_key=kith.secret) as client:
        yield KithStore(client)


def plain(items):
    """In a form that tells 0 from False, and whose order neither store promises."""
    return sorted(repr((item.namespace, item.key, item.value)) for item in items if item)


async def test_it_answers_as_the_in_memory_store_does(store):
    seeded, reference, used = random.Random(6), InMemoryStore(), []
    for step in range(48):
        fresh = tuple(seeded.choices(LABELS, [6, 1, 1, 1, 1, 1, 1], k=seeded.randint(1, 3))), KEYS[step % len(KEYS)]
        namespace, key = seeded.choice(used) if used and seeded.random() < 0.4 else fresh
        used.append((namespace, key))
        value = None if seeded.random() < 0.2 else {"n": seeded.randint(0, 3), "v": seeded.choice(VALUES)}
        prefix = namespace[: seeded.randint(0, 3)]
        ops = [
            PutOp(namespace, key, {"n": 9}),
            PutOp(namespace, key, value, seeded.choice([None, False, ["v"]])),
            GetOp(namespace, key),
            SearchOp(prefix, seeded.choice(FILTERS), limit=1000, query=seeded.choice([None, None, "x"])),
        ]
        ours, theirs = await store.abatch(ops), reference.batch(ops)
        assert (ours[:2], plain(ours[2:3]), plain(ours[3])) == (theirs[:2], plain(theirs[2:3]), plain(theirs[3]))

    # The in-memory store also lists the namespaces that are empty, and were only read or emptied.
    everything, filled = reference.search((), limit=1000), InMemoryStore()
    filled.batch([PutOp(item.namespace, item.key, item.value) for item in everything])
    paths = [None, ("a",), ("a", "a"), ("*", "a"), ("a", "*"), ("a/b",)]
    for prefix in paths:
        for suffix in paths[:4]:
            asked = {"prefix": prefix, "suffix": suffix, "max_depth": seeded.choice([None, 1, 2])}
            asked |= {"offset": seeded.randint(0, 1), "limit": seeded.choice([3, 100])}
            assert await store.alist_namespaces(**asked) == filled.list_namespaces(**asked)
    paged = [item for start in range(0, 48, 7) for item in await store.asearch((), limit=7, offset=start)]
    assert plain(paged) == plain(everything)


async def test_a_query_ranks_within_the_prefix_and_the_filter_however_many_items_come_before(store, monkeypatch):
    monkeypatch.setattr(langgraph, "PAGE", 2)
    monkeypatch.setattr(langgraph, "_AMONG", 3)
    texts = ["Pizza is my favourite food", "Pizza is a food I love", "Pizza is great food"]
    kept = ["Drives a van", "Plays chess", "Works nights", "Likes to eat pasta", "Lives in Leeds"]
    await store.abatch(
        PutOp(("users", "u1"), text, {"text": text, "kept": text in kept}, ["text"]) for text in texts + kept
    )
    await store.aput(("users", "u1"), "hidden", {"text": "Pizza food", "kept": True}, index=False)
    await store.aput(("users", "u10"), "other", {"text": "Pizza food", "kept": True})

    hits = await store.asearch(("users", "u1"), query="pizza food", filter={"kept": True})

    assert (hits[0].key, len(hits), hits[-1].key, hits[-1].score) == ("Likes to eat pasta", 6, "hidden", None)
    assert [hit.score for hit in hits[:-1]] == sorted((hit.score for hit in hits[:-1]), reverse=True)
    assert [hit.key for hit in await store.asearch(("users",), query="board games", limit=1)] == ["Plays chess"]


async def test_values_are_redacted_as_json_and_what_json_would_change_is_refused(store, gateway, kith):
    await store.aput(("u1",), "payment", {"card": 4111111111111111, "note": "Use\n4111 1111 1111 1111", "order": 1234})
    await store.aput(("u1",), "pin", {"value": "4821"})
    assert (await store.aget(("u1",), "payment")).value == {"card": "[card]", "note": "Use\n[card]", "order": 1234}
    assert (await store.aget(("u1",), "pin")).value == {"value": "[pin]"}
    # A repeated member would hide a number from a redaction that read only the parsed value.
    await kith.mutate(
        "writePage", "id", key="k", content='```json kith-data\n{"data":{"a":"4111111111111111","a":1}}\n```'
    )
    assert await gateway.holders_of("4111 1111", kith.org) | await gateway.holders_of("41111111", kith.org) == set()

    for value in ({"day": date(2024, 1, 2)}, {"pair": (1, 2)}, {"by": {1: "x"}}, {"n": float("nan")}):
        with pytest.raises(kith_client.Invalid):
            await store.abatch([PutOp(("u2",), "good", {}), PutOp(("u2",), "bad", value)])
    assert await asyncio.to_thread(store.search, ("u2",)) == []


async def test_pages_written_by_hand_are_read_whatever_they_hold(store, kith):
    wrong = ["{}", '{"search":[]}', '{"data":3}', "[1]", "null", "{oops"]
    pages = {f"p{number}": f"```json kith-data\n{text}\n```" for number, text in enumerate(wrong)}
    pages |= {"my_face": "Round", "__x": "Plain"}
    edited = '```json kith-data\r\n{"data": {"n": 1}, "name": 7}\r\n```\r\n'
    files = [{"name": f"{key}.md", "text": text} for key, text in (pages | {"edited": edited}).items()]
    await kith.mutate("importPages", "created", folder="langgraph/a", files=files)

    found = {item.key: item.value for item in await store.asearch(("a",), filter={"z": None})}

    assert found == {key: {"content": text} for key, text in pages.items()} | {"edited": {"n": 1}}
    assert (await store.aget(("a",), "p0")).value == {"content": pages["p0"]}


GRAPH = """
import asyncio, json
from langchain_core.language_models.fake_chat_models import FakeListChatModel
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.store.base import BaseStore
from kith_client.langgraph import KithStore

model = FakeListChatModel(responses=["Is vegetarian", "Cycles to work", "Wants dinner"])
reread = []

def remember(state, config, *, store: BaseStore):
    namespace, said = ("memories", config["configurable"]["user"]), state["messages"][-1]
    reread.append([item.value["fact"] for item in store.search(namespace, query=said.content, limit=1)])
    answer = model.invoke(state["messages"])
    store.put(namespace, said.id, {"fact": answer.content})
    return {"messages": [answer]}

def graph():
    return StateGraph(MessagesState).add_node(remember).add_edge(START, "remember").compile(store=KithStore())

ann, bo = ({"configurable": {"user": user}} for user in ("ann", "bo"))
graph().invoke({"messages": "I eat no meat."}, ann)
graph().invoke({"messages": "I ride a bike."}, ann)
asyncio.run(graph().ainvoke({"messages": "What food do I like?"}, ann))
graph().invoke({"messages": "What food do I like?"}, bo)
print(json.dumps(reread))
"""


async def test_a_real_graph_remembers_across_runs_and_keeps_users_apart(gateway, kith, tmp_path):
    assert await json_from(GRAPH, gateway, kith, tmp_path) == [[], ["Is vegetarian"], ["Is vegetarian"], []]


async def test_a_filter_can_join_conditions_and_an_unknown_operator_is_refused(store):
    await store.abatch([PutOp(("a",), str(n), {"n": n, "odd": n % 2}) for n in range(5)])

    found = await store.asearch(("a",), filter={"odd": 1, "$or": [{"n": 1}, {"n": {"$gt": 3}}]})

    assert [item.key for item in found] == ["1"]
    with pytest.raises(ValueError, match="nor"):
        await store.asearch(("a",), filter={"$nor": [{"n": 1}]})


async def test_an_agents_key_deletes_items_but_no_document_that_it_overwrote(gateway, kith):
    await kith.mutate("writePage", "key", folder="langgraph/a", key="plan", content="# Plan")
    with kith_client.Kith(url=gateway.url, api_key=(await kith.key(name="desk", agent="desk")).secret) as client:
        store = KithStore(client)
        for key in ("item", "item", "plan"):
            await store.aput(("a",), key, {"n": random.random()})
        for _ in range(2):
            await store.adelete(("a",), "item")
        with pytest.raises(kith_client.Forbidden):
            await store.adelete(("a",), "plan")

        assert [item.key for item in await store.asearch(("a",))] == ["plan"]
