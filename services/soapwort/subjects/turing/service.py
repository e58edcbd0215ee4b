"""The Turing service."""

from soapwort.contract.service import service
from soapwort.subjects.turing.operations import (
    comparing,
    exporting,
    grading,
    inspecting,
    running,
    sketching,
)

SERVICE = service(
    "Turing",
    "Runs, draws, compares and grades Turing machines.",
    running.run,
    running.match_words,
    inspecting.inspect,
    exporting.export,
    sketching.sketch,
    comparing.compare,
    grading.grade,
)
