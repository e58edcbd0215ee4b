"""Parse MiniJaJa's expressions by precedence climbing. Every binary operator groups to the left.

exp     = negated { ( "&&" | "||" ) negated }
negated = "!" negated | compare
compare = sum { ( "==" | ">" | "<" ) sum }
sum     = signed { ( "+" | "-" ) signed }
signed  = "-" signed | factor { ( "*" | "/" ) operand }
operand = "-" operand | factor
"""

from soapwort.base.source import Span
from soapwort.subjects.lexer.readers.minijaja import IDENT, NUMBER, STRING
from soapwort.subjects.minijaja.algorithms.syntax import (
    MAX_INT,
    TOO_MANY_DIGITS,
    Binary,
    Boolean,
    Call,
    Cell,
    Expression,
    Length,
    Number,
    Place,
    Unary,
)
from soapwort.subjects.minijaja.readers.cursor import Cursor

_LOGIC, _COMPARISON, _SUM, _PRODUCT = 1, 2, 3, 4
_LEVELS = {
    **dict.fromkeys(("&&", "||"), _LOGIC),
    **dict.fromkeys(("==", ">", "<"), _COMPARISON),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/"), _PRODUCT),
}

_NO_OPERAND_HINTS = {
    STRING: "a string can only stand alone in write or writeln",
    "!": "put the negation in parentheses",
    "{": "an array is declared with its size, and its cells are then assigned one by one",
}


class ExpressionParser(Cursor):
    def expression(self) -> Expression:
        return self.nested(self.binary)

    def binary(self, lowest: int = _LOGIC) -> Expression:
        """An expression whose operators are of the level `lowest` or above."""
        first = self.token
        if first.kind == "!" and lowest <= _COMPARISON:
            left = self.prefixed(_COMPARISON)
        elif first.kind == "-":
            left = self.prefixed(max(lowest, _PRODUCT))
        else:
            left = self.factor()
        logical: set[str] = set()
        while (level := _LEVELS.get(self.token.kind, 0)) >= lowest:
            operator = self.take()
            if level == _LOGIC and operator.kind not in logical:
                if logical:
                    self.warn_of_mixing(operator.span)
                logical.add(operator.kind)
            right = self.binary(level + 1)
            left = Binary(operator.kind, left, right, operator.span, self.since(first.span))
        return left

    def warn_of_mixing(self, span: Span) -> None:
        message = "'&&' and '||' have the same precedence here, unlike in Java"
        hint = "add parentheses: a || b && c means (a || b) && c"
        self.warnings.append(self.source.warning("mixed-logic", message, span, hint))

    def prefixed(self, lowest: int) -> Expression:
        operator = self.take()
        operand = self.nested(lambda: self.binary(lowest))
        return Unary(operator.kind, operand, self.since(operator.span))

    def factor(self) -> Expression:
        """factor = NUMBER | "true" | "false" | length | call | place | "(" exp ")" """
        token = self.token
        if token.kind == IDENT and self.peek(1).kind != "(":
            return self.place()
        if token.kind == IDENT:
            return self.length() if token.text == "length" else self.call()
        if self.accept(NUMBER):
            return self.number(token.text, token.span)
        if self.accept("true") or self.accept("false"):
            return Boolean(token.kind == "true", token.span)
        if self.accept("("):
            inner = self.expression()
            self.close_parenthesis()
            return inner
        raise self.unexpected("an expression", _NO_OPERAND_HINTS.get(token.kind))

    def close_parenthesis(self) -> None:
        self.expect(")", "a comparison is written ==" if self.token.kind == "=" else None)

    def number(self, digits: str, span: Span) -> Number:
        value = int(digits.lstrip("0")[:TOO_MANY_DIGITS] or "0")
        if value > MAX_INT:
            hint = "the smallest int is -2147483647 - 1" if value == MAX_INT + 1 else None
            self.error(f"this number is above the largest int, {MAX_INT}", span, hint)
        return Number(value, span)

    def length(self) -> Length:
        """length = "length" "(" IDENT ")" """
        start = self.take().span
        self.expect("(")
        array = self.name()
        self.expect(")", "length takes the name of an array")
        return Length(array, self.since(start))

    def call(self) -> Call:
        """call = IDENT "(" [ exp { "," exp } ] ")" """
        method = self.name()
        self.expect("(")
        arguments = [] if self.token.kind == ")" else [self.expression()]
        while self.accept(","):
            arguments.append(self.expression())
        self.expect(")")
        return Call(method, tuple(arguments), self.since(method.span))

    def place(self) -> Place:
        """place = IDENT [ "[" exp "]" ]"""
        name = self.name()
        if not self.accept("["):
            return name
        index = self.expression()
        self.expect("]")
        return Cell(name, index, self.since(name.span))
