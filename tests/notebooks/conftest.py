import pytest

from tests.support.notebooks import Notebook


@pytest.fixture
def desk(kith):
    return Notebook(kith)
