"""Parse a MiniJaJa program by recursive descent.

After an error the parser skips to the end of the declaration or instruction and goes on, so that
one run reports several errors.
"""

from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from typing import TypeVar

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.lexer.readers.minijaja import IDENT, STRING
from soapwort.subjects.minijaja.algorithms.syntax import (
    AddTo,
    Array,
    Assign,
    Block,
    Body,
    Declaration,
    If,
    Instruction,
    Method,
    Name,
    Parameter,
    Program,
    Return,
    Scalar,
    Type,
    While,
    Write,
)
from soapwort.subjects.minijaja.limits import PARAMETERS
from soapwort.subjects.minijaja.readers.cursor import Abandon
from soapwort.subjects.minijaja.readers.expressions import ExpressionParser
from soapwort.subjects.minijaja.readers.lexicon import END, INVALID

T = TypeVar("T")

_MAX_FOR_HEADER_TOKENS = 100
# A name before a block may be a misspelt `if` or `while`, if its start is at least this similar.
_CHARS_COMPARED, _MIN_SIMILARITY = 20, 0.5
_PLAIN_MAIN = "main has no type and no parameters: main { … }"
_TYPES = ("int", "boolean", "void")
_DECLARATION_STARTS = (*_TYPES, "final")
_KEYWORD_STARTS = (*_DECLARATION_STARTS, "if", "while", "return", "write", "writeln")
_FOREIGN_INSTRUCTIONS = {
    "for": "write a while loop",
    "do": "write a while loop",
    "switch": "write if instructions",
    "break": "end the loop through its condition, or with return in a method",
    "continue": "put the rest of the loop in an if",
    "System": "write writeln(x)",
}


def parse(source: Source, budget: Budget) -> tuple[Program | None, tuple[Diagnostic, ...]]:
    """The program, or None if it has a syntax error, with the diagnostics."""
    parser, program = _Parser(source, budget), None
    with suppress(Abandon):
        program = parser.program()
    return None if parser.errors else program, abridged(parser.errors + parser.warnings)


