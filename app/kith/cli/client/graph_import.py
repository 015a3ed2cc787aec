"""Sends another memory system's entities and relations. Each function returns whether anything was skipped."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kith.cli.client import markdown
from kith.cli.client.markdown import Call
from kith.cli.output import messages, plain, results
from kith.cli.readers.mcp_memory import Entity, Graph
from kith.core.ids import token
from kith.core.redaction import redact
from kith.runtime.client import Refused

_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { recordId entity { id } } }"
_RELATE = "mutation ($inputs: [RelateInput!]!) { relateMany(inputs: $inputs) { id } }"

Placed = tuple[str, Mapping[str, object]]
"""Where in the file an input is from, and the input."""


def import_graph(call: Call, graph: Graph, source: str) -> bool:
    records = [(f"The entity of line {each.line}", each.record(source)) for each in graph.entities.values()]
    answers = zip(graph.entities, _answers(call, _RESOLVE, records), strict=True)
    filed = {name: answer for name, answer in answers if answer}
    results.print(f"Entities: {len(filed):,} of {len(records):,} are stored.")
    if len(filed) < len(records):
        messages.print("The observations and relations of the skipped entities are skipped too.")

    entries = [
        each for name, it in filed.items() for each in _entries(graph.entities[name], it["entity"]["id"], source)
    ]
    markdown.send(entries, lambda batch: markdown.tally(call(markdown.MEMORIZE, inputs=batch)))

    ends = {name: {"recordId": each["recordId"]} for name, each in filed.items()}
    relations = [
        (f"Line {line}", {"subject": ends[subject], "type": kind, "object": ends[other]})
        for line, subject, kind, other in graph.relations
        if subject in ends and other in ends
    ]
    return relate(call, relations) or len(filed) < len(records)


def relate(call: Call, relations: Sequence[Placed]) -> bool:
    stored = sum(map(bool, _answers(call, _RELATE, relations)))
    if relations:
        results.print(f"Relations: {stored:,} of {len(relations):,} are stored.")
    return stored < len(relations)


def _entries(entity: Entity, entity_id: str, source: str) -> Iterator[dict[str, object]]:
    """An observation has no id. A hash of its words would let a redacted number be guessed, so that is left out."""
    alike: Counter[str] = Counter()
    for text in dict.fromkeys(entity.observations):
        alike[redacted := redact(text).text] += 1
        known_as = token(source, entity.name, redacted, str(alike[redacted]))
        yield {"content": text, "entityIds": [entity_id], "sourceId": known_as, "sourceType": source}


def _answers(call: Call, document: str, inputs: Sequence[Placed]) -> Iterator[Any]:
    """None for one that is refused, which is reported."""
    for batch in markdown.batches(inputs):
        for (place, _), answer in markdown.each_answer(call, document, batch, lambda each: each[1]):
            if isinstance(answer, Refused):
                messages.print(plain(f"{place} is skipped. {answer.message}"))
            yield None if isinstance(answer, Refused) else answer
