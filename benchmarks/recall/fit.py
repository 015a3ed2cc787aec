"""Fits the network that orders turns, the weights of relevance and the questions' adapter, and saves them.

    python -m benchmarks.recall.fit --data DIR [--folds N]

It needs PyTorch. The chats that `datasets.HELD_OUT` names take no part. With `--folds` it writes nothing, and prints
how the rest fare in cross-validation. Candidates are chosen in memory, as the indexes would choose them.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import cycle

import numpy as np
import torch

from benchmarks.recall import datasets
from benchmarks.recall.datasets import Chat, Question
from benchmarks.support import data
from kith.core.text.words import ENGLISH, query_terms, terms
from kith.core.time import micros
from kith.core.vectors import unit
from kith.ml.encoders import OnnxEncoder
from kith.notebooks.models.turns import role_of
from kith.search.chunking import pieces
from kith.search.periods import mentioned_periods, periods
from kith.search.ranking import Candidate, Corpus, candidate_periods, dialogue, rank, term_weights
from kith.search.ranking.fitted import FILE, Adapter, Fitted
from kith.search.ranking.matching import Matches
from kith.search.ranking.models import TURNS
from kith.search.ranking.neighbours import neighbours
from kith.search.ranking.questions import first_person, wordings
from kith.search.ranking.scoring import evidence
from kith.search.service.candidates import quota
from kith.search.subjects import subject

ASKED_AT = datetime(2027, 1, 1, tzinfo=UTC)
HIDDEN, NETWORKS, STEPS, DECAY = 12, 5, 200, 4e-3
WEIGHTS = {"beam": 3.5, "locomo": 1.0, "story": 1.0}
KEPT = 0.9
RIDGE, GAIN, RANK, ADAPTER_FOLDS = 4, 2.5, 64, 6
LINKED, MISLINKED = 0.15, 0.03
"""For each fact that changes, the chance that its two statements are linked, and that two others are, wrongly."""
_encoder = cache(OnnxEncoder)


@cache
def embed(text: str) -> np.ndarray:
    return _encoder().query(text)


@dataclass(frozen=True)
class Search:
    chat: Chat
    question: Question
    arguments: tuple
    """Those of `rank`."""


def passages(chat: Chat) -> tuple[list[Candidate], np.ndarray]:
    chance, links = random.Random(chat.name), {}
    own = [place for place, message in enumerate(chat.messages) if message.role == "user"]
    for question in (each for each in chat.questions if each.stale):
        if chance.random() < LINKED:
            links[chat.holding(question.stale)[0]] = str(question.evidence[0])
        if chance.random() < MISLINKED:
            old, new = sorted(chance.sample(own, 2))
            links[old] = str(new)
    found, vectors, positions = [], [], Counter()
    for place, (side, text, session, at) in enumerate(chat.messages):
        role = role_of("contact" if side == "user" else "agent", text)
        dates = [micros(moment) for each in mentioned_periods(text, at) for moment in (each.start, each.end)]
        where = micros(at), str(session), positions[session], (), links.get(place)
        for ordinal, piece in enumerate(pieces(text)):
            found.append(Candidate(str(place), ordinal, 0, " ".join(terms(piece)), *where, role=role, dates=dates))
            vectors.append(embed(piece))
        positions[session] += 1
    return found, np.stack(vectors)


def fit_adapter(chats: Sequence[Chat]) -> Adapter:
    """A ridge regression from the stories' questions to the person's words that answer them."""
    pairs = [
        (embed(first_person(question.text)), embed(chat.messages[question.evidence[0]].text))
        for chat in chats
        for question in chat.questions
        if chat.kind == "story" and question.kind in ("now", "before", "lasting")
    ]
    asked, said = map(np.stack, zip(*pairs, strict=True))
    x, y = asked - asked.mean(axis=0), said - said.mean(axis=0)
    down, sizes, up = np.linalg.svd(np.linalg.solve(x.T @ x + RIDGE * np.eye(x.shape[1]), x.T @ y))
    return Adapter(asked.mean(axis=0), GAIN * down[:, :RANK] * sizes[:RANK], up[:RANK])


class Store:
    """A chat's passages, as turns or else as entries that are linked to their speakers."""

    def __init__(self, chat: Chat, *, entries: bool = False) -> None:
        self.chat, self.names = chat, {}
        self.passages, self.vectors = passages(chat)
        if entries:
            speakers = [chat.messages[int(each.owner)].text.partition(":")[0] for each in self.passages]
            self.passages = [p._replace(role=None, entities=[s]) for p, s in zip(self.passages, speakers, strict=True)]
            self.names = {speaker: speaker for speaker in speakers}
        self.terms = [set(each.words.split()) for each in self.passages]
        self.corpus = Corpus(len(self.terms), Counter(term for own in self.terms for term in own), self.names)

    def search(self, question: Question, limit: int, adapter: Adapter) -> Search:
        text, meant = question.text if self.names else first_person(question.text), periods(question.text, ASKED_AT)
        weights = term_weights(query_terms(text), self.corpus.size, self.corpus.frequencies)
        spans = [range(micros(each.start), micros(each.end)) for each in candidate_periods(meant)]
        words = [
            sum(weights[term] for term in own & weights.keys())
            + 5 * any(at in span for span in spans for at in (each.at, *each.dates[::2]))
            for own, each in zip(self.terms, self.passages, strict=True)
        ]

        def nearest(rows: Sequence[int], vector: np.ndarray, most: int) -> dict[int, float]:
            cosines = (self.vectors @ vector).tolist()
            by_words = sorted((row for row in rows if words[row]), key=lambda row: -words[row])
            return {row: cosines[row] for row in sorted(rows, key=lambda row: -cosines[row])[:most] + by_words[:most]}

        vector, found = embed(text) if self.names else adapter(text, unit(sum(map(embed, wordings(text))))), {}
        for role in (None, *TURNS):
            rows = [row for row, each in enumerate(self.passages) if each.role == role]
            found |= nearest(rows, vector, quota(limit, role))
        if named := subject(text, self.names, [self.passages[row] for row in found]):
            vector = embed(named.rest)
            for entity in named.entities:
                rows = [row for row, each in enumerate(self.passages) if entity in each.entities]
                others = {row: found[row] for row in found.keys() - rows}
                found = others | nearest(rows, vector, quota(limit))
        pool = [self.passages[row]._replace(similarity=found[row]) for row in sorted(found)]
        places, successors = neighbours(pool, weights), {each.replaced_by for each in pool}
        pool += [
            each._replace(similarity=float(self.vectors[row] @ vector))
            for row, each in enumerate(self.passages)
            if row not in found and not each.ordinal and (each[5:7] in places or each.owner in successors)
        ]
        return Search(self.chat, question, (text, pool, self.corpus, meant))


