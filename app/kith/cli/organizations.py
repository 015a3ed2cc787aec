"""`kith org`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import print_table

if TYPE_CHECKING:
    from kith.domain.organizations import Organization

app = typer.Typer(help="List and configure organizations, whether or not the server is running.", no_args_is_help=True)


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


Days = Annotated[str | None, typer.Option(metavar="DAYS", help="Delete them for good after this long, or `never`.")]


@app.command("list")
def list_organizations(data_dir: DataDir = None) -> None:
    """List the organizations and their settings."""
    from kith.cli.local import run

    _show(run(data_dir, lambda local: local.organizations.every()))


@app.command("set")
def configure(
    name: Annotated[str, typer.Argument(help="The organization's name.")],
    data_dir: DataDir = None,
    notebooks: Annotated[Switch | None, typer.Option(help="Its entitlement to notebooks.")] = None,
    region: Annotated[str | None, typer.Option(help="The country that local phone numbers are read in.")] = None,
    redact_entries: Annotated[Switch | None, typer.Option(help="Redaction of its entries and pages.")] = None,
    transcript_days: Days = None,
    working_note_days: Days = None,
    person_note_days: Days = None,
) -> None:
    """Change an organization's settings. Running servers follow within 5 seconds."""
    from kith.cli.local import Local, run
    from kith.domain.inputs import parse
    from kith.domain.organizations import OrganizationSettings

    periods = {
        "transcript_days": transcript_days,
        "working_note_days": working_note_days,
        "person_note_days": person_note_days,
    }
    given = {"region": region, "redact_entries": redact_entries} | periods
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


def _show(organizations: "list[Organization]") -> None:
    def row(each: "Organization") -> list[object]:
        periods = (each.transcript_days, each.working_note_days, each.person_note_days)
        switches = (Switch.ON if on else Switch.OFF for on in (each.notebooks, each.redact_entries))
        return [each.name, each.region, *switches, *("kept" if days is None else f"{days:g} days" for days in periods)]

    headers = ["Name", "Region", "Notebooks", "Redact entries", "Transcripts", "Working notes", "Person notes"]
    print_table(headers, map(row, organizations))
