"""The variables that a caller gives an expression."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.subjects.calculator.algorithms.evaluator import Evaluator
from soapwort.subjects.calculator.readers.reader import read_program
from soapwort.subjects.parser.algorithms.syntax_trees import Node
from soapwort.subjects.parser.readers.frontend import NAME
from soapwort.text.tidied import tidied

_FIELD = "bindings"


@dataclass(frozen=True, slots=True)
class Binding:
    """A variable and its value."""

    name: Annotated[str, Help("The variable's name: a letter, then letters, digits or _.")]
    value: Annotated[
        str, Help("A number. In a request, it may be an expression that uses earlier bindings.")
    ]

    @classmethod
    def from_word(cls, word: str) -> Self:
        """Write each as x=2."""
        name, equals, value = word.partition("=")
        if not equals:
            message = f"{quoted(word)} is not a binding such as x=2"
            hint = "put quotes around an expression that has spaces or a *"
            raise InvalidInput((Diagnostic("error", "binding", message, _FIELD, hint=hint),))
        return cls(name, value)


def bind(bindings: Sequence[Binding], evaluator: Evaluator, meter: Meter) -> list[Diagnostic]:
    """Assign each in turn, and return the warnings."""
    warnings = []
    for binding in bindings:
        name = binding.name.strip()
        if not re.fullmatch(NAME, name):
            message = f"{quoted(name)} is not a name: use a letter, then letters, digits or _"
            raise invalid("binding", message, _FIELD)
        if name in evaluator.variables:
            raise invalid("binding", f"{quoted(name)} is given twice", _FIELD)
        try:
            binding_warnings = _assign(
                name, tidied(Source(binding.value, _FIELD)), evaluator, meter
            )
        except InvalidInput as error:
            raise InvalidInput(
                tuple(_naming_binding(name, each) for each in error.diagnostics)
            ) from None
        warnings += [_naming_binding(name, each) for each in binding_warnings]
    return warnings


def _assign(name: str, source: Source, evaluator: Evaluator, meter: Meter) -> list[Diagnostic]:
    root, warnings = read_program(source, meter)
    if root.kind in ("program", "assignment"):
        raise source.invalid("binding", "expected one expression, with no assignment", root.span)
    evaluator.run(Node("assignment", name, root.span, (root,)), source)
    return [*warnings, *evaluator.take_notes()]


def _naming_binding(name: str, diagnostic: Diagnostic) -> Diagnostic:
    return replace(diagnostic, message=f"in the value of {quoted(name)}: {diagnostic.message}")
