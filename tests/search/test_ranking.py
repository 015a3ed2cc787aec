import math
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kith.core.text.words import terms
from kith.search.periods import periods
from kith.search.ranking import Candidate, Corpus, Role, blend, candidate_periods, rank, term_weights
from kith.search.ranking.neighbours import neighbours
from kith.search.ranking.questions import first_person

NOW = datetime(2025, 3, 12, tzinfo=UTC)


def passage(owner, text="", similarity=0.3, *, ordinal=0, days_ago=100, **rest):
    at = int((NOW - timedelta(days=days_ago)).timestamp() * 1e6)
    return Candidate(owner, ordinal, similarity, " ".join(terms(text)), at, **rest)


def hits(question, candidates, size=1_000, names=None):
    frequencies = Counter(term for candidate in candidates for term in set(candidate.words.split()))
    return rank(question, candidates, Corpus(size, frequencies, names or {}), periods(question, NOW))


def order(*arguments, **options):
    return [hit.owner for hit in hits(*arguments, **options)]


def test_rarer_terms_weigh_more_and_stale_counts_never_weigh_against():
    weights = term_weights(["new", "rare", "common", "stale"], 100, {"rare": 2, "common": 90, "stale": 500})
    assert weights["new"] > weights["rare"] > weights["common"] > weights["stale"] > 0


def test_no_candidates_give_no_hits():
    assert hits("refund", []) == blend([], [], []) == []


def test_a_question_without_words_ranks_by_meaning():
    assert order("*", [passage("a", "x", 0.1), passage("b", "y", 0.2)]) == ["b", "a"]


def test_equal_matches_come_newest_first():
    assert order("refund", [passage("a", "refund", days_ago=9), passage("b", "refund", days_ago=1)]) == ["b", "a"]


def test_an_owner_appears_once_with_its_best_passage():
    found = hits("refund", [passage("a", "intro"), passage("a", "the refund", ordinal=3), passage("b", "other")])
    assert [(hit.owner, hit.ordinal) for hit in found] == [("a", 3), ("b", 0)]


@pytest.mark.parametrize("size", [2, 100_000])
@pytest.mark.parametrize(
    ("question", "exact", "alike"),
    [
        ("INV-2041", "INV-2041", "INV-2042"),
        ("Why was invoice INV-2041 paid late this time?", "inv2041", "Invoice INV-2042 was paid late this time"),
        ("Kowalczyk", "Kowalczyk", "Kowalski"),
        ("mail from ann@acme.test about late invoices", "ann@acme.test", "Mail from ann@acme.example on late invoices"),
    ],
)
def test_an_exact_rare_word_or_code_comes_first(question, exact, alike, size):
    candidates = [passage("alike", alike, 0.9), passage("exact", f"{'unrelated filler ' * 50} {exact}", 0.05)]
    found = hits(question, candidates, size)
    assert [hit.owner for hit in found] == ["exact", "alike"]
    assert [hit.owner for hit in blend(found, [-11, 11], candidates)] == ["exact", "alike"]


def test_stale_frequencies_do_not_make_a_common_word_rare():
    candidates = [passage(f"n{n}", "status", 0.1) for n in range(30)] + [passage("meant", "progress", 0.5)]
    assert rank("status", candidates, Corpus(0, {}, {}), [])[0].owner == "meant"


def test_an_entry_about_the_named_entity_comes_first():
    candidates = [passage(name, "Prefers email", entities=[name]) for name in ("a", "b", "c")]
    names = {"a": "Ann Lee", "b": "Zoë Lee", "c": "Bo Chan"}
    assert order("How do I reach zoe lee?", candidates, names=names) == ["b", "a", "c"]


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("What is our target for spring?", "goal"),
        ("Is the sales target set?", "goal"),
        ("What do we ship to Target?", "shop"),
        ("What do we ship to target?", "shop"),
    ],
)
def test_an_everyday_word_that_is_also_a_name_earns_its_entity_nothing(question, first):
    candidates = [
        passage("goal", "The target is two million", 0.4),
        passage("old", "We missed the target", 0.3),
        passage("shop", "They order pallets", 0.3, entities=["target"]),
    ]
    assert order(question, candidates, names={"target": "Target"})[0] == first


