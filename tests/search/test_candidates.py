from kith.search.ranking import Candidate
from kith.search.service.candidates import CandidatePool


def test_a_long_entry_takes_one_of_the_places_that_a_guessed_name_gets():
    long = [Candidate("long", n, 0.9 - n / 100, "need", 0) for n in range(5)]
    short = [Candidate(f"short{n}", 0, 0.5 - n / 100, "need", 0) for n in range(5)]

    kept = CandidatePool([*short, *long], {}, 10).adding_to(CandidatePool([short[4]], {}, 10), 3)

    assert set(kept.candidates) == {long[0], short[0], short[1], short[4]}
