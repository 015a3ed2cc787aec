"""Takes a person out of the texts that stay."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any

from kith.core.changes import Action, Subject
from kith.core.concurrency.offload import compute
from kith.core.graph import Node
from kith.core.organization import Organization
from kith.core.pii import index
from kith.core.pii import index as pii_index
from kith.core.text.words import terms
from kith.db import graph_stream
from kith.db.database import Runner
from kith.db.writer import Transaction
from kith.entities.repository import entities, key_holders
from kith.entities.service.resolver import read_again
from kith.privacy import repository, subjects
from kith.privacy.blanking import Eraser, Name
from kith.privacy.models import MOST_LEFT, Left, LeftKind, LeftReason
from kith.privacy.rewriting import Rewriter
from kith.privacy.service.holdings import Belongings
from kith.privacy.subjects import DataSubject
from kith.search.models import Passage
from kith.search.repository import lucene, passages
from kith.search.service.indexing import Earlier, Indexer

_MOST_SPELLINGS = 16


@dataclass(slots=True)
class BlankingPlan:
    org: str
    eraser: Eraser
    queries: Collection[str]
    """For the index of personal data."""
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By the place of each node."""
    blanked: list[tuple[Node, Node]] = field(default_factory=list)
    """The things that change, or whose parts do, as they are before and after."""
    memories: list[tuple[Node, Node]] = field(default_factory=list)
    """The same for the memories whose texts change, which may be parts."""
    left: list[Left] = field(default_factory=list)


async def plan(runner: Runner, org: str, theirs: Belongings, salt: str, language: str) -> BlankingPlan:
    """It changes nothing. Its time follows the texts that hold the person's identifiers or name."""
    subject, name = theirs.subject, subjects.name(theirs.subject)
    queries = {term for each in theirs.identifiers for term in each.terms(org)}
    made = BlankingPlan(org, Eraser(theirs.identifiers, name), queries)
    rewriter = Rewriter(made.eraser, {record.key for record in subject.records}, salt)
    going = {record.id for record in subject.records}.union(*(each.going for each in theirs.holdings))

    namespaces = index.namespace_terms(org, subject.user_ids)
    units = await repository.indexed(runner, org, queries | namespaces)
    units |= await repository.indexed(runner, org, *_by_name(org, name, language), limit=len(going) + MOST_LEFT)
    mentioning = {unit for each in theirs.holdings for unit in each.mentioning}
    units.update(mentioning, *(each.linked for each in theirs.holdings))
    found = await graph_stream.with_parts(runner, org, [unit for unit in units if unit.key not in going])
    others = await _other_names(runner, org, [next(iter(nodes.values())) for nodes in found.values()], subject)

    def rewrite() -> None:
        for (label, key), nodes in sorted(found.items()):
            nodes = {at: node for at, node in nodes.items() if node.properties.get("revision_id") not in going}
            hit = [
                node for node in nodes.values() if not queries.isdisjoint(node.properties.get("pii_terms", "").split())
            ]
            identified, touched, after = any(map(rewriter.identifies, hit)), False, []
            for at, node in reversed(nodes.items()):
                about = identified or any(each.is_about(node) for each in theirs.holdings)
                whole = node.rules.part_of is None
                if changes := rewriter.changes(
                    node, theirs=about, others=others.get(key, ()), touched=whole and touched
                ):
                    made.changes[at], touched = changes, True
                after.append(_with(node, changes))
                if changes and node.is_memory:
                    made.memories.append((node, after[-1]))
            if touched:
                made.blanked.append((node, after[-1]))
            if any(map(rewriter.names, after)) or ((label, key) in mentioning and not touched):
                made.left.append(Left(LeftKind.of(node), key, LeftReason.SAME_NAME))
            elif not namespaces.isdisjoint(after[-1].properties.get("pii_terms", "").split()):
                made.left.append(Left(LeftKind.of(node), key, LeftReason.NAMESPACE))

    await compute(sum(len(str(node.properties)) for nodes in found.values() for node in nodes.values()), rewrite)
    return made


async def embed(indexer: Indexer, made: BlankingPlan, embedded: dict[Sequence[str], list[Passage]]) -> None:
    """Add the passages that the plan needs to `embedded`, by their texts."""
    memories = [(before, tuple(after.texts())) for before, after in made.memories]
    missing = [(before, texts) for before, texts in memories if texts not in embedded]
    earlier = Earlier(made.org, {before.unit.key: before.texts() for before, _ in missing})
    wanted = [texts for _, texts in missing]
    embedded.update(zip(wanted, await indexer.passages(wanted, earlier), strict=True))


async def apply(
    transaction: Transaction,
    organization: Organization,
    made: BlankingPlan,
    embedded: Mapping[Sequence[str], list[Passage]],
) -> None:
    await graph_stream.set_properties(transaction, made.org, made.changes)
    things = [after for _, after in made.blanked]
    for node in things:
        transaction.record(Subject(LeftKind.of(node)), Action.UPDATED, [node.unit.key])
    memories = [after for _, after in made.memories]
    for node in memories:
        transaction.record(Subject(node.rules.subject or ""), Action.UPDATED, [node.unit.key])
    await passages.remove(transaction, [node.unit.key for node in memories], reworded=True)
    await passages.add(transaction, [(node.metadata(), embedded[tuple(node.texts())]) for node in memories])
    await read_again(transaction, organization, [node for node in things if node.kind == "Record"])


def _by_name(org: str, name: Name, language: str) -> tuple[list[str], list[str]]:
    """Queries for the texts with their whole name: of the index of personal data, and of the passages' words."""
    given, family = sorted(name.given), sorted(name.family)
    names = [*sorted(name.written), *map(" ".join, product(given, family))]
    names = list(islice(names, _MOST_SPELLINGS))
    return (
        [" ".join(f"+{term}" for term in found) for each in names if (found := pii_index.word_terms(org, each))],
        [
            " ".join(f"+words:{lucene.quoted(t)}" for t in stems)
            for each in names
            if (stems := terms(each, language)[:32])
        ],
    )


async def _other_names(
    runner: Runner, org: str, things: Collection[Node], subject: DataSubject
) -> dict[str, list[str]]:
    """The names of the other people whom each thing is about."""
    linked = {node.properties["id"]: node.linked("ABOUT", "DESCRIBES") for node in things}
    known = await entities.by_ids(runner, org, {each for ids in linked.values() for each in ids})
    keys = {node.properties["id"]: key for node in things if (key := node.properties.get("contact_key"))}
    holders = await key_holders.of(runner, org, set(keys.values()))
    names = {}
    for key, ids in linked.items():
        whom = [(each, known[each].label) for each in ids if each in known]
        whom += [(holder.id, holder.label) for holder in holders.get(keys.get(key, ""), ())]
        names[key] = [label for entity_id, label in whom if label and entity_id != subject.entity_id]
    return names


def _with(node: Node, changes: Mapping[str, Any]) -> Node:
    return replace(node, properties={k: v for k, v in {**node.properties, **changes}.items() if v is not None})
