"""Parse MiniJaJa's expressions by recursive descent. Every binary operator groups to the left."""

from collections.abc import Callable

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

_Level = Callable[[], Expression]

_NO_OPERAND_HINTS = {
    STRING: "a string can only stand alone in write or writeln",
    "!": "put the negation in parentheses",
    "{": "an array is declared with its size, and its cells are then assigned one by one",
}


class ExpressionParser(Cursor):
    def expression(self) -> Expression:
        """exp = negated { ( "&&" | "||" ) negated }"""
        with self.nested():
            start = self.token.span
            left, seen = self.negated(), set[str]()
            while self.token.kind in ("&&", "||"):
                operator = self.take()
                if len(seen) == 1 and operator.kind not in seen:
                    self.warn_of_mixing(operator.span)
                seen.add(operator.kind)
                left = Binary(operator.kind, left, self.negated(), operator.span, self.since(start))
            return left

    def warn_of_mixing(self, span: Span) -> None:
        message = "'&&' and '||' have the same precedence here, unlike in Java"
        hint = "add parentheses: a || b && c means (a || b) && c"
        self.warnings.append(self.source.warning("mixed-logic", message, span, hint))

    def negated(self) -> Expression:
        """negated = "!" negated | compare"""
        return self.prefixed(self.negated) if self.token.kind == "!" else self.compare()

    def compare(self) -> Expression:
        """compare = sum { ( "==" | ">" | "<" ) sum }"""
        return self.chain(self.sum, ("==", ">", "<"), self.sum)

    def sum(self) -> Expression:
        """sum = signed { ( "+" | "-" ) signed }"""
        return self.chain(self.signed, ("+", "-"), self.signed)

    def signed(self) -> Expression:
        """signed = "-" signed | factor { ( "*" | "/" ) operand }"""
        if self.token.kind == "-":
            return self.prefixed(self.signed)
        return self.chain(self.factor, ("*", "/"), self.operand)

    def operand(self) -> Expression:
        """operand = "-" operand | factor"""
        return self.prefixed(self.operand) if self.token.kind == "-" else self.factor()

    def chain(self, first: _Level, operators: tuple[str, ...], others: _Level) -> Expression:
        start = self.token.span
        left = first()
        while self.token.kind in operators:
            operator = self.take()
            right = others()
            left = Binary(operator.kind, left, right, operator.span, self.since(start))
        return left

    def prefixed(self, level: _Level) -> Expression:
        operator = self.take()
        with self.nested():
            operand = level()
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
