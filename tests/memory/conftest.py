import pytest

from harness.notebooks import Notebook


@pytest.fixture
def desk(kith):
    return Notebook(kith)
