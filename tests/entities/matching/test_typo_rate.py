"""What an organization's typos make of names that are a letter apart."""

from datetime import UTC, datetime

import pytest

from harness.pairwise import pair_counts
from harness.synthetic.population import population
from kith.entities.batch_resolver import BatchResolver
from kith.entities.matching import read_profile
from kith.entities.matching.typo_rate import TypoRate
from kith.entities.models import ReviewKind
from kith.entities.resolution import Incoming, ResolutionContext

CAREFUL = TypoRate(person_matches=1000, mistyped_person_matches=20)
MISTYPED = TypoRate(100, 30, 100, 30)
HOME = {"address": "12 Oak St", "city": "Ely", "zip": "60614"}
PHONE = {"phone": "312-555-0177", "dob": "2011-03-24"}


def file(records, typo_rate):
    resolver = BatchResolver(ResolutionContext(0, typo_rate, {}, {}, {}, {}, {}, {}), datetime(2026, 1, 1, tzinfo=UTC))
    incoming = (
        Incoming(str(n), "crm", str(n), "", read_profile(data, region="US"), "") for n, data in enumerate(records)
    )
    placed = [resolver.file(record) for record in incoming]
    return [resolver.current(each.entity_id) for each in placed], [review.kind for review in resolver.reviews]


@pytest.mark.parametrize(
    ("typo_rate", "one", "other", "shared", "asked"),
    [
        (CAREFUL, "Sarah Roe", "Sarap Roe", PHONE, ReviewKind.NEAR_MISS),
        (MISTYPED, "Sarah Roe", "Sarap Roe", PHONE, ReviewKind.PRESUMED_MATCH),
        (MISTYPED, "Jayden Roe", "Kayden Roe", PHONE, ReviewKind.NEAR_MISS),
        (MISTYPED, "Jayden Roe", "Jaylen Roe", PHONE, ReviewKind.NEAR_MISS),
        (MISTYPED, "Tran Van Minh", "Tran Duc Minh", HOME, ReviewKind.NEAR_MISS),
        (MISTYPED, "Sam Roe", "Sam Roe Jr", HOME, ReviewKind.NEAR_MISS),
    ],
)
def test_a_likely_typo_is_presumed_only_where_typos_are_common(typo_rate, one, other, shared, asked):
    entities, reviews = file([{"name": name} | shared for name in (one, other)], typo_rate)
    assert (len(set(entities)), reviews) == (2 if asked is ReviewKind.NEAR_MISS else 1, [asked])


def test_a_noisy_population_of_mostly_single_records_is_resolved():
    records = population(500, seed=7)
    entities, _ = file([data for _, data in records], TypoRate())
    right, true, found = pair_counts(list(zip((truth for truth, _ in records), entities, strict=True)))
    assert (right / found > 0.99, right / true > 0.96) == (True, True)
