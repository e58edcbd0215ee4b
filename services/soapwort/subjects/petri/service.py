"""The Petri service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.petri.operations import analysis, firing, graphs, reaching

SERVICE = wrapped_service(
    "Petri",
    "Fires, analyses and draws place/transition nets.",
    analysis.analyze,
    firing.fire,
    reaching.reach,
    graphs.build_graph,
    firing.export,
)
