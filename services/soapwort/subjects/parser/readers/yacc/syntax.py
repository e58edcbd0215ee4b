"""The declarations and rules of a yacc or bison file, with symbols as they are spelt there."""

from dataclasses import dataclass, field

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, did_you_mean, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.grammars.model import Associativity, Precedence
from soapwort.subjects.parser.readers.yacc.tokens import Token, scan
from soapwort.text.cursor import TokenCursor

_SYMBOLS = ("name", "char", "string")
_ARGUMENTS = (*_SYMBOLS, "number", "code")
_ASSOCIATIVITIES = {
    "%left": Associativity.LEFT,
    "%right": Associativity.RIGHT,
    "%nonassoc": Associativity.NONASSOC,
    "%binary": Associativity.NONASSOC,
    "%precedence": Associativity.UNSTATED,
}
# These may stand in a rule, with a number or a <type> after them.
_RULE_OPTIONS = ("%empty", "%dprec", "%merge", "%expect", "%expect-rr")
_IGNORED_TEXT = (
    "%code %debug %define %defines %destructor %error-verbose %expect %expect-rr %file-prefix "
    "%fixed-output-files %glr-parser %header %ident %initial-action %language %lex-param "
    "%locations %name-prefix %no-lines %nondeterministic-parser %nterm %output %param "
    "%parse-param %printer %pure-parser %require %skeleton %token-table %type %union %verbose %yacc"
)
_IGNORED = _IGNORED_TEXT.split()
_END = Token("end", "", 0, 0)


@dataclass(slots=True)
class Alternative:
    head: Token
    body: list[Token] = field(default_factory=list)  # Symbols and actions.
    prec: Token | None = None


@dataclass(slots=True)
class YaccFile:
    alternatives: list[Alternative] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    aliases: list[tuple[Token, Token]] = field(default_factory=list)  # A token, and its string.
    precedence: list[tuple[Token, Precedence]] = field(default_factory=list)
    ends: list[Token] = field(default_factory=list)  # Declared with the number 0.
    starts: list[Token] = field(default_factory=list)
    default_prec: bool = True
    warnings: list[Diagnostic] = field(default_factory=list)


def parse_yacc(source: Source, budget: Budget) -> YaccFile:
    """Declarations and rules may come in any order, so a paste needs no %%."""
    parser = _Parser(source, scan(source, budget))
    while (token := parser.take()) is not _END:
        if token.kind == "head":
            parser.rule(token)
        elif token.kind == "directive":
            parser.declaration(token)
        elif token.kind not in ("semicolon", "section"):
            hint = "a rule starts with its name and a colon"
            raise parser.invalid(f"{quoted(token.text)} is outside any rule", token, hint)
    return parser.file


class _Parser(TokenCursor[Token]):
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        super().__init__(tokens, _END)
        self.source = source
        self.file = YaccFile()
        self.level = 0

    def invalid(self, message: str, at: Token, hint: str | None = None) -> InvalidInput:
        return self.source.invalid("yacc-syntax", message, at.span, hint)

    def rule(self, head: Token) -> None:
        """rule = head alternative { { ";" } "|" alternative }"""
        self.alternative(head)
        self.take_all("semicolon")
        while self.accept("bar"):
            self.alternative(head)
            self.take_all("semicolon")

    def alternative(self, head: Token) -> None:
        found = Alternative(head, self.take_all(*_SYMBOLS, "code"))
        while self.token.text in ("%prec", *_RULE_OPTIONS):
            option = self.take()
            if option.text == "%prec":
                found.prec = self.symbol_after(option)
            self.take_all("number")
            found.body += self.take_all(*_SYMBOLS, "code")
        self.file.alternatives.append(found)

    def symbol_after(self, directive: Token) -> Token:
        if not self.at(*_SYMBOLS):
            raise self.invalid(f"{directive.text} needs a symbol", directive)
        return self.take()

    def declaration(self, directive: Token) -> None:
        name = directive.text.replace("_", "-")
        if name in ("%token", "%term"):
            self.token_names()
        elif name in _ASSOCIATIVITIES:
            self.level += 1
            precedence = Precedence(self.level, _ASSOCIATIVITIES[name])
            listed = [each for each in self.take_all(*_SYMBOLS, "number") if each.kind != "number"]
            self.file.tokens += listed
            self.file.precedence += [(each, precedence) for each in listed]
        elif name == "%start":
            self.file.starts += [self.symbol_after(directive), *self.take_all("name")]
        elif name in ("%default-prec", "%no-default-prec"):
            self.file.default_prec = name == "%default-prec"
        elif name in _IGNORED:
            arguments = self.take_all(*_ARGUMENTS)
            if name == "%define" and arguments and arguments[0].text.startswith("lr."):
                self.ignore("this setting is ignored: `method` chooses the table", arguments[0])
        else:
            hint = did_you_mean(name, ["%token", "%start", *_ASSOCIATIVITIES, "%prec", *_IGNORED])
            if name in ("%prec", *_RULE_OPTIONS):
                hint = "it belongs in a rule, before the semicolon"
            raise self.invalid(f"{quoted(directive.text)} is no declaration", directive, hint)

    def token_names(self) -> None:
        """tokens = { ( name | char ) [ number ] [ string ] }"""
        last = None
        for token in self.take_all(*_SYMBOLS, "number"):
            if token.kind == "number":
                is_zero = not token.text.strip("0xX")
                if last and is_zero:
                    self.file.ends.append(last)
            elif token.kind == "string" and last:
                self.file.aliases.append((last, token))
                last = None
            else:
                self.file.tokens.append(token)
                last = None if token.kind == "string" else token

    def ignore(self, message: str, at: Token) -> None:
        self.file.warnings.append(self.source.warning("yacc-ignored", message, at.span))
