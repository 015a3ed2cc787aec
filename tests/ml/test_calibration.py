import numpy as np
import pytest

from kith.ml import calibration
from kith.ml.embedder import DEFAULT_MODEL, load_embedder

E5 = "intfloat/e5-small-v2"
ABOUT = {
    "refunds": "A refund takes five days.",
    "releases of the mobile app": "Version 4.2 of the Android app was released to all users on Tuesday.",
    "Is Bo a vegetarian?": "Bo is vegetarian.",
}
ELSEWHERE = ["quantum chromodynamics", "medieval poetry", "How do volcanoes form?"]


@pytest.mark.parametrize("name", [DEFAULT_MODEL, E5])
async def test_one_threshold_tells_related_from_unrelated_whatever_the_model(name):
    embedder = load_embedder(name)
    passages = np.stack(await embedder.embed_passages(list(ABOUT.values())))
    questions = np.stack([await embedder.embed_query(question) for question in [*ABOUT, *ELSEWHERE]])
    embedder.close()

    assert np.array_equal(embedder.calibration.query(questions @ passages.T) > 0.35, np.eye(6, 3))
    assert embedder.calibration.passages(passages @ passages.T) == pytest.approx(np.eye(3), abs=0.25)


async def test_the_common_scale_is_the_default_models():
    embedder, own = load_embedder(DEFAULT_MODEL), np.eye(len(calibration._PAIRS), dtype=bool)
    questions = np.stack([await embedder.embed_query(question) for question in calibration._PAIRS])
    answers = np.stack(await embedder.embed_passages(list(calibration._PAIRS.values())))
    embedder.close()

    asked = embedder.calibration.query(questions @ answers.T)
    measured = asked[~own].mean(), asked[own].mean(), (answers @ answers.T)[~own].mean()
    stated = calibration._UNRELATED, calibration._RELATED, calibration._UNRELATED_PASSAGES
    assert measured == pytest.approx(stated, abs=0.01)
