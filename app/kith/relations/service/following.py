"""Follows up to two relations from the entities that a question names."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kith.core.caller import Caller
from kith.core.text.words import query_terms
from kith.db.database import Runner
from kith.relations import questions
from kith.relations.models import WORKS_AT, RelationFilter, Sight, Step, Trail
from kith.relations.questions import Cue
from kith.relations.repository import relations
from kith.search.models import Employer
from kith.search.ranking.models import Lead
from kith.search.subjects import QuestionSubject, Reached

_DEPTH, _WIDEST, _MOST_REACHED = 2, 20, 300
"""The second relation is followed from so many entities, and either leads to at most so many."""
_ASKED, _PASSED, _NEARBY = 1.0, 0.75, 0.4
"""The shares of the entities that the question describes, of those on the way, and of any others that are related."""


@dataclass(slots=True)
class Following:
    """For one search, by a key with `records`."""

    runner: Runner
    caller: Caller
    question: str
    answers: Sequence[Trail] = field(default=(), init=False)
    """Afterwards, the relations that the question asks for, if it asks for no more."""

    async def __call__(self, subject: QuestionSubject) -> list[Reached]:
        former, sight = questions.asks_for_former(self.question), Sight.of(self.caller, conversations=False)
        unused, used = questions.cues(subject.gapped), list[Cue]()
        trails, seen, reached = dict.fromkeys(subject.entities, Trail()), set(subject.entities), list[Reached]()
        for _ in range(_DEPTH):
            start, wanted = list(trails)[:_WIDEST], RelationFilter(history=former)
            around = await relations.steps(self.runner, sight, start, wanted, thorough=True)
            steps = [(at, step) for at, own in around.items() for step in own.steps if step.other(at) not in seen]
            cue, meant = next(((each, found) for each in unused if (found := each.select(steps))), (None, steps))
            meant = _in_time(meant, former=former and cue is not None)
            trails = {step.other(at): Trail((*trails[at].steps, step)) for at, step in meant[:_MOST_REACHED]}
            seen |= trails.keys()
            if cue:
                unused.remove(cue)
                used.append(cue)
                reached = [each._replace(lead=Lead(_PASSED, each.lead.terms, each.lead.via)) for each in reached]
                self.answers = list(trails.values()) if questions.only_asks_who(unused) else ()
            gapped = questions.without(subject.gapped, used)
            lead = self._lead(gapped, trails) if cue else Lead(_NEARBY, (), _via(trails))
            employers = {at for at, step in meant if step.type == WORKS_AT and at == step.object_id and around[at].hub}
            reached += [Reached(lead, gapped, list(trails))] if trails else []
            reached += [Reached(lead, gapped, staff_of=Employer(each, records=True)) for each in sorted(employers)]
            if not (cue and trails):
                break
        return sorted(reached, key=lambda each: -each.lead.share)

    def _lead(self, gapped: str, trails: dict[str, Trail]) -> Lead:
        asked, rest = (set(query_terms(each, self.caller.organization.stemming)) for each in (self.question, gapped))
        return Lead(_ASKED, sorted(asked - rest), _via(trails))


def _in_time(steps: list[tuple[str, Step]], *, former: bool) -> list[tuple[str, Step]]:
    """Those that have ended, if they are asked for and there are any."""
    return [each for each in steps if former and each[1].ended] or [each for each in steps if not each[1].ended]


def _via(trails: dict[str, Trail]) -> dict[str, str]:
    return {entity_id: trail.text for entity_id, trail in trails.items()}
