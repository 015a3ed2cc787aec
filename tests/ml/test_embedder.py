import asyncio
import base64
import random
import socket
import threading

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from harness.waiting import until
from kith.core.errors import SetupError
from kith.ml.embedder import DEFAULT_MODEL, Embedder, load_embedder
from kith.ml.encoders import EXPORT, EXPORT_WINDOW, OnnxEncoder, TorchEncoder
from kith.ml.loading import cache_first
from kith.search.chunking import entry_passages

TEXTS = [
    "The customer asked for a refund of invoice INV-2041.",
    "We moved the database to a larger machine.",
    "Zoë is allergic to peanuts, and has a beagle. " * 12,
]
NOISE = random.Random(1).randbytes(3_000)


@pytest.fixture(scope="module")
def embedder():
    loaded = load_embedder(DEFAULT_MODEL)
    yield loaded
    loaded.close()


@pytest.fixture(scope="module")
def on_torch():
    return TorchEncoder(DEFAULT_MODEL, "cpu")


async def test_a_question_is_closest_to_the_text_that_answers_it(embedder):
    vectors = np.array(await embedder.embed_passages(TEXTS))
    assert (vectors.shape, vectors.dtype, embedder.dimensions) == ((3, 384), np.float32, 384)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert (vectors @ await embedder.embed_query("Who wants their money back?")).argmax() == 0


async def test_both_runtimes_agree(embedder, on_torch):
    for ours, theirs in zip(await embedder.embed_passages(TEXTS), on_torch.passages(TEXTS), strict=True):
        assert ours @ theirs >= 0.97
    assert await embedder.embed_query(TEXTS[0]) @ on_torch.query(TEXTS[0]) >= 0.97


async def test_a_vector_depends_on_its_own_text_alone(embedder):
    alone = [(await embedder.embed_passages([text]))[0] for text in TEXTS]
    for together in await asyncio.gather(*(embedder.embed_passages(TEXTS * 5) for _ in range(2))):
        assert np.array_equal(together, alone * 5)


async def test_empty_and_huge_inputs_are_embedded(embedder):
    assert await embedder.embed_passages([]) == []
    for text in ("", "word " * 200_000):
        assert np.linalg.norm(await embedder.embed_query(text)) == pytest.approx(1, abs=1e-5)


async def test_a_question_and_a_small_write_do_not_wait_for_a_large_write():
    held, release = threading.Event(), threading.Event()

    class Held(OnnxEncoder):
        def passages(self, texts):
            if texts[0] == TEXTS[2]:
                held.set()
                release.wait()
            return super().passages(texts)

    embedder = Embedder(DEFAULT_MODEL, Held())
    large = asyncio.create_task(embedder.embed_passages([TEXTS[2]] * 30))
    try:
        await until(held.is_set)
        async with asyncio.timeout(30):
            await asyncio.gather(embedder.embed_query("refund"), embedder.embed_passages(TEXTS[:2]))
        assert not large.done()
    finally:
        release.set()
    assert len(await large) == 30
    embedder.close()


@pytest.mark.parametrize("prompt_name", ["document", "passage"])
async def test_a_model_in_a_folder_is_used_with_its_prompts(on_torch, tmp_path, prompt_name):
    from sentence_transformers import SentenceTransformer

    prompts = {"query": "question: ", prompt_name: "answer: "}
    cache_first(SentenceTransformer, DEFAULT_MODEL, prompts=prompts).save(str(tmp_path), create_model_card=False)
    embedder = load_embedder(str(tmp_path))
    asked = embedder.calibration.centred(on_torch.query("question: tea"))
    assert await embedder.embed_query("tea") == pytest.approx(asked, abs=1e-4)
    assert (await embedder.embed_passages(["tea"]))[0] == pytest.approx(on_torch.query("answer: tea"), abs=1e-4)
    embedder.close()


async def test_e5_gets_its_prefixes_unless_the_store_was_made_without_them():
    earlier, latest = (load_embedder("intfloat/e5-small-v2", version=version) for version in (1, None))
    [passage, question] = await earlier.embed_passages(["passage: tea", "query: tea"])

    assert (await latest.embed_passages(["tea"]))[0] == pytest.approx(passage, abs=1e-4)
    assert await latest.embed_query("tea") == pytest.approx(latest.calibration.centred(question), abs=1e-4)


@pytest.mark.parametrize(("version", "read"), [(1, False), (2, True)])
def test_a_passage_is_read_to_its_end_by_a_model_with_a_smaller_window(version, read):
    encoder, opening = TorchEncoder(DEFAULT_MODEL, "cpu", version), "Parcels leave the depot every morning. " * 40
    question = encoder.query("How long do refunds take?")

    without, ending_with = encoder.passages([opening, opening + "Refunds take nine days."])

    assert (question @ ending_with > question @ without + 0.03) == read
    assert np.linalg.norm(ending_with) == pytest.approx(1, abs=1e-5)


def test_cached_models_load_without_the_network(embedder, on_torch, monkeypatch):
    attempts = []
    bystanders = set(threading.enumerate()) - {threading.current_thread()}  # Such as the shared gateway's.

    def refusing(call):
        def refuse(*arguments, **options):
            if threading.current_thread() in bystanders:
                return call(*arguments, **options)
            attempts.append(arguments)
            raise OSError("no network")

        return refuse

    for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect"), (socket.socket, "send")):
        monkeypatch.setattr(owner, name, refusing(getattr(owner, name)))
    load_embedder(DEFAULT_MODEL).close()
    TorchEncoder(DEFAULT_MODEL, "cpu")
    assert attempts == []


def test_a_model_that_cannot_load_is_a_setup_error(tmp_path):
    with pytest.raises(SetupError, match=tmp_path.name):
        load_embedder(str(tmp_path))


LONG_TEXTS = {
    "english": "The quarterly review found that renewals slipped, mostly among smaller accounts. " * 60,
    "capitals": "WARNING: DISK QUOTA EXCEEDED ON HOST XKQZ. " * 90,
    "german": "Die Rechnungsprüfung ergab zusätzliche Unstimmigkeiten bei zwei Lieferungen. " * 60,
    "polish": "Klient poprosił o zwrot pieniędzy za uszkodzoną przesyłkę w przyszłym tygodniu. " * 60,
    "russian": "Клиент попросил вернуть деньги до пятницы. " * 90,
    "chinese": "我的大学生日本中国人不可以上下。" * 200,
    "korean": "고객이 금요일까지 환불을 요청했습니다. " * 90,
    "code": "if (x_1[i] != cfg.maxRetryCnt) { return fmt.Sprintf(`%d`, n); }\n" * 60,
    "hex": NOISE.hex(" ", 20),
    "base64": base64.encodebytes(NOISE).decode(),
    "letters": "\n".join("".join(chr(97 + byte % 26) for byte in NOISE[at : at + 60]) for at in range(0, 3_000, 60)),
}


@pytest.mark.parametrize("kind", LONG_TEXTS)
def test_every_passage_fits_the_default_models_window(kind):
    tokenizer = Tokenizer.from_file(cache_first(hf_hub_download, EXPORT, "tokenizer.json"))
    tokenizer.no_truncation()
    text = LONG_TEXTS[kind]
    passages = entry_passages("", None, text, []) + entry_passages(text[100:600], None, text, [])
    assert max(len(tokenizer.encode(passage).ids) for passage in passages) <= EXPORT_WINDOW
