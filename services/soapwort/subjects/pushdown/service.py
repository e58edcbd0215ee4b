"""The Pushdown service."""

from soapwort.contract.service import service
from soapwort.subjects.pushdown.operations import (
    comparing,
    converting,
    dataflow,
    dataflow_oa,
    exporting,
    grading,
    inspecting,
    matching,
    sketching,
)

SERVICE = service(
    "Pushdown",
    "Runs, converts, compares, grades and draws pushdown automata.",
    matching.match_words,
    inspecting.inspect,
    converting.from_grammar,
    converting.to_grammar,
    comparing.compare,
    grading.grade,
    exporting.export,
    sketching.sketch,
    dataflow.run_dataflow,
    dataflow_oa.analyze_oa,
)
