"""The Graph service."""

from soapwort.contract.service import service
from soapwort.subjects.graph.operations import (
    components,
    inspecting,
    ordering,
    planarity,
    routes,
    searching,
)

SERVICE = service(
    "Graph",
    "Searches and orders graphs, finds their components and shortest paths, and tests planarity.",
    inspecting.inspect,
    searching.search_depth_first,
    searching.search_breadth_first,
    ordering.sort_topologically,
    components.find_components,
    components.find_biconnected_components,
    routes.find_shortest_paths,
    planarity.check_planarity,
)
