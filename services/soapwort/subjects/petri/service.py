"""The Petri service."""

from soapwort.contract.service import service
from soapwort.subjects.petri.operations import analysis, firing, graphs, reaching

SERVICE = service(
    "Petri",
    "Fires, analyses and draws place/transition nets.",
    analysis.analyze,
    firing.fire,
    reaching.reach,
    graphs.build_graph,
    firing.export,
)