def searches(chat: Chat, limits: Sequence[int], adapter: Adapter, *, entries: bool = False) -> list[Search]:
    """Each question once, with the candidates of a search for one of these numbers of hits."""
    store = Store(chat, entries=entries)
    return [store.search(question, limit, adapter) for question, limit in zip(chat.questions, cycle(limits))]


def fit_network(fitting: Sequence[Search]) -> dialogue.Network:
    """Each piece of evidence should win a softmax against the turns that are none. Several networks are averaged."""
    inputs, groups, shares = [], [], []
    for group, search in enumerate(each for each in fitting if each.question.evidence):
        matches, wanted = Matches(*search.arguments), set(search.question.evidence)
        rows, signals = dialogue.signals(matches, dialogue.spoken(matches.passages, ENGLISH))
        inputs.append(np.stack(list(signals.values()), axis=1))
        groups += [group] * len(rows)
        shares += [WEIGHTS[search.chat.kind] / len(wanted) * (int(matches.passages[r].owner) in wanted) for r in rows]
    x, group, share = torch.tensor(np.concatenate(inputs)).float(), torch.tensor(groups), torch.tensor(shares)
    right = share > 0

    def loss(linear, hidden, bias, output):
        odds = (x @ linear + torch.relu(x @ hidden + bias) @ output).clamp(max=60).exp()
        rivals = torch.zeros(len(inputs)).index_add(0, group, odds * ~right)[group[right]]
        penalty = DECAY * (hidden.square().sum() + output.square().sum()) + 1e-3 * linear.square().sum()
        return share[right] @ torch.log1p(rivals / odds[right]) / share.sum() + penalty

    torch.manual_seed(0)
    shapes = x.shape[1], (x.shape[1], HIDDEN), HIDDEN, HIDDEN
    linear, hidden, bias, output = zip(
        *(minimize(loss, [0.1 * torch.randn(shape) for shape in shapes], STEPS, 0.05) for _ in range(NETWORKS)),
        strict=True,
    )
    return dialogue.Network(np.mean(linear, axis=0), np.hstack(hidden), np.hstack(bias), np.hstack(output) / NETWORKS)


