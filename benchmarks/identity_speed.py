"""How fast `kith import records` loads, and whether one resolve slows down as the records grow tenfold.

The people are generated: two records each on average, with the usual names, cities and one switchboard that thousands
share. The data folder's febrl3 warms the server up, in an organization of its own.
"""

import asyncio
import secrets
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks.identity import febrl3
from benchmarks.support.data import arguments
from benchmarks.support.gateway import Client, gateway
from benchmarks.support.timing import median
from harness.synthetic.households import Data, World

_RESOLVE = "mutation ($input: ResolveInput!) { resolve(input: $input) { confidence entity { id } } }"
_SWITCHBOARD = "3125550100"
_SINGLES = 300


def _records(world: World) -> Iterator[Data]:
    """Half describe somebody new, and half somebody met before."""
    chance, people = world.random, []
    while True:
        if len(people) < 2 or chance.random() < 0.5:
            given, family = world.given_names(1)[0], world.family_name()
            phone = _SWITCHBOARD if chance.random() < 0.1 else world.phone()
            own = {"email": world.email(given, family), "phone": phone, "dob": world.birth_date()}
            people.append({"first_name": given, "last_name": family, **own, **world.home()})
            yield people[-1]
        else:
            unknown = world.some("email", "phone", "dob")
            yield {field: value for field, value in chance.choice(people).items() if field not in unknown}


async def _singles(client: Client, records: Sequence[Data]) -> float:
    inputs = [{"sourceName": "single", "externalId": secrets.token_hex(8), "data": data} for data in records]
    return await median(lambda each: client(_RESOLVE, input=each), inputs)


async def main(data: Path, most: int) -> None:
    async with gateway() as served:
        warm, practice = await served.organization(f"warm-{secrets.token_hex(4)}"), [row for _, row in febrl3(data)]
        cut = min(most // 10, len(practice) // 2)
        await served.import_records(warm, "bulk", practice[:cut])
        await _singles(warm, practice[cut : 2 * cut])

        client = await served.organization(f"speed-{secrets.token_hex(4)}")
        records, held, medians = _records(World(0)), 0, []
        for size in (most // 10, most):
            rate = await served.import_records(client, f"bulk-{size}", list(islice(records, size - held)))
            await _singles(client, list(islice(records, _SINGLES // 3)))
            medians.append(await _singles(client, list(islice(records, _SINGLES))))
            held = size
            print(f"{size:,} records: {rate:,.0f} imported a second, median resolve {medians[-1]:.1f} ms", flush=True)
        print(f"Ten times the records: {medians[1] / medians[0]:.2f}x the time")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--records", type=int, default=100_000, help="the larger size; the smaller is a tenth of it")
    given = parser.parse_args()
    asyncio.run(main(given.data, given.records))
