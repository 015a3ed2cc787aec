from unittest.mock import Mock

import pytest

from harness.client import refusal
from harness.notebooks import ANN, Notebook
from kith.core.text.words import LANGUAGES, query_terms, terms
from kith.search.service.reembedding import Reembedding


async def speak(kith, language):
    settings = await kith.mutate("configureOrganization", "language stemming", settings={"language": language})
    return settings["language"], settings["stemming"]


async def stored_words(gateway, kith):
    return sorted(await gateway.cypher("MATCH (p:Passage {org: $org}) RETURN p.words", org=kith.org))


@pytest.mark.parametrize(
    ("language", "text", "question", "shared", "stop_word"),
    [
        ("german", "Zwei Häuser wurden verkauft", "Was ist mit dem Haus?", {"haus"}, "dem"),
        ("french", "Les chambres réservées par l'agence", "Qui a réservé la chambre ?", {"chambr", "reserv"}, "la"),
        (
            "spanish",
            "Hay dos reclamaciones de la cuenta",
            "¿Qué hay de las cuentas y la reclamación?",
            {"reclam", "cuent"},
            "que",
        ),
        ("russian", "Клиент купил красивую машину", "А что с красивой машиной?", {"красив", "машин"}, "что"),
    ],
)
def test_a_question_keeps_only_its_telling_words_and_they_match_other_forms(
    language, text, question, shared, stop_word
):
    asked = set(query_terms(question, language))

    assert asked.intersection(terms(text, language)) == shared
    assert stop_word in set(terms(question, language)) - asked


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_any_language_accents_may_be_left_out_and_codes_and_stop_words_can_be_asked_for(language):
    held = set(terms("Réservées INV-2041 bo@firma.de 東京 🙂 die", language))

    for question in ("reservees", "inv2041", "bo@firma.de", "東京", "🙂", "die"):
        assert held >= set(query_terms(question, language)) != set()


async def test_a_new_organization_is_searched_in_its_language_at_once(kith, stranger):
    assert await speak(kith, " German") == ("german", "german")
    for each in (kith, stranger):
        await Notebook(each).note("Vermietet zwei Häuser.", ANN)

    assert await kith.query("sheets", "totalCount", agent=Notebook(kith).agent, q="das Haus") == {"totalCount": 1}
    assert await stranger.query("sheets", "totalCount", agent=Notebook(kith).agent, q="Haus") == {"totalCount": 0}
    assert "german" in str(await refusal(speak(kith, "klingon")))


@pytest.mark.usefixtures("whole_store")
async def test_stored_text_keeps_its_stems_until_it_is_stemmed_again_which_resumes_if_stopped(gateway, kith, stranger):
    for each in (kith, stranger):
        await each.memorize("Rechnungen")
    assert await speak(kith, "german") == ("german", "english")
    await kith.memorize("Lieferungen")
    assert await stored_words(gateway, kith) == ["lieferungen", "rechnungen"]

    with pytest.raises(InterruptedError):
        await Reembedding(gateway.database, Mock(), Mock(begin=Mock(side_effect=InterruptedError))).restem()
    await kith.memorize("Mahnungen")  # By a gateway that still remembers the organization as it was.
    job = Reembedding(gateway.database, Mock(), Mock())
    assert (len(await job.restem()), await job.restem()) == (1, [])

    assert await stored_words(gateway, kith) == terms("Lieferung Mahnung Rechnung", "german")
    assert await stored_words(gateway, stranger) == ["rechnungen"]
    assert await speak(kith, None) == ("english", "german")
    await job.restem()
    assert await stored_words(gateway, kith) == ["lieferungen", "mahnungen", "rechnungen"]
