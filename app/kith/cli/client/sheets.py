"""`kith sheet`."""

from typing import Annotated

import typer

from kith.cli.options import DEFAULT_URL, AgentName, ApiKey, Url
from kith.cli.output import AsJson, messages, plain, print_json, print_table, results
from kith.core.errors import Invalid, NotFound
from kith.runtime.client import Remote

_MORE = "pageInfo { hasNextPage endCursor }"
_SUMMARY = "contactKey label entityId noteCount redactions lastLearnedAt"
_SHEETS = f"query ($q: String, $after: String) {{ sheets(q: $q, after: $after) {{ nodes {{ {_SUMMARY} }} {_MORE} }} }}"
_SHEET = f"query ($key: String!) {{ sheet(contactKey: $key) {{ {_SUMMARY} }} }}"
_NOTES = f"""query ($key: String!, $after: String) {{
  sheet(contactKey: $key) {{
    notes(after: $after) {{ nodes {{ id content lineText learnedAt expiresAt conversation {{ id }} }} {_MORE} }}
  }}
}}"""


def sheet(
    contact: Annotated[
        str | None, typer.Argument(help="A phone number, an email address or user:ID. Without it, list the people.")
    ] = None,
    find: Annotated[
        str | None, typer.Option(help="List only those with this in their number or address, or this word in a note.")
    ] = None,
    agent: AgentName = None,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Show what one agent has noted about a person, or whom it has notes about."""
    if contact is not None and find is not None:
        raise Invalid("Give a contact or --find, and not both.")
    remote = Remote(url, api_key, agent)
    return _list(remote, find, as_json) if contact is None else _show(remote, contact, as_json)


def _list(remote: Remote, find: str | None, as_json: bool) -> None:
    sheets = list(remote.nodes(_SHEETS, q=find))
    if as_json:
        return print_json(sheets)
    if not sheets:
        return messages.print("No sheets found.")
    rows = [(each["contactKey"], each["label"], each["noteCount"], each["lastLearnedAt"][:10]) for each in sheets]
    return print_table(("CONTACT", "NAME", "NOTES", "LATEST"), rows)


def _show(remote: Remote, contact: str, as_json: bool) -> None:
    if (found := remote(_SHEET, key=contact)) is None:
        raise NotFound("This agent has no notes about that person which this key may read.")
    notes = list(remote.nodes(_NOTES, "notes", key=contact))
    if as_json:
        return print_json(found | {"notes": notes})
    results.print(plain(" ".join(f"{found['label'] or ''} {found['contactKey']}".split())))
    rows = [(note["id"], note["learnedAt"][:10], note["content"], note["lineText"]) for note in notes]
    return print_table(("ID", "LEARNED", "NOTE", "LINE"), rows)
