import pytest
from pydantic import SecretStr

from harness.gateways import running
from kith.core.limits import Limits
from tests.auth.provider import Provider

NARROW = Limits(rate=0.5, burst=20, running=3, waiting=8, running_large=3, waiting_large=8, upload_seconds=1)
"""An organization runs one request in each pool, and has four waiting, of which a key has two."""


@pytest.fixture(scope="package")
def provider():
    with Provider() as serving:
        yield serving


@pytest.fixture(scope="package")
def operator_keys():
    return "o" * 32, "p" * 32


@pytest.fixture(scope="package")
async def hosted(settings, provider, operator_keys):
    """A gateway with an operator and an identity provider, whose limits are within a test's reach."""
    hosting = {"limits": NARROW, "jwt": provider.settings, "operator_key": SecretStr(",".join(operator_keys))}
    async with running(settings.model_copy(update=hosting)) as started:
        yield started
