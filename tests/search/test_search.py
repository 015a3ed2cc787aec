import asyncio
import random
from unittest.mock import patch

import pytest

from harness.client import refusal
from kith.ml.encoders import OnnxEncoder
from kith.search.service import candidates

FACTS = {
    "cause/fix": "The cause/fix list is in the wiki",
    "C++": "The driver is written in C++",
    'size 8"': 'He ordered the size 8" tablet',
    "AND": "The AND gate was faulty",
    "退款": "客户要求周五退款",
    "zoe muller": "Zoë Müller phoned",
    "INV-2041": "Invoice INV-2041 is overdue",
    "C:\\temp\\": "Logs go to C:\\temp\\ on that host",
    "who cannot eat nuts?": "Priya has a peanut allergy",
}


@pytest.fixture(scope="module")
async def library(gateway):
    kith = await gateway.organization()
    filler = [f"Invoice INV-{2042 + n} was paid by customer {n}" for n in range(120)]
    await kith.memorize_many([{"content": text} for text in [*FACTS.values(), *filler, "会议改到星期三"]])
    return kith


@pytest.mark.parametrize("question", FACTS)
async def test_a_question_is_words_and_meaning_and_finds_its_fact(library, question):
    assert await library.search(question, limit=1) == [FACTS[question]]


@pytest.mark.parametrize(
    "question", ["*", "?", '"', "\\", "a OR NOT (b", "words:x^2 [1 TO", "/.*/", "\u0000", "😀", "} //"]
)
async def test_query_syntax_is_never_an_error(library, question):
    assert len(await library.search(question, limit=3)) == 3


async def test_a_question_of_2000_words_is_answered(library):
    words = " ".join(f"word{n}" for n in range(2000))

    assert FACTS["zoe muller"] in await library.search(f"Has Zoë Müller phoned? {words}", limit=5)


async def test_a_blank_question_is_invalid(kith):
    assert (await refusal(kith.search("  "))).extensions == {"code": "INVALID", "field": "query"}


async def test_an_empty_organization_has_no_hits(kith):
    assert await kith.search("anything") == []


async def test_title_summary_and_tags_are_searched(kith):
    await kith.memorize("Body", title="Ocelot", summary="Pangolin", tags=["quetzal"])
    await kith.memorize_many([{"content": f"Some other animal {n}"} for n in range(60)])

    assert [await kith.search(word, limit=1) for word in ("ocelot", "pangolin", "quetzal")] == [["Ocelot"]] * 3


async def test_long_content_is_found_by_any_part_and_does_not_crowd_out_the_rest(kith):
    lines = [f"Section {n} describes the quarterly shipping schedule of the warehouse in detail." for n in range(900)]
    lines[611] = "The spare key to the boiler room hangs behind the aquarium."
    await kith.memorize("\n".join(lines), title="Handbook")
    await kith.memorize_many([{"content": f"Kitten {n}"} for n in range(9)])

    assert await kith.search("where is the boiler room key?", limit=1) == ["Handbook"]
    hits = await kith.search("quarterly shipping schedule", limit=10)
    assert (hits[0], len(set(hits))) == ("Handbook", 10)


@pytest.mark.parametrize("kind", ["entry", "page"])
async def test_adding_to_a_long_text_embeds_only_its_end_and_stores_the_same_vectors(kith, stranger, gateway, kind):
    text = "\n".join(f"Section {n} describes the shipping schedule of the warehouse." for n in range(80))
    vectors = "MATCH (p:Passage {org: $org}) RETURN [p.words, p.embedding] ORDER BY p.ordinal"

    def write(client, content):
        if kind == "page":
            return client.mutate("writePage", "key", key="handbook", content=content)
        return client.memorize(content, sourceId="handbook")

    await write(kith, text)
    with patch.object(OnnxEncoder, "query", autospec=True, side_effect=OnnxEncoder.query) as embedding:
        await write(kith, text + " The key is behind the aquarium.")
    await write(stranger, text + " The key is behind the aquarium.")

    stored = await gateway.cypher(vectors, org=kith.org)
    assert sum("Section" in call.args[1] for call in embedding.call_args_list) <= 2 < len(stored) / 2
    assert stored == await gateway.cypher(vectors, org=stranger.org)


@pytest.mark.parametrize("widest", [8, 1])
async def test_a_tag_too_common_to_compare_one_by_one_is_still_filtered_first(kith, monkeypatch, widest):
    monkeypatch.setattr(candidates, "_FEW", 10)
    monkeypatch.setattr(candidates, "_WIDEST", widest)
    close = [{"content": f"Refund request {n}"} for n in range(70)]
    await kith.memorize_many([*close, *({"content": f"Tulip {n}", "tags": ["t"]} for n in range(20))])
    await kith.memorize("She wants her money back", tags=["t"])

    hits = await kith.search("refund request", limit=21, tags=["t"])

    assert (hits[0], len(hits)) == ("She wants her money back", 21)


