"""Orders the candidates from the two arms of hybrid search. docs/search.md says how, and how well."""

from kith.search.ranking.dates import candidate_periods
from kith.search.ranking.matching import term_weights
from kith.search.ranking.models import Candidate, Corpus, Hit, Role
from kith.search.ranking.scoring import RERANKED, blend, rank

__all__ = ["RERANKED", "Candidate", "Corpus", "Hit", "Role", "blend", "candidate_periods", "rank", "term_weights"]
