"""`kith memorize`, `kith search` and `kith recall`."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any

import typer

from kith.cli.client import markdown
from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, Url
from kith.cli.output import AsJson, messages, print_json, print_table, results, say_redactions
from kith.core.errors import Invalid
from kith.runtime.client import Remote

User = Annotated[str | None, typer.Option(help="Your application's own id for the person.")]
Project = Annotated[str | None, typer.Option(help="The project.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", help="A tag. Repeat it for more.")]
Types = Annotated[list[str] | None, typer.Option("--type", help="Only entries of this type. Repeat it for more.")]
Fields = Annotated[
    list[str] | None,
    typer.Option("--field", metavar="NAME=VALUE", help="Who it is, such as email=bo@acme.test. Repeat it for more."),
]

_KINDS = ("entry", "note", "turn", "page", "relation")
_SHOWN_CHARACTERS = 200
_ENTRY = """id type status title summary content tags metadata sourceId sourceType project redactions occurredAt
  author { name } entities { id }"""
_MEMORIZE = (
    f"mutation ($input: MemorizeInput!) {{ memorize(input: $input) {{ created changed entry {{ {_ENTRY} }} }} }}"
)
_SEARCH = f"""query ($query: String!, $filter: EntryFilter, $contactKey: String, $kinds: [MemoryKind!], $limit: Int!,
  $minRelevance: Float!, $rerank: Boolean!) {{
  searchMemory(query: $query, filter: $filter, contactKey: $contactKey, kinds: $kinds, limit: $limit,
    minRelevance: $minRelevance, rerank: $rerank) {{
    id: memoryId kind occurredAt source excerpt relevance score mention via outdated {{ by since }}
    agent {{ name }} entry {{ {_ENTRY} }}
  }}
}}"""
_RECALL = f"""query ($id: ID, $fields: JSON, $filter: EntryFilter, $after: String) {{
  recall(entityId: $id, fields: $fields, filter: $filter, after: $after) {{
    nodes {{ {_ENTRY} }} pageInfo {{ hasNextPage endCursor }}
  }}
}}"""


def memorize(
    content: Annotated[str | None, typer.Argument(help="What to remember, or - to read standard input.")] = None,
    title: Annotated[str | None, typer.Option(help="The default is the start of the content.")] = None,
    type_: Annotated[
        str | None, typer.Option("--type", help="Such as decision, finding or goal. The default is knowledge.")
    ] = None,
    tags: Tags = None,
    entity: Annotated[list[str] | None, typer.Option(help="The id of an entity that it is about.")] = None,
    fields: Fields = None,
    user: User = None,
    project: Project = None,
    source_id: Annotated[str | None, typer.Option(help="Your id for it. The same id again updates the entry.")] = None,
    agent: AgentName = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Store an entry, and print its id."""
    remote = Remote(url, api_key, agent)
    given = {
        "content": markdown.decode(sys.stdin.buffer.read()) if content == "-" else content,
        "title": title,
        "type": type_ and _entry_type(type_),
        "tags": tags,
        "entityIds": entity,
        "entityFields": _named(fields),
        "userId": user,
        "project": project,
        "sourceId": source_id,
    }
    stored = remote(_MEMORIZE, input={name: value for name, value in given.items() if value is not None})
    if as_json:
        return print_json(stored)
    messages.print("Stored." if stored["created"] else "Updated." if stored["changed"] else "Nothing changed.")
    say_redactions(stored["entry"]["redactions"])
    return results.print(stored["entry"]["id"])


