import pytest

from soapwort.subjects.minijaja.algorithms.wasm import engine as native
from soapwort.subjects.minijaja.operations.engines import Engine


@pytest.fixture(params=[*Engine, "native, as for a large program"])
def engine(request, monkeypatch):
    if isinstance(request.param, Engine):
        return request.param
    monkeypatch.setattr(native, "MAX_OPTIMIZED_WEIGHT", 0)
    return Engine.NATIVE
