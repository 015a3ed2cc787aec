"""`kith org`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, plain, print_table

if TYPE_CHECKING:
    from kith.core.organization import Organization

app = typer.Typer(help="List, configure and delete organizations, with or without a server.", no_args_is_help=True)


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


Days = Annotated[str | None, typer.Option(metavar="DAYS", help="Delete them for good after this long, or `never`.")]


@app.command("list")
def list_organizations(data_dir: DataDir = None) -> None:
    """List the organizations and their settings."""
    from kith.cli.admin.local import run

    _show(run(data_dir, lambda local: local.organizations.every()))


@app.command("set")
def configure(
    name: Annotated[str, typer.Argument(help="The organization's name.")],
    data_dir: DataDir = None,
    notebooks: Annotated[Switch | None, typer.Option(help="Its entitlement to notebooks.")] = None,
    region: Annotated[str | None, typer.Option(help="The country that local phone numbers are read in.")] = None,
    time_zone: Annotated[str | None, typer.Option(help="The zone in which dates are read: Europe/Dublin.")] = None,
    redact_entries: Annotated[Switch | None, typer.Option(help="Redaction of its entries, pages and records.")] = None,
    transcript_days: Days = None,
    working_note_days: Days = None,
    person_note_days: Days = None,
    language: Annotated[str | None, typer.Option(help="The language of its stems and stop words: german.")] = None,
) -> None:
    """Change an organization's settings. Running servers follow within 5 seconds."""
    from kith.cli.admin.local import Local, run
    from kith.core.inputs import parse
    from kith.core.organization import OrganizationSettings

    periods = {
        "transcript_days": transcript_days,
        "working_note_days": working_note_days,
        "person_note_days": person_note_days,
    }
    given = {"region": region, "time_zone": time_zone, "language": language, "redact_entries": redact_entries} | periods
    settings = parse(OrganizationSettings, {k: None if v == "never" else v for k, v in given.items() if v is not None})

    async def work(local: Local) -> "Organization":
        [caller] = await local.callers(name)
        organization = caller.organization
        if settings.model_fields_set:
            organization = await local.organizations.configure(caller, settings)
        if notebooks is not None:
            organization = await local.organizations.entitle(organization, notebooks is Switch.ON)
        return organization

    _show([run(data_dir, work)])


@app.command()
def delete(
    name: Annotated[str, typer.Argument(help="The organization's name.")],
    data_dir: DataDir = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
) -> None:
    """Delete an organization with its keys and all that it holds, for good. Run it again if it is interrupted."""
    from kith.cli.admin.local import Local, run
    from kith.core.errors import Conflict

    async def work(local: Local) -> None:
        # Repeating an interrupted deletion must not take a new organization that has the name by now.
        if left := await local.organizations.unfinished_ids(name.strip()):
            what = f"what an unfinished import or deletion of `{name}` has left"
        else:
            left = [caller.org for caller in await local.callers(name)]
            what = f"`{name}` with all of its keys and memories"
        if not yes:
            typer.confirm(plain(f"Delete {what}? This cannot be undone."), abort=True, err=True)
        for org_id in left:
            await local.organizations.delete(org_id)
        messages.print(plain(f"Deleted {what}. A scrub is due: `kith scrub` takes it out of the store's files."))
        if any(each.name == name.strip() for each in await local.organizations.every()):
            raise Conflict(f"Another organization is named `{name}` now, and was kept. Run this again to delete it.")

    run(data_dir, work, existing=True)


def _show(organizations: "list[Organization]") -> None:
    def row(each: "Organization") -> list[object]:
        periods = (each.transcript_days, each.working_note_days, each.person_note_days)
        switches = (Switch.ON if on else Switch.OFF for on in (each.notebooks, each.redact_entries))
        language = each.language + ("" if each.language == each.stemming else " after `kith reembed`")
        return [
            each.name,
            each.region,
            each.time_zone or "UTC",
            language,
            *switches,
            *("kept" if days is None else f"{days:g} days" for days in periods),
        ]

    headers = [
        "Name",
        "Region",
        "Time zone",
        "Language",
        "Notebooks",
        "Redact entries",
        "Transcripts",
        "Working notes",
        "Person notes",
    ]
    print_table(headers, map(row, organizations))
