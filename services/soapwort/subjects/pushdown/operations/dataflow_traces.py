"""A bus trace, as a reply carries it and as a table."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from soapwort.base.wire import Attribute, Help
from soapwort.reports.tables import Table
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Delivery


class BusStep(NamedTuple):
    """A millicommand that crossed the bus."""

    sender: Attribute[str]
    receiver: Attribute[str]
    attribute: Attribute[str]
    load: Annotated[Attribute[str], Help("Empty if it has none.")]


BusTrace = Annotated[bool, Help("Add every millicommand that crosses the bus.")]


def bus_steps(deliveries: Iterable[Delivery]) -> tuple[BusStep, ...]:
    return tuple(map(BusStep._make, deliveries))


def trace_table(title: str, steps: Iterable[BusStep]) -> Table:
    rows = [[str(number), *step] for number, step in enumerate(steps, 1)]
    return Table(title, ["Step", "From", "To", "Attribute", "Load"], rows)
