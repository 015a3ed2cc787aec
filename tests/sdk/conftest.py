import pytest

import kith_client


@pytest.fixture
async def connect(gateway, kith):
    """Makes async clients of the test's organization, and closes them afterwards."""
    made = []

    def client(agent=None, key=kith, **settings):
        made.append(kith_client.AsyncKith(agent, url=gateway.url, api_key=key.secret, **settings))
        return made[-1]

    yield client
    for each in made:
        await each.aclose()


@pytest.fixture
def mem(connect):
    return connect("qualifier")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in ("KITH_URL", "KITH_API_KEY", "KITH_AGENT_NAME"):
        monkeypatch.delenv(name, raising=False)
