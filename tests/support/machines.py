"""Runs a Hypothesis state machine against a gateway, briefly and the same way each time."""

import asyncio

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test


async def run_machine(make, *, examples, seeded):
    """It runs in a thread, so that its rules can wait for this event loop."""
    brief = settings(
        max_examples=examples,
        stateful_step_count=20,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    await asyncio.to_thread(run_state_machine_as_test, seed(seeded)(make), settings=brief)
