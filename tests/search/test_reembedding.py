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
from kith.backup.service import backup
from kith.cli.main import app
from kith.core.errors import Conflict, SetupError, Unavailable
from kith.core.time import now
from kith.db.writer import Writer
from kith.ml.embedder import load_embedder
from kith.ml.encoders import EXPORT
from kith.ml.loading import cache_first
from kith.runtime.storage import borrowed_database
from kith.search.generations import Generation, Generations
from kith.search.models import Passage, PassageMetadata
from kith.search.repository import passages, vectors
from kith.search.service import reembedding
from kith.settings import Settings
from tests.coordination.test_experts import experts
from tests.support.store import short_lived

SIZE = 48
E5, MULTILINGUAL = "intfloat/e5-small-v2", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
HANDBOOK = "Parcels leave the depot every morning. " * 60 + "Refunds take nine days."


@pytest.fixture(scope="module")
def own_neo4j(tmp_path_factory):
    with short_lived(tmp_path_factory.mktemp("reembedded")) as address:
        yield Settings(neo4j_uri=address.bolt_uri, neo4j_password=address.password)


@pytest.fixture
async def own_store(own_neo4j):
    """With no organization and no model."""
    async with borrowed_database(own_neo4j) as database:
        for statement in (
            "MATCH (n) WHERE n.org IS NOT NULL DETACH DELETE n",
            "MATCH (store:Store) REMOVE store.model, store.dimensions, store.generation, store.replaced_model",
        ):
            await database.run(statement, {})
    return own_neo4j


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

        assert (await vectors.generations(gateway.database)).current == Generation(1, small_model.name, SIZE, 2)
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
            await vectors.claim_model(gateway.database, "a-third-model", SIZE, 2)

    async with running(own_store) as restarted:  # Its settings still name the old model.
        kith.http = restarted.http
        assert await kith.search("how long do refunds take?", limit=1) == ["Handbook"]


async def test_a_store_keeps_its_way_of_embedding_until_it_is_re_embedded(own_store, monkeypatch, caplog):
    settings, lines = own_store.model_copy(update={"embedding_model": E5}), []
    earlier, latest = [await asyncio.to_thread(load_embedder, E5, version=version) for version in (1, 2)]
    async with borrowed_database(settings) as database:  # As a release that gave e5 no prefixes left it.
        await vectors.claim_model(database, *earlier.maker)
        await database.run("CREATE (:Passage {org: 'earlier'})", {})

    async with running(settings) as gateway:
        assert "`kith reembed` would" in caplog.text
        await gateway.cypher("MATCH (p:Passage) DELETE p")
        kith = await gateway.organization()
        await kith.memorize_many([{"content": "Bo is vegetarian.", "author": "desk"}])

        async def embedded_by(embedder):
            generation = (await vectors.generations(gateway.database)).current.number
            [stored] = await gateway.cypher("MATCH (p:Passage) RETURN p[$name]", name=vectors.property_of(generation))
            return (await embedder.embed_passages(["Bo is vegetarian."]))[0] @ stored > 0.9999

        async def check_experts():
            assert await experts(kith, topic="quantum chromodynamics") == []
            assert [name for name, _, _ in await experts(kith, topic="vegans")] == ["desk"]

        assert (await embedded_by(earlier), await embedded_by(latest)) == (True, False)
        await check_experts()
        await backup.export(gateway.database, await gateway.services.organizations.every(), lines.append)

        assert await reembedding.Reembedding(gateway.database, latest, Mock()).run()
        assert (await embedded_by(earlier), await embedded_by(latest)) == (False, True)
        await check_experts()

        await gateway.cypher("MATCH (n {org: $org}) WHERE NOT n:Passage DETACH DELETE n", org=kith.org)
        with pytest.raises(Conflict, match="older way than this store"):
            await backup.restore(gateway.database, map(bytes.decode, lines))
        await gateway.cypher("MATCH (p:Passage) DELETE p")
        await backup.restore(gateway.database, map(bytes.decode, lines))
        assert (await vectors.generations(gateway.database)).current.maker == earlier.maker


async def test_a_multilingual_store_finds_meaning_across_languages_and_forms_within_its_own(own_store):
    cat, rent, parcel = "Die Katze verträgt keine Milch.", "Zwei Häuser wurden vermietet.", "El paquete llega el lunes."
    async with running(own_store.model_copy(update={"embedding_model": MULTILINGUAL})) as gateway:
        kith = await gateway.organization()
        await kith.mutate("configureOrganization", "language", settings={"language": "german"})
        await kith.memorize_many([{"content": text} for text in (cat, rent, parcel)])

        for question, answer in (("What can't the pet drink?", cat), ("Haus", rent), ("Когда будет доставка?", parcel)):
            assert await kith.search(question, limit=1) == [answer]
        assert await experts(kith, topic="Quantenchromodynamik") == []
