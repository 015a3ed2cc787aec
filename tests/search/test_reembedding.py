"""Changing the model changes a whole store, so these tests have a Neo4j of their own."""

import asyncio
import os
from unittest.mock import Mock

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from typer.testing import CliRunner

from harness.gateways import running, store_variables
from harness.notebooks import ANN, Notebook
from kith.cli.main import app
from kith.core.errors import SetupError, Unavailable
from kith.core.time import now
from kith.db.writer import Writer
from kith.ml.embedder import load_embedder
from kith.ml.encoders import EXPORT
from kith.ml.loading import cache_first
from kith.runtime.embedded import EmbeddedNeo4j
from kith.search.generations import Generation, Generations
from kith.search.models import Passage, PassageMetadata
from kith.search.repository import passages, vectors
from kith.search.service import reembedding
from kith.settings import Settings
from tests.conftest import SHORT_LIVED

SIZE = 48
HANDBOOK = "Parcels leave the depot every morning. " * 60 + "Refunds take nine days."


@pytest.fixture(scope="module")
def own_store(tmp_path_factory):
    with EmbeddedNeo4j(tmp_path_factory.mktemp("reembedded"), **SHORT_LIVED) as address:
        yield Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)


@pytest.fixture(scope="module")
def small_model(tmp_path_factory):
    """A model of another size, which gives each word a random direction."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding

    tokenizer = Tokenizer.from_file(cache_first(hf_hub_download, EXPORT, "tokenizer.json"))
    weights = np.random.default_rng(1).normal(size=(tokenizer.get_vocab_size(), SIZE)).astype(np.float32)
    folder = tmp_path_factory.mktemp("model")
    SentenceTransformer(modules=[StaticEmbedding(tokenizer, weights)]).save(str(folder), create_model_card=False)
    return load_embedder(str(folder))


@pytest.mark.parametrize(("configured", "intended"), [(None, "now"), ("before", "now"), ("next", "next")])
def test_a_setting_that_is_out_of_date_undoes_no_change(configured, intended):
    stored = Generations(Generation(1, "now", SIZE), replaced_model="before")

    assert stored.intended(configured) == intended
    assert Generations(stored.current, Generation(2, "coming", SIZE)).intended(configured) == "coming"


async def test_a_store_changes_its_model_while_it_answers_and_resumes_if_stopped(own_store, small_model, monkeypatch):
    monkeypatch.setattr(reembedding, "_AT_ONCE", 4)
    by_folder = ["reembed", "--model", await asyncio.to_thread(os.path.relpath, small_model.name)]
    async with running(own_store) as gateway:
        kith = await gateway.organization()
        await kith.memorize_many([{"content": f"Crate {number} went to Oslo."} for number in range(12)])
        await kith.memorize(HANDBOOK, title="Handbook")
        await kith.mutate("writePage", "key", key="pets", content="The beagle cannot digest wheat.")
        await Notebook(kith).note("Ann keeps bees.", ANN)

        async def holding(name):
            return (await gateway.cypher("MATCH (p:Passage) RETURN count(p[$name])", name=name))[0]

        stopping = Mock(advance=Mock(side_effect=[None, InterruptedError]))
        with pytest.raises(InterruptedError):
            await reembedding.Reembedding(gateway.database, small_model, stopping).run()
        assert 0 < await holding("embedding_1") < await holding("embedding")

        # Naming no model carries on with the one that is coming.
        command = asyncio.create_task(
            asyncio.to_thread(CliRunner().invoke, app, ["reembed"], env=store_variables(own_store))
        )
        written = 0
        while not command.done():
            written += 1
            await kith.memorize(f"Ticket T-{written:05} was opened.")
            assert await kith.search(f"T-{written:05}", limit=1) == [f"Ticket T-{written:05} was opened."]
            await asyncio.sleep(0.2)
        assert "now uses" in (await command).stdout

        again = await asyncio.to_thread(CliRunner().invoke, app, by_folder, env=store_variables(own_store))
        assert "The store uses" in again.stdout

        assert (await vectors.generations(gateway.database)).current == Generation(1, small_model.name, SIZE)
        assert await holding("embedding") == 0
        assert await holding("embedding_1") == await holding("words")
        assert await gateway.cypher("SHOW VECTOR INDEXES YIELD name") == ["meaning_1"]
        for word, text in (("bee", "Ann keeps bees."), ("oslo", "Crate 0 went to Oslo.")):
            stored = await gateway.cypher(
                "MATCH (p:Passage) WHERE p.words CONTAINS $word RETURN p.embedding_1", word=word
            )
            [expected] = await small_model.embed_passages([text])
            assert max(np.array(stored) @ expected) == pytest.approx(1, abs=1e-5)
        assert await kith.search("how long do refunds take?", limit=1) == ["Handbook"]
        assert await kith.query("searchPages", "page { key }", query="wheat") == [{"page": {"key": "pets"}}]
        assert await Notebook(kith).recall("bees", ANN) == ["Ann keeps bees."]

        # A gateway that has missed the change stores no passage that searches could not find.
        entry = await kith.memorize("Late")
        late = Passage("Late", "late", {0: np.ones(384, np.float32)})
        behind = [(PassageMetadata(entry["id"], "space", now()), [late])]
        with pytest.raises(Unavailable, match="model is being changed"):
            await Writer(gateway.database).write(kith.org, lambda transaction: passages.add(transaction, behind))
        with pytest.raises(SetupError, match="cannot be mixed"):
            await vectors.claim_model(gateway.database, "a-third-model", SIZE)

    async with running(own_store) as restarted:  # Its settings still name the old model.
        kith.http = restarted.http
        assert await kith.search("how long do refunds take?", limit=1) == ["Handbook"]
