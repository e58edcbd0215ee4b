import pytest

from soapwort.base.budget import DEFAULT_BUDGET
from soapwort.subjects.statemachine.operations.machines import GuardValue, UmpleModel
from soapwort.subjects.statemachine.operations.simulating import simulate


@pytest.fixture
def run():
    """Simulates a text on events that are separated by blanks."""

    def simulated(text, events="", guards=(), name=None, budget=DEFAULT_BUDGET, **options):
        values = tuple(map(GuardValue.from_word, guards))
        return simulate(budget, UmpleModel(text, name), tuple(events.split()), values, **options)

    return simulated
