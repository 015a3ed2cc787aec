import asyncio
from types import SimpleNamespace

import pytest

from kith.api.http.admission import Admission
from kith.api.http.fair_limiter import FairLimiter
from kith.core.errors import RateLimited, Unavailable
from kith.core.limits import Limits
from kith.monitoring.metrics import SHED, WAITING


def shed():
    return [SHED.series[(reason,)][0] for reason in ("rate", "key_queue", "overload")]


async def test_waiting_and_shed_requests_are_counted_by_reason():
    before, caller = shed(), SimpleNamespace(org="org", key_id="key")
    admission, limiter = Admission(Limits(rate=0.001, burst=1)), FairLimiter(1, 2, None)
    async with admission.message(caller, 1):
        with pytest.raises(RateLimited):
            await admission.message(caller, 1).__aenter__()

    await limiter.enter("org", "key")
    second = asyncio.create_task(limiter.enter("org", "key"))
    await asyncio.sleep(0)
    with pytest.raises(RateLimited):
        await limiter.enter("org", "key")
    with pytest.raises(Unavailable):
        await limiter.enter("org", "other key")
    waiting = WAITING.series[()][0]
    limiter.leave("org")
    await second

    assert shed() == [count + 1 for count in before]
    assert (waiting, WAITING.series[()][0]) == (1, 0)
