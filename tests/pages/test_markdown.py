"""A page as tokens, and what a write would store."""

import pytest

from kith.pages.markdown import PARSED, tokens


async def test_a_page_and_its_revisions_come_as_tokens_that_hold_no_html(kith):
    await kith.mutate("writePage", "key", key="plans", content="<b>[a](javascript:x)")
    await kith.mutate("writePage", "key", key="plans", content="![Map](https://a.test/m.png)")

    page = await kith.query("page", "tokens revisions { tokens }", key="plans")

    assert page["tokens"][1:-1] == [{"type": "image", "tag": "img", "content": "Map", "src": "https://a.test/m.png"}]
    assert page["revisions"][0]["tokens"][1:-1] == [{"type": "text", "content": "<b>[a](javascript:x)"}]


@pytest.mark.parametrize(
    "start",
    ["> " * 50 + "deep", "- " * 25 + "deep", "a\n" * PARSED, "|a" * 250 + "\n" + "|-" * 250 + "\nb" * 250],
    ids=["quotations", "lists", "long", "cells"],
)
def test_no_text_is_dropped_and_tokens_do_not_outnumber_characters(start):
    found = tokens(f"{start}\n\nThe end")

    text = "".join(token.get("content", "") for token in found)
    assert text.endswith("The end")
    assert ("deep" in text) == ("deep" in start)
    assert len(found) < len(start)


async def test_a_preview_gives_what_a_write_then_stores(kith):
    given = {"key": "Our Prices!", "content": "Pay with 4111 1111 1111 1111."}

    preview = await kith.query("previewPage", "key content", **given)

    assert (await kith.query("pages", "nodes { key }"))["nodes"] == []
    assert preview == await kith.mutate("writePage", "key content", **given)
    assert "4111" not in preview["content"]


async def test_a_search_can_cover_every_folder_of_one_organization_and_find_nothing(kith, stranger):
    await kith.mutate("writePage", "key", folder="shop", key="bells", content="Bells cost five dollars.")
    await kith.mutate("writePage", "key", folder="ann", key="wish", content="Ann asked what bells cost.", userId="ann")
    await stranger.mutate("writePage", "key", folder="shop", key="theirs", content="Bells cost six dollars.")

    async def found(query):
        hits = await kith.query("searchPages", "page { key }", query=query, everywhere=True, minRelevance=0.5)
        return {hit["page"]["key"] for hit in hits}

    assert await found("bells cost") == {"bells", "wish"}
    assert await found("xqzzy wvk") == set()