class _Parser(ExpressionParser):
    def program(self) -> Program:
        """program = "class" IDENT "{" { declaration ";" } "main" body "}" END"""
        self.expect("class", "a program is: class Name { main { … } }")
        name = self.name()
        self.expect("{")
        declarations = self.items(self.class_declaration)
        self.expect("main", "a class ends with: main { … }")
        if self.token.kind == "(":
            if not any(each.hint == _PLAIN_MAIN for each in self.errors):
                self.unexpected("'{'", _PLAIN_MAIN)
            while self.token.kind not in ("{", END):
                self.take()
        main = self.body()
        hint = "main comes last in the class, with no ';' after it"
        self.expect("}", "a '{' above has no '}'" if self.token.kind == END else hint)
        if self.token.kind != END:
            raise self.unexpected("the end of the file", "nothing follows the class, not even ';'")
        return Program(name, declarations, main)

    def items(self, item: Callable[[], T], only: tuple[str, ...] = ()) -> tuple[T, ...]:
        """{ item ";" }, up to the end of the block or a token that is not among `only`."""
        found = []
        while self.token.kind not in ("}", "main", END) and (not only or self.token.kind in only):
            start = self.position
            try:
                found.append(item())
                self.semicolon()
            except Abandon:
                self.skip_item(start)
        return tuple(found)

    def semicolon(self) -> None:
        if self.accept(";"):
            return
        after_brace = self.previous.kind == "}"
        next_begins = self.token.kind in (*_KEYWORD_STARTS, "}", "main") or self.starts_line()
        if self.token.kind == INVALID or not (after_brace or next_begins):
            one_by_one = "declare one variable at a time" if self.token.kind == "," else None
            raise self.unexpected("';'", one_by_one)
        # Only the semicolon is missing, so nothing needs skipping.
        end = self.previous.span.end
        hint = "a ';' also follows the '}' of a method, an if and a while" if after_brace else None
        self.error(f"expected ';' after {quoted(self.previous.text)}", Span(end, end), hint)

    def class_declaration(self) -> Declaration:
        """declaration = variable | method"""
        if self.token.kind not in _DECLARATION_STARTS:
            hint = "a declaration starts with int, boolean, void or final; instructions go in main"
            raise self.unexpected("a declaration or 'main'", hint)
        if self.token.kind in _TYPES and self.peek(1).kind == "main":
            self.take()
            raise self.unexpected("a name", _PLAIN_MAIN)
        is_method = self.token.kind in _TYPES and self.peek(2).kind == "("
        return self.method() if is_method else self.variable()

    def variable(self) -> Scalar | Array:
        """variable = rtype IDENT ( "[" exp "]" | [ "=" exp ] ) | "final" type IDENT [ "=" exp ]"""
        final = self.accept("final")
        type_, name = self.typed_name(may_be_void=not final)
        if self.token.kind == "(":
            raise self.unexpected("';'", "a method is declared in the class, before main")
        if not final and self.accept("["):
            if self.token.kind == "]":
                raise self.unexpected(
                    "the array's size", f"write {type_} {name.text}[10], with no new"
                )
            size = self.expression()
            self.expect("]")
            return Array(type_, name, size)
        return Scalar(type_, name, self.expression() if self.accept("=") else None, final)

    def typed_name(self, *, may_be_void: bool) -> tuple[Type, Name]:
        if self.token.kind not in _TYPES or (self.token.kind == "void" and not may_be_void):
            raise self.unexpected("'int' or 'boolean'")
        type_ = Type(self.take().kind)
        if self.token.kind == "[":
            hint = f"an array is declared as {type_} t[10], and cannot be passed or returned"
            raise self.unexpected("a name", hint)
        return type_, self.name()

    def method(self) -> Method:
        """method = rtype IDENT "(" [ type IDENT { "," type IDENT } ] ")" body"""
        type_, name = self.typed_name(may_be_void=True)
        self.expect("(")
        parameters = [] if self.token.kind == ")" else [self.parameter()]
        while self.accept(","):
            parameters.append(self.parameter())
        self.budget.check(PARAMETERS, len(parameters))
        self.expect(")", "an array cannot be a parameter" if self.token.kind == "[" else None)
        return Method(type_, name, tuple(parameters), self.body())

    def parameter(self) -> Parameter:
        return Parameter(*self.typed_name(may_be_void=False))

    def body(self) -> Body:
        """body = "{" { variable ";" } { instruction ";" } "}" """
        self.expect("{")
        variables = self.items(self.variable, only=_DECLARATION_STARTS)
        instructions = self.items(self.instruction)
        return Body(variables, instructions, self.expect("}").span)

    def block(self) -> Block:
        """block = "{" { instruction ";" } "}" """
        hints = {
            "if": "there is no else if: write else { if … { … }; }",
            "=": "write == to compare",
        }
        if self.token.text in (";", "then", "do") and self.peek(1).kind == "{":
            self.unexpected("'{'", "remove it")
            self.take()
        self.expect("{", hints.get(self.token.kind, "braces are needed even for one instruction"))
        instructions = self.nested(lambda: self.items(self.instruction))
        self.expect("}")
        return instructions

    def instruction(self) -> Instruction:
        match self.token.kind:
            case "if":
                return self.conditional()
            case "while":
                start = self.take().span
                return While(self.expression(), self.block(), start)
            case "return":
                return self.return_()
            case "write" | "writeln":
                return self.write()
            case kind if kind in _DECLARATION_STARTS:
                hint = "move it to the top of its method or of main"
                raise self.error("a declaration cannot come here", self.token.span, hint)
            case kind if kind == IDENT:
                return self.named_instruction()
            case kind:
                hints = {
                    "else": "no ';' comes before else",
                    "++": "write x++",
                    "-": "write x = x - 1",
                }
                raise self.unexpected("an instruction", hints.get(kind))

    def conditional(self) -> If:
        """ "if" exp block [ "else" block ]"""
        start = self.take().span
        condition, then = self.expression(), self.block()
        return If(condition, then, self.block() if self.accept("else") else (), start)

    def return_(self) -> Return:
        """ "return" exp"""
        start = self.take().span
        if self.token.kind == ";":
            raise self.unexpected("an expression", "return always has a value")
        return Return(self.expression(), self.since(start))

    def write(self) -> Write:
        """( "write" | "writeln" ) "(" ( STRING | exp ) ")" """
        keyword = self.take()
        self.expect("(")
        if self.token.kind == ")":
            raise self.unexpected("a string or an expression", 'an empty line is writeln("")')
        value = self.take().text[1:-1] if self.token.kind == STRING else self.expression()
        self.expect(")", "write one value at a time" if self.token.kind in ("+", ",") else None)
        return Write(value, keyword.kind == "writeln", self.since(keyword.span))

    def named_instruction(self) -> Instruction:
        """call | place ( "=" exp | "+=" exp | "++" )"""
        first, second = self.token, self.peek(1)
        if first.text in _FOREIGN_INSTRUCTIONS and self.is_foreign_instruction():
            self.skip_for_header()
            instead = _FOREIGN_INSTRUCTIONS[first.text]
            raise self.error(f"MiniJaJa has no {quoted(first.text)}", first.span, instead)
        if second.kind == "(":
            call = self.call()
            if self.token.kind != "{":
                return call
            word = first.text.lower()[:_CHARS_COMPARED]
            close = get_close_matches(word, ("if", "while"), n=1, cutoff=_MIN_SIMILARITY)
            meant = f"did you mean '{close[0]}'?" if close else None
            raise self.error(f"no instruction starts with {quoted(first.text)}", first.span, meant)
        place = self.place()
        if self.accept("="):
            return Assign(place, self.expression(), self.since(first.span))
        if self.accept("+="):
            return AddTo(place, self.expression(), self.since(first.span))
        if self.accept("++"):
            return AddTo(place, None, self.since(first.span))
        if self.token.kind == self.peek(1).kind == "-":
            span = Span(self.token.span.start, self.peek(1).span.end)
            raise self.error("MiniJaJa has no operator '--'", span, "write x = x - 1")
        hint = "the types are int and boolean" if second.kind == IDENT else None
        raise self.unexpected("'=', '+=', '++' or '('", hint)

    def is_foreign_instruction(self) -> bool:
        """Java's keywords are ordinary names here, so `for(1);` is a call."""
        if self.peek(1).kind != "(":
            return self.peek(1).kind not in ("=", "+=", "++", "[")
        return self.peek(self.past_parentheses()).kind == "{"

    def past_parentheses(self) -> int:
        """How far ahead the parentheses that follow the current token end."""
        distance, depth = 2, 1
        while depth and distance < _MAX_FOR_HEADER_TOKENS:
            kind = self.peek(distance).kind
            if kind in ("{", "}"):
                break
            if kind == "(":
                depth += 1
            elif kind == ")":
                depth -= 1
            distance += 1
        return distance

    def skip_for_header(self) -> None:
        """The semicolons in `for (…; …; …)` end no instruction."""
        if self.peek(1).kind == "(":
            for _ in range(self.past_parentheses()):
                self.take()
