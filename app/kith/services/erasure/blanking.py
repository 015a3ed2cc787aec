"""Takes a person out of the texts that stay."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any

from kith.domain import entry_indexing, graph_rules, pages, pii_index
from kith.domain.blanking import Eraser
from kith.domain.changes import Action, Subject
from kith.domain.erasure import MOST_LEFT, Left, LeftKind, LeftReason
from kith.domain.graph import MEMORIES, Node
from kith.domain.indexing import Passage
from kith.domain.notebooks.readers import Reader
from kith.domain.organizations import Organization
from kith.domain.passages import pieces
from kith.domain.rewriting import Rewriter
from kith.domain.words import terms
from kith.services.erasure.belongings import Belongings
from kith.services.filing import read_again
from kith.services.indexing import Earlier, Indexer
from kith.services.offload import compute
from kith.store import entities, erasure, lucene, passages
from kith.store.database import Runner
from kith.store.erasure import Reread
from kith.store.notebooks import contacts, note_lists
from kith.store.spool import Unit
from kith.store.writer import Transaction

_MOST_SPELLINGS = 16


@dataclass(slots=True)
class Plan:
    org: str
    changes: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By the place of each node."""
    blanked: list[tuple[Node, Node]] = field(default_factory=list)
    """The things that change, or whose parts do, as they are before and after."""
    rereads: list[Reread] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)


async def plan(runner: Runner, org: str, theirs: Belongings, salt: str) -> Plan:
    """It changes nothing. Its time follows the texts that hold the person's identifiers or name."""
    records = theirs.found.held.records
    rewriter = Rewriter(Eraser(theirs.identifiers, theirs.name), {record.key for record in records}, salt)
    kept, held = theirs.kept, [each.id for each in theirs.kept.conversations]
    going = {*theirs.own_entries, *theirs.pages, *kept.ids, *(record.id for record in records)}
    learned = await note_lists.of_conversations(runner, Reader(org, expired_too=True), held)
    linked = {note.id for notes in learned.values() for note in notes}

    certain = (each.value.partition(";")[0] for each in theirs.identifiers if each.certain)
    queries = {term for value in certain for term in pii_index.identifier_terms(org, value)}
    namespaces = pii_index.namespace_terms(org, theirs.found.user_ids)
    units = await erasure.indexed(runner, org, queries | namespaces)
    units |= await erasure.indexed(runner, org, *_by_name(org, theirs), limit=len(going) + MOST_LEFT)
    units |= {Unit("Memory", each) for each in linked}
    wanted = {unit for unit in units if unit.key not in going and unit not in theirs.entry_nodes}
    found = {**theirs.entry_nodes, **await erasure.texts(runner, org, wanted)}
    others = await _other_names(runner, org, [next(iter(nodes.values())) for nodes in found.values()], theirs)

    def rewrite() -> Plan:
        made = Plan(org)
        # What was theirs alone loses all of its words anyway.
        purged = theirs.own_revisions.keys() | theirs.page_revisions.keys()
        for (_, key), nodes in sorted(found.items()):
            nodes = {at: node for at, node in nodes.items() if node.properties.get("revision_id") not in purged}
            identified = key in linked or any(map(rewriter.identifies, nodes.values()))
            history, after = theirs.histories.get(key), []
            for at, node in nodes.items():
                about = identified or bool(history and history.about(node.properties.get("until")))
                if changes := rewriter.changes(node, theirs=about, others=others.get(key, ())):
                    made.changes[at] = changes
                after.append(_with(node, changes))
            whole, kind = next(iter(nodes.values())), LeftKind((after[0].kind or "").lower())
            if not made.changes.keys().isdisjoint(nodes):
                made.blanked.append((whole, after[0]))
                if whole.properties.get("lease"):  # A noticing job that is under way has read the old words.
                    made.changes.setdefault(next(iter(nodes)), {})["lease"] = None
            if any(map(rewriter.names, after)):
                made.left.append(Left(kind, key, LeftReason.SAME_NAME))
            elif kind is LeftKind.PAGE and not namespaces.isdisjoint(after[0].properties.get("pii_terms", "").split()):
                made.left.append(Left(kind, key, LeftReason.NAMESPACE))
        return made

    made = await compute(sum(len(str(node.properties)) for nodes in found.values() for node in nodes.values()), rewrite)
    for reread in await erasure.rereads(runner, org, queries):
        if going.isdisjoint((reread.note_id, reread.conversation_id)) and rewriter.eraser.identifies(reread.words):
            blanked = rewriter.eraser.blank(reread.words, theirs=True, others=others.get(reread.note_id, ()))
            made.rereads.append(replace(reread, words=blanked))
    return made


