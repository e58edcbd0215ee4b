"""The Pushdown service."""

from soapwort.contract.service import service
from soapwort.subjects.pushdown.operations import (
    converting,
    dataflow,
    dataflow_oa,
    exporting,
    inspecting,
    matching,
)

SERVICE = service(
    "Pushdown",
    "Runs, converts and draws pushdown automata.",
    matching.match_words,
    inspecting.inspect,
    converting.from_grammar,
    converting.to_grammar,
    exporting.export,
    dataflow.run_dataflow,
    dataflow_oa.analyze_oa,
)
