import pytest

from soapwort.subjects.minijaja.operations.engines import Engine
from tests.subjects.minijaja.tiers import TIERS


@pytest.fixture(params=[*Engine, *TIERS])
def engine(request, monkeypatch):
    if isinstance(request.param, Engine):
        return request.param
    TIERS[request.param](monkeypatch)
    return Engine.NATIVE
