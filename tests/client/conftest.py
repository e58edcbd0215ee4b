import pytest

from soapwort_client import Transport
from tests.client.foreign import mock_service


@pytest.fixture
def service():
    with mock_service() as running:
        yield running


@pytest.fixture
def at(service):
    """A stub's arguments, for the mock service."""
    transport = Transport()
    yield service.url, transport
    transport.close()
