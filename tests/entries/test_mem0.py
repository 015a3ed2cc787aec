import json
from datetime import UTC, date, datetime

import pytest

from kith.core.errors import Invalid
from kith.entries import mem0

TODAY = date(2026, 6, 1)
TEA = {"id": "a", "memory": "Likes tea", "hash": "f0", "metadata": None, "created_at": "2025-01-02T03:00:00-08:00"}
CAT = {"id": "b", "memory": "Has a cat", "user_id": "ann", "created_at": "2025-01-01T00:00:00+00:00"}


def read(value):
    return mem0.read(value if isinstance(value, str) else json.dumps(value), TODAY)


@pytest.mark.parametrize(
    "saved",
    [
        {"results": [TEA, CAT]},
        [TEA, CAT, TEA],
        [{"count": 2, "next": "page 2", "results": [TEA]}, {"count": 2, "next": None, "results": [CAT]}],
        f"{json.dumps(TEA)}\r\n\r\n{json.dumps({'results': [CAT]}, indent=2)}\n",
    ],
)
def test_every_shape_gives_each_memory_once_oldest_first(saved):
    found = read(saved)

    assert [(entry.source_id, entry.content) for entry in found.entries] == [
        ("mem0:b", "Has a cat"),
        ("mem0:a", "Likes tea"),
    ]
    assert found.skipped + found.remarks == []


def test_the_user_agent_run_times_and_metadata_are_kept():
    more = {"user_id": 7, "agent_id": "desk", "run_id": "r1", "app_id": "shop", "categories": ["food"], "role": "user"}
    [entry] = read([TEA | more | {"metadata": {"a": [1]}, "updated_at": "2025-02-01T00:00:00Z"}]).entries

    assert (entry.user_id, entry.author, entry.session_id, entry.project) == ("7", "desk", "r1", "shop")
    assert (entry.occurred_at, entry.tags) == (datetime(2025, 1, 2, 11, tzinfo=UTC), ["food"])
    assert entry.metadata == {"a": [1], "mem0": {"role": "user", "updated_at": "2025-02-01T00:00:00Z"}}


def test_what_is_left_out_is_said():
    memories = [{"id": "c"}, 3, TEA | {"created_at": "soon"}, TEA | {"expiration_date": "2026-05-31"}, CAT]
    found = read({"count": 9, "next": "page 2", "results": memories, "relations": [{}]})

    assert [entry.content for entry in found.entries] == ["Has a cat"]
    assert [line.split()[1] for line in found.skipped] == ["1", "2", "3", "relations"]
    assert "`created_at`" in found.skipped[2]
    assert len(found.remarks) == 2


@pytest.mark.parametrize(
    "text", ["", "{'results': []}", '{"results": [{"id": "a"', '[{"name": "Ann"}]', "[" * 10**5], ids=len
)
def test_another_file_is_refused(text):
    with pytest.raises(Invalid, match="get_all"):
        read(text)


def test_an_empty_answer_gets_a_warning():
    [remark] = read({"results": []}).remarks

    assert "top_k=10_000, show_expired=True" in remark


@pytest.mark.parametrize("name", ["ann", "Ann", "user_id:_ann", "user_id:_ann,_agent_id:_desk"])
def test_a_relation_is_of_the_user_beside_it(name):
    found = read(
        {"results": [CAT], "relations": [{"source": name, "relationship": "has", "destination": "tom_cat"}, 3]}
    )

    cat = {"kind": "thing", "type": "thing", "name": "tom cat", "ofUser": "ann"}
    assert [each for _, each in found.relations] == [
        {"subject": {"userId": "ann"}, "type": "has", "object": {"fields": cat}}
    ]
    assert found.skipped == ["Relation 2 of answer 1 is skipped. It is not a JSON object."]


@pytest.mark.parametrize(
    "answers",
    [
        [{"results": []}],
        [{"results": [CAT, TEA | {"user_id": "bo"}]}],
        [{"results": [CAT], "next": "page 2"}, {"results": [TEA | {"user_id": "bo"}], "previous": "page 1"}],
    ],
)
def test_relations_that_may_be_anybodys_are_reported(answers):
    relations = [{"source": "bo", "relationship": "likes", "target": "tea"}]
    found = read([answers[0] | {"relations": relations}, *answers[1:]])

    assert found.relations == []
    assert ["Export each user alone" in line for line in found.skipped] == [True]
