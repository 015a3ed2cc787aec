import pytest

from tests.notebooks import Notebook


@pytest.fixture
def desk(kith):
    return Notebook(kith)
