"""The endpoint noticer, against a real server. Its model is too small to choose well, and cannot write JSON unaided."""

import shutil

import httpx
import pytest

from kith.ml.noticer import EndpointNoticer
from kith.ml.noticing import Cue, LineSubject, Noticed, Speaker, Turn
from tests.ml.noticer.test_endpoint import mock  # noqa: F401
from tests.support import llama

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="llama.cpp's llama-server is not on PATH.")


@pytest.fixture(scope="module")
async def url(tmp_path_factory):
    async with llama.served(tmp_path_factory.mktemp("llama"), "--n-predict", "200") as address:
        yield address


@pytest.fixture
async def noticer(url):
    yield (noticer := EndpointNoticer(url, llama.MODEL, timeout=120))
    await noticer.close()


async def test_a_model_that_is_held_to_the_schema_notices_and_sorts(noticer):
    line, said = Cue("kids", "Whether they have children", LineSubject.PERSON), "I have two children."

    assert await noticer.notice([line], [Turn(Speaker.CONTACT, said)]) == [Noticed("kids", said, 0, False)]
    assert await noticer.sort("Which pet do they have?", ["Cat", "Dog"], ["I have a dog."]) in (["Cat"], ["Dog"])


@pytest.mark.parametrize("said", ["My order 48213 came on 12/03 for $19.99.", "Да.", "我对花生过敏，请记下来。"])
async def test_the_largest_request_leaves_a_quarter_of_4000_tokens_for_the_reply(url, mock, said):  # noqa: F811
    lines = [Cue(str(n), f"{n} {said * 300}"[:300], LineSubject.PERSON) for n in range(20)]
    await mock.notice([Turn(Speaker.CONTACT, said)] * 60, lines=lines)
    largest = max((body for _, body in mock.requests), key=lambda body: len(str(body).encode()))

    async with httpx.AsyncClient(base_url=url.removesuffix("/v1")) as http:
        prompt = (await http.post("/apply-template", json={"messages": largest["messages"]})).json()["prompt"]
        assert len((await http.post("/tokenize", json={"content": prompt})).json()["tokens"]) < 3000