def test_a_link_to_the_named_entity_counts_as_its_name_in_the_text():
    candidates = [
        passage("spelt", "Halden Foods asked about invoices", 0.3, entities=["halden"]),
        passage("linked", "They asked about single sign-on", 0.4, entities=["halden"]),
    ]
    assert order("Which login does Halden Foods want?", candidates, names={"halden": "Halden Foods"})[0] == "linked"


def test_a_question_about_the_latest_prefers_the_newest_good_match():
    candidates = [
        passage("old", "Call about trucks", 0.55, days_ago=40),
        passage("new", "Call about depots", 0.5, days_ago=2),
        passage("unrelated", "Office lease", 0.1, days_ago=1),
    ]
    assert order("What was the latest call about?", candidates) == ["new", "old", "unrelated"]
    assert order("What was the long call about?", candidates)[0] == "old"


def test_a_day_retrieves_what_was_told_soon_after_it_and_a_year_retrieves_nothing():
    (period,) = candidate_periods(periods("What failed on 3 March 2025?", NOW))
    assert (period.start, period.end) == (datetime(2025, 3, 3, tzinfo=UTC), datetime(2025, 3, 7, tzinfo=UTC))
    assert candidate_periods(periods("What failed in 2024?", NOW)) == []
    assert candidate_periods(periods("What failed?", NOW)) == []


def test_an_entry_from_the_named_time_comes_first():
    candidates = [passage(f"{days}", "Deploy failed", days_ago=days) for days in (1, 40, 300)]
    assert order("What failed on 31 January?", candidates)[0] == "40"


def test_a_question_of_when_prefers_an_entry_that_says_when():
    candidates = [passage("a", "Moved house gladly"), passage("b", "Moved house yesterday")]
    assert order("When did she move?", candidates) == ["b", "a"]
    assert order("Why did she move?", candidates) == ["a", "b"]


def test_an_answer_rises_with_the_turn_that_prompted_it():
    candidates = [
        passage("prompt", "Which dog did you adopt?", 0.6, session="s", position=4),
        passage("answer", "I picked the beagle", 0.2, session="s", position=5),
        passage("later", "I picked the salad", 0.2, session="s", position=15),
        passage("elsewhere", "I like the park", 0.3, session="t", position=5),
    ]
    assert order("Which dog was adopted?", candidates) == ["prompt", "answer", "later", "elsewhere"]


@pytest.mark.parametrize("voice", ["The team", "I"])
def test_a_weak_neighbour_never_outranks_the_match(voice):
    candidates = [
        passage("match", f"{voice} capped discounts for resellers", 0.6, session="s", position=0),
        passage("neighbour", f"{voice} booked the offsite. " * 12, 0.3, session="s", position=1),
    ]
    assert order("What is the discount limit for resellers now?", candidates) == ["match", "neighbour"]


def test_records_that_share_a_session_with_a_match_stay_below_a_real_second_match():
    candidates = [
        passage("match", "Reseller discounts are capped", 0.7, session="s", position=0),
        passage("neighbour", "The offsite is booked", 0.1, session="s", position=1),
        passage("second", "Discounts need approval", 0.4),
    ]
    assert order("What is the reseller discount limit now?", candidates) == ["match", "second", "neighbour"]


def test_a_replacement_takes_the_place_of_what_it_supersedes():
    candidates = [
        passage("first", "Plan INV-2041", 0.9, replaced_by="second", superseded=True),
        passage("second", "Plan", 0.5, replaced_by="third", superseded=True),
        passage("third", "Something else", 0.0),
        passage("other", "Plan", 0.6),
    ]
    found = hits("INV-2041", candidates)
    assert [hit.owner for hit in found] == ["third", "second", "first", "other"]
    assert [hit.owner for hit in blend(found, [-9, 0, 9, -9], candidates)] == ["third", "second", "first", "other"]


@pytest.mark.parametrize("superseded", [False, True])
def test_a_question_about_the_past_gets_what_was_replaced(superseded):
    candidates = [
        passage("old", "Kemal works at Initech", 0.6, days_ago=400, replaced_by="new", superseded=superseded),
        passage("new", "Kemal joined Globex", 0.5, days_ago=5),
    ]
    assert order("Where does Kemal work?", candidates) == ["new", "old"]
    assert order("Where did Kemal work before?", candidates) == ["old", "new"]


