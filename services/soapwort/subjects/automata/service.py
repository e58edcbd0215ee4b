"""The Automata service."""

from soapwort.contract.service import service
from soapwort.subjects.automata.operations import (
    combining,
    comparing,
    converting,
    exporting,
    grading,
    grammars,
    inspecting,
    matching,
    sketching,
)
from soapwort.subjects.automata.operations.transducers.comparing import compare_transducers
from soapwort.subjects.automata.operations.transducers.converting import convert_transducer
from soapwort.subjects.automata.operations.transducers.exporting import export_transducer
from soapwort.subjects.automata.operations.transducers.grading import grade_transducers
from soapwort.subjects.automata.operations.transducers.minimizing import minimize_transducer
from soapwort.subjects.automata.operations.transducers.translating import translate

SERVICE = service(
    "Automata",
    "Converts, runs, compares, grades and draws regexes, finite automata, regular grammars, and "
    "Mealy and Moore machines.",
    converting.convert,
    matching.match_words,
    matching.search,
    comparing.compare,
    grading.grade,
    exporting.to_regex,
    grammars.to_regular_grammar,
    exporting.export,
    sketching.sketch,
    combining.combine,
    combining.complement,
    combining.reverse,
    inspecting.inspect,
    inspecting.list_words,
    inspecting.count_words,
    translate,
    convert_transducer,
    minimize_transducer,
    compare_transducers,
    grade_transducers,
    export_transducer,
    sketching.sketch_transducer,
)
