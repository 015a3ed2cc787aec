import pytest

from tests.support.graphs import full


@pytest.fixture(scope="session")
async def shared(gateway):
    """A filled organization that each test leaves as it found it."""
    return await full(gateway)
