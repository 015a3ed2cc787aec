from pathlib import Path

import pytest

from tests.sdk.programs import noticing, output_of

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(gateway, kith, tmp_path):
    async def lines_of(example):
        return (await output_of(EXAMPLES / example, gateway, kith, tmp_path)).splitlines()

    return lines_of


async def test_four_agents_end_up_reading_each_others_entries(run, kith):
    assert await run("four_agents.py") == [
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


async def test_the_phone_agent_rereads_what_it_noticed_and_then_forgets_it(run, settings, kith):
    async with noticing(settings, kith):
        assert await run("phone_agent.py") == [
            "The last turn was stored as: It's [card].",
            "The first call left 2 notes.",
            "Before the second call, the agent rereads:",
            "  I have nut allergies.",
            "  My favourite table is the one by the window.",
            "The sheet of +13125550142 has 2 notes.",
            "Asked to forget, the agent deletes 2.",
        ]
    assert await kith.query("notes", "totalCount") == {"totalCount": 0}


async def test_the_coding_agents_fix_outranks_its_stopgap_and_a_second_run_repeats_nothing(run, kith):
    for _ in range(2):
        assert await run("coding_agent.py") == [
            "What was decided about duplicate payments?",
            "  Stop double charges by storing each webhook's event id (active)",
            "  Stop double charges by making the webhook handler faster (superseded)",
            "Ask coder, who has 3 entries on it.",
        ]
    assert len(await kith.titles()) == 3
