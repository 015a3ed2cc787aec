import asyncio
import threading

import pytest

from kith.api.http.fair_limiter import FairLimiter
from kith.auth.rate_limit import RateLimiter
from kith.core.concurrency.offload import FairThreads, working_for
from kith.core.errors import RateLimited, Unavailable


def test_a_bucket_allows_its_burst_and_then_its_rate():
    rates = RateLimiter(per_second=0.25, burst=3)
    for moment in (0, 0, 0, 4, 8):
        rates.spend("key", moment)

    with pytest.raises(RateLimited) as refused:
        rates.spend("key", 9)
    assert refused.value.retry_after == 3
    rates.spend("key", 12)


def test_buckets_that_have_filled_up_are_dropped_and_others_are_kept():
    rates = RateLimiter(per_second=1, burst=1)
    for n in range(10_000):
        rates.spend(str(n), n / 100)
        with pytest.raises(RateLimited):
            rates.spend(str(max(n - 50, 0)), n / 100)

    assert len(rates._full_at) <= 1024


async def test_organizations_take_turns_and_so_do_their_keys():
    limiter, order = FairLimiter(places=1, queue=100, timeout=None), []

    async def call(org, key):
        await limiter.enter(org, key)
        order.append(org + key)
        await asyncio.sleep(0)
        limiter.leave(org)

    await asyncio.gather(*(call(*name) for name in ["a1", "a1", "a1", "a1", "a2", "b1", "b1"]))

    assert order == ["a1", "a1", "b1", "a2", "b1", "a1", "a1"]


@pytest.mark.parametrize("granted", [False, True])
async def test_a_request_that_is_cancelled_or_waits_too_long_keeps_no_place(granted):
    limiter = FairLimiter(places=1, queue=100, timeout=0.01)
    await limiter.enter("a", "1")
    with pytest.raises(Unavailable):
        await limiter.enter("a", "1")
    waiting = asyncio.create_task(limiter.enter("a", "1"))
    await asyncio.sleep(0)

    if granted:
        limiter.leave("a")
    waiting.cancel()
    await asyncio.wait([waiting])

    assert (limiter.running, limiter.waiting) == (0 if granted else 1, 0)


@pytest.mark.parametrize(("clients", "beside", "running"), [(256, "b", 8), (256, None, 32), (32, "b", 32)])
async def test_only_a_flood_gives_way_and_only_to_somebody(clients, beside, running):
    limiter = FairLimiter(places=96, queue=4000, timeout=None, courtesy=60)
    if beside:
        await limiter.enter(beside, "1")
        limiter.leave(beside)
    calls = []
    for n in range(clients + 40):
        if n >= clients:
            limiter.leave("a")
        calls.append(asyncio.create_task(limiter.enter("a", "1")))
        await asyncio.sleep(0)

    assert limiter.running == running
    for _ in range(clients):
        limiter.leave("a")
    await asyncio.gather(*calls)
    assert (limiter.running, limiter.waiting) == (0, 0)


async def test_one_organizations_backlog_on_a_thread_is_not_anothers():
    threads, begun, release, order = FairThreads(1, "test"), threading.Event(), threading.Event(), []
    threads.submit(lambda: begun.set() or release.wait())
    begun.wait()
    jobs = []
    for org in "aaaabb":
        working_for.set(org)
        jobs.append(threads.submit(order.append, org))
    jobs[1].cancel()
    failing = threads.submit(int, "x")
    release.set()
    threads.shutdown()

    assert "".join(order) == "abbaa"
    assert isinstance(failing.exception(), ValueError)


def test_shutting_threads_down_leaves_nobody_waiting():
    threads, release = FairThreads(1, "test"), threading.Event()
    jobs = [threads.submit(release.wait) for _ in range(3)]

    threads.shutdown(wait=False, cancel_futures=True)
    release.set()
    threads.shutdown()

    assert all(job.done() for job in jobs)
    assert sum(job.cancelled() for job in jobs) >= 2
