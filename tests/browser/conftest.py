"""One real Chromium serves the whole run."""

import pytest

from tests.browser import chromium


@pytest.fixture(scope="session")
async def browser():
    if not chromium.installed():
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    async with chromium.launched() as launched:
        yield launched
