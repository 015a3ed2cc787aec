"""KITH_TEST_FUZZ=30 makes each run thirty times as long, with that number as its seed."""

import os

import pytest

from tests.api.fuzzing import fuzzed

TIMES = int(os.environ.get("KITH_TEST_FUZZ", "1"))


@pytest.mark.parametrize(("interface", "examples"), [("rest", 12), ("mcp", 3), ("graphql", 2)])
async def test_no_generated_request_meets_a_fault(gateway, kith, interface, examples):
    fuzzer = await fuzzed(gateway, kith, interface, examples * TIMES, seed=TIMES)
    print(interface, dict(fuzzer.outcomes), *fuzzer.faults, sep="\n")
    assert not fuzzer.faults
    assert min(fuzzer.outcomes["answered"], fuzzer.outcomes["refused"]) > 0
