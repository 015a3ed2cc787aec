"""`kith forget`."""

import sys
from typing import Annotated, Any

import typer

from kith.cli.options import DEFAULT_URL, ApiKey, Url
from kith.cli.output import AsJson, messages, plain, print_json, results
from kith.core.errors import Invalid
from kith.runtime.client import Remote

_NOTE_DELETED = "Deleted the note, and withdrew any turns that it came from."
_COUNTED = ("notes", "conversations", "entries", "pages", "records")
_RECEIPT = """{ dryRun entityId notesDeleted conversationsDeleted entriesDeleted recordsDeleted contactsDeleted
  pagesDeleted revisionsDeleted textsBlanked turnsWithdrawn sharedEntryIds notesLeft conversationsLeft entriesLeft
  left { kind subjectId reason } advice fingerprint scrubDue }"""
_HOW, _AS_ASKED = "$dry: Boolean!, $seen: ID", "dryRun: $dry, fingerprint: $seen"
_DELETE_NOTE = "mutation ($id: ID!) { deleteNote(id: $id) }"
_WITHDRAW_TURN = f"mutation ($id: ID!) {{ withdrawTurn(id: $id) {_RECEIPT} }}"
_DELETE_CONVERSATION = f"mutation ($id: ID!) {{ deleteConversation(id: $id) {_RECEIPT} }}"
_WIPE = f"mutation ($who: String!, $agent: String) {{ wipeContact(contactKey: $who, agent: $agent) {_RECEIPT} }}"
_ERASE = f"mutation ($who: String!, {_HOW}) {{ erasePerson(contactKey: $who, {_AS_ASKED}) {_RECEIPT} }}"
_ERASE_ENTITY = f"mutation ($who: ID!, {_HOW}) {{ eraseEntity(id: $who, {_AS_ASKED}) {_RECEIPT} }}"


def forget(
    contact: Annotated[str | None, typer.Argument(help="A phone number, an email address or user:ID.")] = None,
    agent: Annotated[str | None, typer.Option(help="Only this agent's notes. The default is every agent's.")] = None,
    erase: Annotated[
        bool, typer.Option("--erase", help="Delete their conversations, records and entries too.")
    ] = False,
    entity: Annotated[str | None, typer.Option(help="With --erase: an entity's id, in place of a contact.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="With --erase: only say what would go.")] = False,
    note: Annotated[str | None, typer.Option(help="Delete only the note with this id.")] = None,
    turn: Annotated[str | None, typer.Option(help="Withdraw only this turn, with its reply and notes.")] = None,
    conversation: Annotated[str | None, typer.Option(help="Delete only this conversation, with its notes.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    as_json: AsJson = False,
    url: Url = DEFAULT_URL,
    api_key: ApiKey = None,
) -> None:
    """Delete a person's notes and withdraw their turns, or delete all on them with --erase. This cannot be undone."""
    if [contact, entity, note, turn, conversation].count(None) != 4:
        raise Invalid("Say what to forget: one contact, --entity ID, --note ID, --turn ID or --conversation ID.")
    single = contact is None and entity is None
    if not erase and (dry_run or entity is not None):
        raise Invalid("--dry-run and --entity need --erase.")
    if (erase or single) and agent is not None:
        raise Invalid("--agent only narrows the forgetting of a contact's notes. Leave it out.")
    if erase and single:
        raise Invalid("--erase is for a person. Leave it out to forget one note, turn or conversation.")
    remote = Remote(url, api_key)

    if note is not None:
        _confirm(f"Delete the note {note}?", yes)
        remote(_DELETE_NOTE, id=note)
        receipt = {"id": note, "notesDeleted": 1, "scrubDue": remote("{ scrubDue }")}
    elif turn is not None:
        _confirm(f"Withdraw the turn {turn}?", yes)
        receipt = remote(_WITHDRAW_TURN, id=turn)
    elif conversation is not None:
        _confirm(f"Delete the conversation {conversation}?", yes)
        receipt = remote(_DELETE_CONVERSATION, id=conversation)
    elif erase:
        document, who = (_ERASE, contact) if entity is None else (_ERASE_ENTITY, entity)
        seen = None
        if not (yes or dry_run):
            would = remote(document, who=who, dry=True)
            _confirm(f"Erase {who} ({_counts(would)})?", yes)
            seen = would["fingerprint"]
        receipt = remote(document, who=who, dry=dry_run, seen=seen)
    else:
        _confirm(f"Delete the notes of {agent or 'every agent'} about {contact}, and withdraw their turns?", yes)
        receipt = remote(_WIPE, who=contact, agent=agent)

    if as_json:
        return print_json(receipt)
    results.print(_NOTE_DELETED if note is not None else _erased(receipt) if erase or conversation else _wiped(receipt))
    if receipt["scrubDue"] and not dry_run:
        messages.print("A scrub is due: the store's files hold the text until then. `kith scrub` runs one now.")
    return None


def _confirm(question: str, yes: bool) -> None:
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Invalid("This cannot be undone, and there is no terminal to ask on. Pass --yes to go ahead.")
    # `typer.confirm` would write a space to standard output, which may be JSON in a pipe.
    messages.print(plain(f"{question} This cannot be undone. [y/N] "), end="")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise typer.Abort


def _counts(receipt: dict[str, Any]) -> str:
    return ", ".join(f"{name}: {receipt[f'{name}Deleted']}" for name in _COUNTED)


def _erased(receipt: dict[str, Any]) -> str:
    said = f"{'Would delete' if receipt['dryRun'] else 'Deleted'} {_counts(receipt)}."
    if receipt["textsBlanked"]:
        said += f"\n{'Would blank' if receipt['dryRun'] else 'Blanked'} them out of texts: {receipt['textsBlanked']}."
    left = [f"Left: {each['subjectId']} ({each['reason'].lower().replace('_', ' ')})" for each in receipt["left"]]
    return "\n".join([said, *left, *filter(None, [receipt["advice"]])])


def _wiped(receipt: dict[str, Any]) -> str:
    said = f"Deleted notes: {receipt['notesDeleted']}."
    if receipt["turnsWithdrawn"]:
        said += f"\nWithdrew turns from search: {receipt['turnsWithdrawn']}."
    if receipt["conversationsLeft"] or receipt["entriesLeft"]:
        left = f"conversations: {receipt['conversationsLeft']}, entries: {receipt['entriesLeft']}"
        said += f"\nStill held are {left}. --erase removes those too."
    return said