def search(
    query: Annotated[list[str], typer.Argument(help="A question or some words.")],
    types: Types = None,
    tags: Tags = None,
    entity: Annotated[str | None, typer.Option(help="Only what is about the entity with this id.")] = None,
    user: User = None,
    contact: Annotated[str | None, typer.Option(help="The person's phone number or email address.")] = None,
    project: Project = None,
    kinds: Annotated[
        list[str] | None, typer.Option("--kind", help="Only entry, note, turn or page. Repeatable.")
    ] = None,
    min_relevance: Annotated[float, typer.Option(min=0, max=1, help="Leave out the hits below this.")] = 0,
    agent: AgentName = None,
    author: Annotated[str | None, typer.Option(help="Only this agent's entries.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to show: at most 100.")] = 10,
    rerank: Annotated[bool, typer.Option("--rerank", help="Order the best ones with a slower, better model.")] = False,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Find entries, notes and pages by words and meaning, and the turns of a person whom you name."""
    wanted = _filter(types, tags, user, project) | {"entityId": entity, "author": author}
    how = {
        "contactKey": contact,
        "kinds": [_one_of(_KINDS, each, "--kind") for each in kinds or ()] or None,
        "minRelevance": min_relevance,
    }
    hits = Remote(url, api_key, agent)(_SEARCH, query=" ".join(query), filter=wanted, limit=limit, rerank=rerank, **how)
    if as_json:
        return print_json(hits)
    kind = {hit["id"]: _kind(hit["entry"]) if hit["entry"] else hit["kind"].lower() for hit in hits}
    rows = [(h["id"], h["occurredAt"][:10], kind[h["id"]], h["agent"]["name"], _excerpt(h)) for h in hits]
    headers = ("ID", "DATE", "TYPE", "AUTHOR", "EXCERPT")
    files = [h["source"] if h["entry"] and (h["entry"]["sourceType"] or "").startswith("folder:") else "" for h in hits]
    if any(files):
        return print_table((*headers, "FILE"), [(*row, file) for row, file in zip(rows, files, strict=True)])
    return print_table(headers, rows) if hits else messages.print("Nothing found.")


def recall(
    entity: Annotated[str | None, typer.Argument(help="An entity's id. Or give --field or --user.")] = None,
    fields: Fields = None,
    user: User = None,
    types: Types = None,
    tags: Tags = None,
    project: Project = None,
    limit: Annotated[int | None, typer.Option(min=1, help="How many to show. The default is all of them.")] = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """List the entries about one person or organization, newest first."""
    if entity is None and user is None and not fields:
        raise Invalid("Say whom to recall: an entity's id, --field NAME=VALUE or --user ID.")
    wanted = _filter(types, tags, user, project)
    entries = list(islice(Remote(url, api_key).nodes(_RECALL, id=entity, fields=_named(fields), filter=wanted), limit))
    return print_json(entries) if as_json else _print_entries(entries)


def _filter(types: list[str] | None, tags: list[str] | None, user: str | None, project: str | None) -> dict[str, Any]:
    return {"types": [_entry_type(each) for each in types or ()], "tags": tags, "userId": user, "project": project}


def _entry_type(typed: str) -> str:
    from kith.entries.models import EntryType

    return _one_of(list(EntryType), typed, "--type")


def _one_of(names: Sequence[str], typed: str, option: str) -> str:
    """As GraphQL spells it."""
    if typed.lower() not in names:
        raise Invalid(f"{option} must be one of {', '.join(names)}, not {typed}.")
    return typed.upper()


def _named(fields: list[str] | None) -> dict[str, str] | None:
    named: dict[str, str] = {}
    for field in fields or ():
        name, equals, value = (part.strip() for part in field.partition("="))
        if not (name and equals) or name in named:
            raise Invalid("Give each --field once, as NAME=VALUE, such as --field email=bo@acme.test.")
        named[name] = value
    return named or None


def _print_entries(entries: Sequence[dict[str, Any]]) -> None:
    if not entries:
        return messages.print("No entries found.")
    rows = [(each["id"], each["occurredAt"][:10], _kind(each), each["author"]["name"], _gist(each)) for each in entries]
    return print_table(("ID", "DATE", "TYPE", "AUTHOR", "ENTRY"), rows)


def _kind(entry: dict[str, Any]) -> str:
    return str(entry["type"] if entry["status"] == "ACTIVE" else f"{entry['type']} ({entry['status']})").lower()


def _excerpt(hit: dict[str, Any]) -> str:
    """On one line, where a title would run into the words below it."""
    text, entry = hit["excerpt"], hit["entry"]
    if entry and not (entry["content"] or "").startswith(entry["title"]):
        text = text.replace(f"{entry['title']}\n", f"{entry['title']}: ", 1)
    mark = f"[outdated since {its['since'][:10]} by {its['by']}] " if (its := hit["outdated"]) else ""
    mark += "[mention] " if hit["mention"] else f"[{hit['via']}] " if hit["via"] else ""
    return " ".join((mark + text).split())


def _gist(entry: dict[str, Any]) -> str:
    title, content = (" ".join((entry[name] or "").split()) for name in ("title", "content"))
    text = content if content.startswith(title.rstrip("…")) else f"{title}: {content}" if content else title
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
