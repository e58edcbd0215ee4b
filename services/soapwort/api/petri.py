"""The Petri service."""

from soapwort.operations.petri import analysis, firing, graphs, reaching
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Petri",
    "Fires, analyses and draws place/transition nets.",
    analysis.analyze,
    firing.fire,
    reaching.reach,
    graphs.build_graph,
    firing.export,
)
