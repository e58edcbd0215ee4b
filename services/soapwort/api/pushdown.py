"""The Pushdown service."""

from soapwort.operations.pushdown import dataflow, dataflow_oa, inspecting
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Pushdown",
    "Runs, converts and draws pushdown automata.",
    inspecting.inspect,
    dataflow.run_dataflow,
    dataflow_oa.analyze_oa,
)
