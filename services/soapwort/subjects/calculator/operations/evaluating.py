"""The value of an expression."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, TRACE_STEPS, Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.calculator.algorithms.arithmetic import decimal_text
from soapwort.subjects.calculator.algorithms.evaluator import SCALE, Caveat, Evaluator, Step
from soapwort.subjects.calculator.operations.bindings import Binding, bind
from soapwort.subjects.calculator.operations.trees import Expression, TreeExport, tree_picture
from soapwort.subjects.calculator.readers.reader import read_program
from soapwort.text.tidied import tidied

_CAVEATS = {"cutOperand": "from a cut value", "scaledRemainder": "left after the decimals"}


class Calculation(NamedTuple):
    """One operation on numbers, such as 7 / 2."""

    operation: Attribute[str]
    value: Attribute[str]
    exact: Annotated[Attribute[bool], Help("False if this operation cut digits off.")]
    line: Attribute[int]
    column: Attribute[int]
    caveat: Annotated[
        Attribute[Caveat | None],
        Help(
            "cutOperand if an operand had lost digits already, or scaledRemainder for a % whose"
            " quotient had decimals, so that it is not the usual remainder."
        ),
    ] = None

    def digits(self) -> str:
        if not self.exact:
            return "cut short"
        return _CAVEATS[self.caveat] if self.caveat else "exact"


@dataclass(frozen=True, slots=True)
class EvaluateResult:
    """The values of the statements and of the variables, as decimal text."""

    value: Annotated[str, Help("The value of the last statement.")]
    earlier_values: Annotated[
        tuple[str, ...], Help("The values of the earlier statements that are not assignments.")
    ] = ()
    variables: Annotated[
        tuple[Binding, ...], Help("The variables at the end, with scale if it was set.")
    ] = ()
    steps: Annotated[tuple[Calculation, ...], Help("The operations, if `explain` is set.")] = ()
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        rows = [(s.operation, s.value, s.digits()) for s in self.steps]
        tables = [Table("", ("Operation", "Value", "Digits"), rows)] if rows else []
        return Report([*tables, *self.earlier_values, self.value], document=self.picture)


def evaluate(
    budget: Budget,
    expression: Expression,
    bindings: Annotated[tuple[Binding, ...], Help("Variables to assign first, in order.")] = (),
    scale: Annotated[
        int | None, Help("The number of decimals that a quotient keeps, 0 by default.")
    ] = None,
    explain: Annotated[bool, Help("List each operation, and whether it lost digits.")] = False,
    export: TreeExport = None,
    handout: Handout = None,
    usual_remainder: Annotated[
        bool,
        Help(
            "Keep 17 % 5 at 2 whatever `scale` is given here. A text that sets its own scale"
            " follows bc from there on."
        ),
    ] = False,
) -> EvaluateResult:
    """Compute an expression on numbers of any length, by bc's rules for decimals.

    An expression that has no value, such as 1/0, is InvalidInput.

    Example: soapwort calculator evaluate '(x^100 + 1) / y' x=2 y=3 --scale 5
    """
    source, meter = tidied(Source(expression, "expression")), Meter(budget)
    # Reading has a count of its own, so that a long text leaves as much for its arithmetic.
    reading = Meter(budget)
    root, warnings = read_program(source, reading)
    picture = tree_picture(root, export, budget)
    evaluator = Evaluator(meter, usual_remainder=usual_remainder)
    explanation = _Explanation(source, budget)
    if scale is not None:
        if scale < 0:
            raise invalid("scale", "the scale must be 0 or more", "scale")
        evaluator.assign(SCALE, Decimal(scale))
    binding_warnings = bind(bindings, evaluator, reading)
    evaluator.watch = explanation.add if explain else None
    *earlier, last = root.children if root.kind == "program" else [root]
    values = [(each.kind, evaluator.run(each, source)) for each in earlier]
    result = EvaluateResult(
        value=decimal_text(evaluator.run(last, source)),
        earlier_values=tuple(decimal_text(value) for kind, value in values if kind != "assignment"),
        variables=tuple(Binding(name, decimal_text(v)) for name, v in evaluator.variables.items()),
        steps=tuple(explanation.steps),
        picture=picture,
        diagnostics=(*warnings, *evaluator.take_notes(), *abridged(binding_warnings)),
    )
    return with_handout(result, handout, budget)


class _Explanation:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.steps: list[Calculation] = []
        self._source, self._budget = source, budget
        self._size = 0

    def add(self, step: Step) -> None:
        operation, value = _operation(step), decimal_text(step.value)
        place = self._source.locate(step.node.span.start)
        self.steps.append(Calculation(operation, value, step.exact, *place, step.caveat))
        self._size += len(operation) + len(value)
        self._budget.check(
            TRACE_STEPS, len(self.steps), "there are more than {} operations to list"
        )
        self._budget.check(REPLY_CHARS, self._size)


def _operation(step: Step) -> str:
    kind, text = step.node.kind, step.node.text
    if kind == "assignment":
        return f"{text} = {decimal_text(step.value)}"
    if kind == "call":
        return f"{text}({decimal_text(step.operands[0])})"
    operands = [
        f"({decimal_text(each)})" if each < 0 else decimal_text(each) for each in step.operands
    ]
    return f"-{operands[0]}" if kind == "negation" else f" {text} ".join(operands)
