"""A program's tree under the course's node names (its ASA), in which lists nest to the right."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms import syntax
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import SORT_NAMES

_OPERATORS = {"&&": "et", "||": "ou", "==": "="}


class Term(NamedTuple):
    kind: str
    children: Sequence["Term"] = ()
    span: Span | None = None
    value: str | None = None


def abstract_tree(program: syntax.Program) -> Term:
    declarations = _chain("decls", [_declaration(each) for each in program.declarations], "vnil")
    main = Term("main", _body(program.main))
    return Term("classe", (_ident(program.name), declarations, main), program.name.span)


def _chain(kind: str, items: Sequence[Term], nil: str) -> Term:
    rest = Term(nil)
    for item in reversed(items):
        rest = Term(kind, (item, rest))
    return rest


def _ident(name: syntax.Name) -> Term:
    return Term("ident", (), name.span, name.text)


def _body(body: syntax.Body) -> tuple[Term, Term]:
    variables = _chain("vars", [_declaration(each) for each in body.variables], "vnil")
    return variables, _block(body.instructions)


def _block(block: syntax.Block) -> Term:
    return _chain("instrs", [_instruction(each) for each in block], "inil")


def _declaration(declared: syntax.Declaration | syntax.Parameter) -> Term:
    head, span = (Term(SORT_NAMES[declared.type]), _ident(declared.name)), declared.name.span
    match declared:
        case syntax.Scalar(initial=initial, final=final):
            value = _expression(initial) if initial else Term("omega")
            return Term("cst" if final else "var", (*head, value), span)
        case syntax.Array(size=size):
            return Term("tableau", (*head, _expression(size)), span)
        case syntax.Parameter():
            return Term("entete", head, span)
        case syntax.Method(parameters=parameters, body=body):
            headers = _chain("entetes", [_declaration(each) for each in parameters], "enil")
            return Term("methode", (*head, headers, *_body(body)), span)
        case _:
            assert_never(declared)


def _instruction(instruction: syntax.Instruction) -> Term:
    span = instruction.span
    match instruction:
        case syntax.Assign(place, value):
            return Term("affectation", (_expression(place), _expression(value)), span)
        case syntax.AddTo(place, amount):
            operands = [_expression(each) for each in (place, amount) if each]
            return Term("somme" if amount else "increment", operands, span)
        case syntax.Call():
            return _expression(instruction)._replace(kind="appelI")
        case syntax.Return(value):
            return Term("retour", (_expression(value),), span)
        case syntax.Write(text, newline):
            written = Term("chaine", value=text) if isinstance(text, str) else _expression(text)
            return Term("ecrireln" if newline else "ecrire", (written,), span)
        case syntax.If(condition, then, otherwise):
            return Term("si", (_expression(condition), _block(then), _block(otherwise)), span)
        case syntax.While(condition, body):
            return Term("tantque", (_expression(condition), _block(body)), span)
        case _:
            assert_never(instruction)


def _expression(expression: syntax.Expression) -> Term:
    span = expression.span
    match expression:
        case syntax.Number(number):
            return Term("nbre", (), span, str(number))
        case syntax.Boolean(truth):
            return Term("vrai" if truth else "faux", (), span)
        case syntax.Name():
            return _ident(expression)
        case syntax.Cell(array, index):
            return Term("tab", (_ident(array), _expression(index)), span)
        case syntax.Length(array):
            return Term("longueur", (_ident(array),), span)
        case syntax.Call(method, arguments):
            listed = _chain("listexp", [_expression(each) for each in arguments], "exnil")
            return Term("appelE", (_ident(method), listed), span)
        case syntax.Unary(operator, operand):
            return Term("non" if operator == "!" else "moins", (_expression(operand),), span)
        case syntax.Binary(operator, left, right):
            operands = [_expression(left), _expression(right)]
            return Term(_OPERATORS.get(operator, operator), operands, span)
        case _:
            assert_never(expression)