def fit_relevance(fitting: Sequence[Search]) -> np.ndarray:
    """A story's best passage should tell whether it answers the question. A relevance of 0.5 keeps `KEPT` of those."""
    stories = [each for each in fitting if each.chat.kind == "story"]
    rows = [torch.tensor(evidence(Matches(*each.arguments))).float() for each in stories]
    x = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
    answered = torch.tensor([float(bool(each.question.evidence)) for each in stories])
    balance = torch.where(answered > 0, 1 / answered.sum(), 1 / (1 - answered).sum())

    def best(weights):
        return (x @ weights - 99 * (1 - x[..., 0])).max(dim=1).values

    def loss(weights):
        return torch.nn.functional.binary_cross_entropy_with_logits(best(weights), answered, balance, reduction="sum")

    [weights] = minimize(loss, [torch.tensor([-3.0, 10, 0, 0, 0])], 400, 0.2)
    weights[0] -= best(torch.tensor(weights).float())[answered > 0].quantile(1 - KEPT).item()
    return weights


def minimize(loss, weights: Sequence[torch.Tensor], steps: int, rate: float) -> list[np.ndarray]:
    optimizer = torch.optim.Adam([each.requires_grad_() for each in weights], rate)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = rate * (1 - step / steps)
        optimizer.zero_grad()
        loss(*weights).backward()
        optimizer.step()
    return [each.detach().double().numpy() for each in weights]


def cross_validate(asked: Sequence[Search], folds: int) -> None:
    fold = {name: number % folds for number, name in enumerate(sorted({each.chat.name for each in asked}))}
    results = defaultdict(list)
    for left_out in range(folds):
        fitting = [each for each in asked if fold[each.chat.name] != left_out]
        model = Fitted(fit_network(fitting), fit_relevance(fitting), None)
        for search in (each for each in asked if fold[each.chat.name] == left_out):
            hits, wanted, kind = rank(*search.arguments, model), set(search.question.evidence), search.chat.kind
            if kind == "story":
                results["kept" if wanted else "none"].append(any(h.relevance >= 0.5 for h in hits) == bool(wanted))
            for best in (1, 5) if kind == "story" else (10, 25) if wanted else ():
                found = wanted.intersection(int(hit.owner) for hit in hits[:best])
                results[f"{kind} recall@{best}"] += [len(found) / len(wanted)] if wanted else []
    for name, values in sorted(results.items()):
        print(f"{name}: {100 * np.mean(values):.1f} over {len(values)}")


def main() -> None:
    parser = data.arguments(__doc__)
    parser.add_argument("--folds", type=int, help="cross-validate with so many, and write nothing")
    options = parser.parse_args()
    chats = [*datasets.beam(options.data), *datasets.locomo(options.data), *datasets.fitting_stories()]
    chats, asked = [chat for chat in chats if chat.name not in datasets.HELD_OUT], []
    for fold in range(ADAPTER_FOLDS):  # The rest must not learn to trust an adapter that has seen the answers.
        own = chats[fold::ADAPTER_FOLDS]
        adapter = fit_adapter([chat for chat in chats if chat not in own])
        asked += [search for chat in own for search in searches(chat, (10, 37), adapter)]
    asked += [each for chat in chats if chat.kind == "locomo" for each in searches(chat, [10], adapter, entries=True)]
    if options.folds:
        cross_validate(asked, options.folds)
        return
    arrays = fit_network(asked)._asdict() | fit_adapter(chats)._asdict() | {"relevance": fit_relevance(asked)}
    np.savez(FILE, **{name: values.astype(np.float16) for name, values in arrays.items()})


if __name__ == "__main__":
    main()
