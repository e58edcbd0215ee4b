"""The MiniJaJa service."""

from soapwort.operations.minijaja import debugging, grading, running, translating
from soapwort.soap.service import wrapped_service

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
