import pytest

from soapwort.base.process import deep_recursion


@pytest.fixture(autouse=True)
def _as_in_a_worker():
    with deep_recursion():
        yield
