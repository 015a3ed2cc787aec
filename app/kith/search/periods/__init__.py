"""Time in English: the periods that a question is about, and the dates that a statement mentions."""

from kith.search.periods.calendar import Period
from kith.search.periods.questions import periods
from kith.search.periods.statements import DateMention, annotated, mentioned_periods, mentions

__all__ = ["DateMention", "Period", "annotated", "mentioned_periods", "mentions", "periods"]
