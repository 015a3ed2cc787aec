"""`kith check`."""

from typing import Annotated

import typer

from kith.cli.options import DataDir
from kith.cli.output import messages, plain, results
from kith.cli.progress import counting


def check(
    data_dir: DataDir = None,
    org: Annotated[str | None, typer.Option(help="Check only this organization.", show_default=False)] = None,
) -> None:
    """Verify the graph's invariants, with or without a server. Lists each breach by id, and then exits with 1."""
    from kith.backup.service import check as checking
    from kith.cli.admin.local import Local, run

    async def work(local: Local) -> int:
        breaches = 0
        org_id = None if org is None else (await local.callers(org))[0].org
        with counting("Checked") as count:
            async for breach in checking.check(local.database, org_id, count):
                breaches += 1
                results.print(plain(f"{breach.org} {breach.kind} {breach.id} {breach.fault}"))
        messages.print(f"Checked {count.done:,} nodes. " + (f"Breaches: {breaches:,}." if breaches else "All is well."))
        return breaches

    if run(data_dir, work, existing=True):
        raise typer.Exit(1)
