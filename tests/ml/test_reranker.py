import pytest

from kith.core.errors import Unavailable
from kith.ml.cross_encoders import TorchCrossEncoder
from kith.ml.reranker import Reranker


@pytest.fixture(scope="module")
def reranker():
    loaded = Reranker()
    yield loaded
    loaded.close()


async def test_the_text_that_answers_scores_highest(reranker):
    texts = ["The office closes early on Fridays, and opens late on Mondays.", "Refunds take five days.", "Hello."]
    office, refunds, hello = await reranker.score("How long does a refund take?", texts)
    assert refunds > 0 > max(office, hello)


async def test_a_fresh_int8_copy_agrees_with_the_publishers_model(tmp_path):
    reranker = Reranker(cache_dir=tmp_path)
    question, texts = "Who cannot eat nuts?", ["Priya has a peanut allergy.", "Nuts and bolts are in aisle 4.", "Hi."]

    published = TorchCrossEncoder(reranker.name, "cpu").logits(question, texts)

    assert await reranker.score(question, texts) == pytest.approx(published, abs=0.4)
    reranker.close()


async def test_a_question_longer_than_the_window_leaves_room_for_the_text(reranker):
    refunds, hello = await reranker.score("How long does a refund take? " * 2_000, ["Refunds take five days.", "Hi."])
    assert refunds > hello


async def test_a_model_that_cannot_load_is_unavailable_only_once_it_is_needed(tmp_path):
    reranker = Reranker(str(tmp_path))
    assert await reranker.score("refund", []) == []
    with pytest.raises(Unavailable) as refusal:
        await reranker.score("refund", ["Refunds take five days."])
    assert str(tmp_path) not in str(refusal.value)
    reranker.close()
