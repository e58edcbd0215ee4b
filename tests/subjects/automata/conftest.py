import pytest

from soapwort.subjects.automata.algorithms import steppers


@pytest.fixture(params=["bits", "tuples"])
def either_stepper(request, monkeypatch):
    """Runs a test on both representations of sets, though its automata are small."""
    if request.param == "tuples":
        monkeypatch.setattr(steppers, "MAX_BITS", -1)