def turn(owner, text, similarity, role=Role.CONTACT, **rest):
    return passage(owner, text, similarity, **{"session": owner, "position": 0, "role": role} | rest)


def test_the_persons_words_come_first_unless_the_agents_are_asked_for():
    candidates = [
        turn("asked", "My feet hurt after every shift, any tips", 0.45, session="s"),
        turn("answered", "Try gel insoles for sore feet", 0.5, Role.AGENT, session="s", position=1),
    ]
    assert order("What is wrong with my feet?", candidates) == ["asked", "answered"]
    assert order("What did you suggest for my feet?", candidates) == ["answered", "asked"]


def test_a_note_follows_the_turn_that_it_was_taken_from():
    candidates = [
        passage("note", "I drive a Micra", 0.7, role=Role.NOTE),
        turn("said", "I drive a Micra and it needs tyres", 0.6),
        turn("other", "I like soup", 0.1),
    ]
    assert order("What do I drive?", candidates) == ["said", "note", "other"]


def test_relevance_does_not_depend_on_what_else_was_found():
    answer, filler = passage("answer", "Ann is allergic to nuts", 0.6), passage("filler", "The van is blue", 0.05)
    together = {hit.owner: hit.relevance for hit in hits("What is Ann allergic to?", [answer, filler])}
    alone = {each.owner: hits("What is Ann allergic to?", [each])[0].relevance for each in (answer, filler)}
    assert together == pytest.approx(alone)
    assert together["answer"] > 0.9 > 0.1 > together["filler"]


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("Where does she live?", "Where do I live?"),
        ("What is his dog called?", "What is my dog called?"),
        ("Is the user vegan, and what suits her?", "am I vegan, and what suits me?"),
        ("Where does my sister say she lives?", None),
        ("What did Ann say about her job?", None),
        ("Where is the user manual?", None),
    ],
)
def test_a_question_about_the_person_is_put_in_their_own_voice(question, asked):
    assert first_person(question) == (asked or question)


def test_the_reranker_reorders_only_the_hits_it_read():
    candidates = [passage(name, similarity=0.5 - n / 100) for n, name in enumerate("abcd")]
    assert [hit.owner for hit in blend(hits("q", candidates), [-11, -2], candidates)] == ["b", "a", "c", "d"]


def test_neighbours_are_the_missing_places_beside_the_best_hits():
    candidates = [passage("a", session="s", position=0), passage("b", session="s", position=1), passage("c")]
    assert neighbours(candidates, {}) == [("s", 2), ("s", 3)]


OWNERS = "abcdefg"
TEXTS = st.lists(st.sampled_from(["I", "refund", "late", "INV-2041", "today"]), max_size=5).map(" ".join)


@st.composite
def candidate_lists(draw):
    candidates = []
    for owner in draw(st.sets(st.sampled_from(OWNERS), min_size=1)):
        shared = {
            "session": draw(st.sampled_from([None, "s", "t"])),
            "position": draw(st.none() | st.integers(0, 4)),
            "replaced_by": draw(st.none() | st.sampled_from(OWNERS)),
        }
        shared["superseded"] = shared["replaced_by"] is not None
        for ordinal in range(draw(st.integers(1, 2))):
            candidates.append(passage(owner, draw(TEXTS), draw(st.floats(-1, 1)), ordinal=ordinal, **shared))
    return candidates


@settings(derandomize=True, max_examples=200, deadline=None)
@given(TEXTS, candidate_lists(), st.lists(st.floats(-12, 12), max_size=7))
def test_any_ranking_is_complete_descending_and_puts_replacements_first(question, candidates, logits):
    ranked = hits(question, candidates)
    assert ranked == hits(question, candidates[::-1])
    replacements = {candidate.owner: candidate.replaced_by for candidate in candidates}
    for found in (ranked, blend(ranked, logits[: len(ranked)], candidates)):
        owners, scores = [hit.owner for hit in found], [hit.score for hit in found]
        assert sorted(owners) == sorted(replacements)
        assert scores == sorted(scores, reverse=True)
        assert all(map(math.isfinite, scores))
        for owner in owners:
            chain = [owner]
            for _ in OWNERS:
                chain.append(replacements.get(chain[-1]))
            if chain[1] in owners and owner not in chain[1:]:  # Within a cycle no order can keep the rule.
                assert owners.index(chain[1]) < owners.index(owner)
