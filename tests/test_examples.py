import asyncio
import subprocess
import sys
from pathlib import Path

from tests.gateways import environment

EXAMPLES = Path(__file__).parents[1] / "examples"


async def output_of(example, gateway, kith):
    env = environment(KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
    return await asyncio.to_thread(subprocess.check_output, [sys.executable, EXAMPLES / example], env=env, text=True)


async def test_four_agents_end_up_reading_each_others_entries(gateway, kith):
    assert (await output_of("four_agents.py", gateway, kith)).splitlines() == [
        "qualifier knows email, and reads:",
        "receptionist knows phone, and reads:",
        "closer knows name, email, mobile, and reads:",
        "  Wants a demo before March (receptionist)",
        "  Enterprise lead with 500 staff (qualifier)",
        "support knows phone_number, and reads:",
        "  Signed for a year (closer)",
        "  Wants a demo before March (receptionist)",
        "  Enterprise lead with 500 staff (qualifier)",
    ]
    for fields in ({"email": "bo@acme.test"}, {"phone": "3125550177"}):
        assert len(await kith.titles("recall", fields=fields)) == 4
