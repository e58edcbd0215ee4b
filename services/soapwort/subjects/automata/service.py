"""The Automata service."""

from soapwort.contract.service import service
from soapwort.subjects.automata.operations import (
    combining,
    comparing,
    converting,
    exporting,
    grading,
    inspecting,
    matching,
)

SERVICE = service(
    "Automata",
    "Converts, runs, compares, grades and draws regexes and finite automata.",
    converting.convert,
    matching.match_words,
    matching.search,
    comparing.compare,
    grading.grade,
    exporting.to_regex,
    exporting.export,
    combining.combine,
    combining.complement,
    combining.reverse,
    inspecting.inspect,
    inspecting.list_words,
    inspecting.count_words,
)
