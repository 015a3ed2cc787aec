"""How well records are resolved to entities, through the API and with the default settings.

Records arrive shuffled, under ids that say nothing, and each is filed before the next is looked at.
"""

import asyncio
import csv
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.support.data import arguments
from benchmarks.support.gateway import Client, Gateway, gateway
from benchmarks.support.timing import batches
from harness.gateways import command
from harness.pairwise import pair_counts, share_merged
from harness.synthetic import households
from harness.synthetic.households import Record
from harness.synthetic.population import population
from harness.synthetic.sites import sites

_RESOLVE = "mutation ($inputs: [ResolveInput!]!) { resolveMany(inputs: $inputs) { entity { id } } }"
_PUBLISHERS_COUNT = "2,233 to 2,270"


def _labelled(file: Path, truth: str, *withheld: str) -> list[Record]:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, skipinitialspace=True))
    random.Random(0).shuffle(rows)
    return [(row[truth], {k: v for k, v in row.items() if v and k not in (truth, *withheld)}) for row in rows]


def febrl3(data: Path) -> list[Record]:
    return [(name.split("-")[1], row) for name, row in _labelled(data / "people/febrl3.csv", "rec_id", "soc_sec_id")]


def scores(filed: Sequence[tuple[str, str]]) -> str:
    """Over all pairs of records that end in one entity."""
    right, true, found = pair_counts(filed)
    return f"F1 {2 * right / (true + found):.4f} (precision {right / found:.4f}, recall {right / true:.4f})"


async def _file(client: Client, records: Sequence[Record], kind: str | None) -> list[tuple[str, str]]:
    """Each record's truth and final entity. Sending a record again changes nothing, and says where it is now."""
    inputs = [
        {"sourceName": "benchmark", "externalId": str(number), "data": data, "kind": kind}
        for number, (_, data) in enumerate(records)
    ]
    for _ in range(2):
        found = [each["entity"]["id"] for batch in batches(inputs) for each in await client(_RESOLVE, inputs=batch)]
    return [(truth, entity) for (truth, _), entity in zip(records, found, strict=True)]


async def _open_reviews(client: Client) -> str:
    return f"{(await client('{ reviews { totalCount } }'))['totalCount']:,} to review"


async def _customers(served: Gateway, data: Path) -> None:
    client = await served.organization(_fresh("customers"))
    for file in sorted((data / "customers").glob("*.csv")):
        variables = {"KITH_URL": served.served.url, "KITH_API_KEY": client.key}
        done = await command("import", "records", file, "--source", file.stem, **variables)
        done.check_returncode()
        print(f"  {file.name}: {' '.join(done.stdout.splitlines()[-2:])}")
    people, organizations = [
        (await client("query ($kind: EntityKind) { entities(kind: $kind) { totalCount } }", kind=kind))["totalCount"]
        for kind in ("PERSON", "ORGANIZATION")
    ]
    print(
        f"customers: {people:,} people (the publisher finds {_PUBLISHERS_COUNT}), {organizations:,} organizations, "
        f"{await _open_reviews(client)}"
    )


def _fresh(name: str) -> str:
    """A name that a store kept from an earlier run does not have."""
    return f"{name}-{random.SystemRandom().randrange(16**8):08x}"


async def main(data: Path, only: Sequence[str]) -> None:
    sets = {
        "febrl3": febrl3(data),
        "fake_1000": _labelled(data / "people/fake_1000.csv", "cluster", "unique_id"),
        "population": population(3000),
        "sites": sites(200),
        "housemates": households.housemates(300),
        "colleagues": households.colleagues(100),
        "namesakes": households.namesakes(150),
        "twins": households.twins(150),
    }
    async with gateway() as served:
        for name in (name for name in sets if not only or name in only):
            client = await served.organization(_fresh(name))
            filed = await _file(client, sets[name], "ORGANIZATION" if name == "sites" else None)
            print(
                f"{name}: {len(filed):,} records, {scores(filed)}, "
                f"{share_merged(filed):.2%} merged with another, {await _open_reviews(client)}",
                flush=True,
            )
        if not only or "customers" in only:
            await _customers(served, data)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", default=[], metavar="SET", help="such as febrl3 or customers")
    given = parser.parse_args()
    asyncio.run(main(given.data, given.only))