async def embed(indexer: Indexer, made: Plan, embedded: dict[Sequence[str], list[Passage]]) -> None:
    """Add the passages that the plan needs to `embedded`, by their texts."""
    memories = [(before, _texts(after)) for before, after in made.blanked if before.kind in MEMORIES]
    missing = [(before, texts) for before, texts in memories if texts not in embedded]
    earlier = Earlier(made.org, {before.properties["id"]: _texts(before) for before, _ in missing})
    wanted = [texts for _, texts in missing]
    embedded.update(zip(wanted, await indexer.passages(wanted, earlier), strict=True))


async def apply(
    transaction: Transaction, organization: Organization, made: Plan, embedded: Mapping[Sequence[str], list[Passage]]
) -> None:
    await erasure.rewrite(transaction, made.org, made.changes)
    await erasure.rewrite_rereads(transaction, made.rereads)
    things = [after for _, after in made.blanked]
    for node in things:
        transaction.record(Subject((node.kind or "").lower()), Action.UPDATED, [node.properties["id"]])
    memories = [node for node in things if node.kind in MEMORIES]
    await passages.remove(transaction, [node.properties["id"] for node in memories])
    await passages.add(transaction, [(graph_rules.card(node), embedded[_texts(node)]) for node in memories])
    await read_again(transaction, organization, [node for node in things if node.kind == "Record"])


def _by_name(org: str, theirs: Belongings) -> tuple[list[str], list[str]]:
    """Queries for the texts with their whole name: of the index of personal data, and of the passages' words."""
    given, family = sorted(theirs.name.given), sorted(theirs.name.family)
    names = [*sorted(theirs.name.written), *map(" ".join, product(given, family))]
    names = list(islice(names, _MOST_SPELLINGS))
    return (
        [" ".join(f"+{term}" for term in found) for name in names if (found := pii_index.word_terms(org, name))],
        [" ".join(f"+words:{lucene.quoted(t)}" for t in stems) for name in names if (stems := terms(name)[:32])],
    )


async def _other_names(runner: Runner, org: str, things: Collection[Node], theirs: Belongings) -> dict[str, list[str]]:
    """The names of the other people whom each thing is about."""
    linked = {node.properties["id"]: node.linked("ABOUT", "DESCRIBES") for node in things}
    known = await entities.by_ids(runner, org, {each for ids in linked.values() for each in ids})
    keys = {node.properties["id"]: key for node in things if (key := node.properties.get("contact_key"))}
    holders = await contacts.holders(runner, org, set(keys.values()))
    names = {}
    for key, ids in linked.items():
        whom = [(each, known[each].label) for each in ids if each in known]
        whom += [(holder.id, holder.label) for holder in holders.get(keys.get(key, ""), ())]
        names[key] = [label for entity_id, label in whom if label and entity_id != theirs.found.entity_id]
    return names


def _with(node: Node, changes: Mapping[str, Any]) -> Node:
    return replace(node, properties={k: v for k, v in {**node.properties, **changes}.items() if v is not None})


def _texts(memory: Node) -> tuple[str, ...]:
    """What search reads of it."""
    values = memory.properties
    if memory.kind == "Note":
        return tuple(pieces(values["content"]))
    if memory.kind == "Page":
        return tuple(pages.texts(values["key"], values["content"]))
    wording = entry_indexing.Wording(
        values["title"], values.get("summary"), values.get("content"), values.get("tags", ())
    )
    return () if values.get("purged") else tuple(wording.texts())
