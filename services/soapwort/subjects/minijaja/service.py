"""The MiniJaJa service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.minijaja.operations import debugging, grading, running, translating

SERVICE = wrapped_service(
    "MiniJaJa",
    "Checks, runs, compiles, debugs and grades programs in MiniJaJa, a small language like Java.",
    running.check,
    running.run,
    translating.parse,
    translating.compile,
    running.run_jaja_code,
    debugging.debug,
    grading.grade,
)
