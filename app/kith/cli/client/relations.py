"""`kith relation`."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any

import typer

from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, Url
from kith.cli.output import AsJson, messages, print_json, print_table
from kith.runtime.client import Remote

app = typer.Typer(help="State, list and end relations between entities.", no_args_is_help=True)

End = Annotated[str, typer.Argument(help="An entity's id, whole name or email address, or user:ID.")]
Until = Annotated[str | None, typer.Option(metavar="TIME", help="When it stopped, or will stop, being true.")]

_RELATION = """id type role validFrom validUntil origin statedBy confirmed recordId memoryId quotation
  subject { id label } object { id label }"""
_RELATE = f"mutation ($input: RelateInput!) {{ relate(input: $input) {{ {_RELATION} }} }}"
_END = f"mutation ($id: ID!, $until: DateTime) {{ endRelation(id: $id, until: $until) {{ {_RELATION} }} }}"
_LIST = f"""query ($of: RelationEnd!, $type: String, $asOf: DateTime, $history: Boolean!, $after: String) {{
  relations(of: $of, type: $type, asOf: $asOf, history: $history, after: $after) {{
    nodes {{ {_RELATION} }} pageInfo {{ hasNextPage endCursor }}
  }}
}}"""


@app.command()
def add(
    subject: End,
    type_: Annotated[str, typer.Argument(metavar="TYPE", help="works_at, reports_to, part_of, family, or your own.")],
    object_: End,
    role: Annotated[str | None, typer.Option(help="What the subject is to the object, such as sister.")] = None,
    since: Annotated[str | None, typer.Option(metavar="TIME", help="When it became true. The default is now.")] = None,
    until: Until = None,
    agent: AgentName = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """State a relation. Stating it again changes nothing."""
    given = {"subject": _end(subject), "type": type_, "object": _end(object_), "role": role}
    made = Remote(url, api_key, agent)(_RELATE, input=given | {"validFrom": since, "validUntil": until})
    return print_json(made) if as_json else _print([made])


@app.command("list")
def listed(
    of: End,
    type_: Annotated[str | None, typer.Option("--type", help="Only those of this type.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="TIME", help="Those that were true then.")] = None,
    history: Annotated[bool, typer.Option("--history", help="Also those that have ended.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="How many to show. The default is all of them.")] = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """List an entity's relations, newest first."""
    found = list(islice(Remote(url, api_key).nodes(_LIST, of=_end(of), type=type_, asOf=as_of, history=history), limit))
    return print_json(found) if as_json else _print(found) if found else messages.print("No relations found.")


@app.command()
def end(
    id_: Annotated[str, typer.Argument(metavar="ID", help="The relation's id.")],
    until: Until = None,
    agent: AgentName = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Say that a relation is no longer true."""
    ended = Remote(url, api_key, agent)(_END, id=id_, until=until)
    return print_json(ended) if as_json else _print([ended])


def _end(typed: str) -> dict[str, Any]:
    from pydantic.alias_generators import to_camel

    from kith.core.inputs import parse
    from kith.relations.models import RelationEnd

    return {to_camel(name): value for name, value in parse(RelationEnd, typed)}


def _print(relations: Sequence[dict[str, Any]]) -> None:
    def row(its: dict[str, Any]) -> Sequence[object]:
        subject, other = (its[side]["label"] or its[side]["id"] for side in ("subject", "object"))
        origin = its["origin"].lower() + ("" if its["confirmed"] else ", unconfirmed")
        times = (its["validFrom"][:10], (its["validUntil"] or "")[:10])
        return its["id"], subject, its["type"], other, its["role"], *times, origin

    print_table(("ID", "SUBJECT", "TYPE", "OBJECT", "ROLE", "FROM", "UNTIL", "ORIGIN"), map(row, relations))