@pytest.mark.parametrize(("lapsed", "statements"), [(3, 1), (50, 2)])
async def test_closer_matches_that_have_lapsed_hide_nothing(kith, gateway, clock, lapsed, statements):
    await kith.memorize_many([{"content": f"Refund request {n}", "type": "INTENT"} for n in range(lapsed)])
    await kith.memorize_many([{"content": text} for text in ["She wants her money back", *map(str, range(40))]])
    clock.advance(minutes=60)

    with gateway.statements(kith.org) as sent:
        hits = await kith.search("refund request", limit=10)

    assert (hits[0], len(hits)) == ("She wants her money back", 10)
    assert sum("VECTOR INDEX" in text for text in sent) == statements


async def test_an_answer_is_found_by_the_turn_that_prompted_it(kith):
    chatter = [{"content": f"I think the weather is nice on day {n}", "sessionId": f"s{n}"} for n in range(100)]
    turns = ["Which instrument do you play in the orchestra?", "The big brass one, since I was nine."]
    await kith.memorize_many([*chatter, *({"content": turn, "sessionId": "talk"} for turn in turns)])

    assert set(await kith.search("what instrument is played in the orchestra", limit=2)) == set(turns)


async def test_an_entry_is_found_by_the_name_of_an_entity_that_no_text_spells_out(kith, stranger):
    acme = await kith.resolve("crm", "1", company="Acme Corp")
    await stranger.resolve("crm", "1", company="Acme")
    needs = [{"content": f"Customer {n} needs a signature before signing."} for n in range(60)]
    await kith.memorize_many([*needs, {"content": "Procurement insists on an audit.", "entityIds": [acme]}])
    nameless = await kith.key(name="nameless", permissions=["READ"])

    for question in ("What does Acme need?", "acme's requirements"):
        assert await kith.search(question, limit=1) == ["Procurement insists on an audit."]
        assert await kith.search(question, types=["DECISION"]) == []
    assert "Procurement insists on an audit." not in await nameless.search("What does Acme need?", limit=10)


@pytest.mark.parametrize(("label", "word"), [("Budget Rentals", "Budget"), ("Budget Inc", "budget")])
async def test_an_everyday_word_that_is_also_a_name_does_not_fill_the_page(kith, label, word):
    entity = await kith.resolve("crm", "1", company=label)
    await kith.memorize_many([{"content": f"Ticket {n}: a new logo.", "entityIds": [entity]} for n in range(25)])
    await kith.memorize_many([{"content": f"We can spend at most ${n},000 this year."} for n in range(25)])

    hits = await kith.search(f"How much {word} do we have?", limit=10)

    assert sum(title.startswith("We can") for title in hits) >= 7


async def test_a_name_that_may_be_none_still_gets_a_full_page(kith):
    entity = await kith.resolve("crm", "1", company="Acme Freight")
    topics = ["Cartoon anvils and rockets, catalogue", "Those people require help, request"]
    await kith.memorize_many([{"content": f"{each} {n}", "entityIds": [entity]} for each in topics for n in range(32)])

    assert len(await kith.search("What does Acme need?", limit=20)) == 20


async def test_other_organizations_words_do_not_move_scores(kith, stranger, gateway, second_gateway):
    words = ["refund", "late", "parcel", "invoice", "damaged", "courier"]
    chance = random.Random(1)
    await kith.memorize_many([{"content": " ".join(chance.sample(words, 3)) + f" {n}"} for n in range(40)])
    before = await kith.query("search", "score entry { id }", query="late refund")

    await stranger.memorize_many([{"content": f"refund refund {n}"} for n in range(200)])
    kith.http = second_gateway.http

    assert await kith.query("search", "score entry { id }", query="late refund") == before


async def test_rerank_reads_question_and_candidate_together(library):
    question = "who cannot eat nuts?"
    plain = await library.query("search", "score entry { title }", query=question, limit=40)
    reranked = await library.query("search", "score entry { title }", query=question, limit=40, rerank=True)

    assert reranked[0]["entry"]["title"] == FACTS[question]
    assert len(reranked) == 40
    assert reranked[0]["score"] - reranked[1]["score"] > plain[0]["score"] - plain[1]["score"]
    assert [hit["score"] for hit in reranked] == sorted((hit["score"] for hit in reranked), reverse=True)


async def test_searches_that_share_statements_each_get_their_own_answer(kith, gateway):
    await kith.memorize_many([{"content": f"Parcel P-{n:04} is late.", "tags": [f"tag{n % 2}"]} for n in range(40)])
    asked = [(f"P-{n:04}", [f"tag{n % 2}"]) for n in range(40)]
    alone = [await kith.search(query, limit=3, tags=tags) for query, tags in asked[:4]]

    with gateway.statements(kith.org) as sent:
        together = await asyncio.gather(*(kith.search(query, limit=3, tags=tags) for query, tags in asked))

    assert together[:4] == alone
    assert [titles[0] for titles in together] == [f"Parcel {query} is late." for query, _ in asked]
    assert sum("VECTOR INDEX" in text for text in sent) < len(asked)


async def test_a_date_in_the_question_finds_what_happened_then_among_closer_matches_from_other_days(kith):
    others = [{"content": f"The board decided item {n}.", "occurredAt": "2023-01-10T09:00:00Z"} for n in range(60)]
    await kith.memorize_many([*others, {"content": "We go with Lindqvist.", "occurredAt": "2023-06-14T09:00:00Z"}])

    assert "We go with Lindqvist." in await kith.search("What was agreed by the council on 14 June 2023?", limit=3)
