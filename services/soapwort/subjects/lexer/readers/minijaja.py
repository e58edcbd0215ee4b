"""The built-in lexer: MiniJaJa's tokens, as rules for our own scanner generator."""

from soapwort.base.budget import Budget
from soapwort.base.once import once
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.regex import literal
from soapwort.subjects.automata.readers.regexes.reader import read_regex
from soapwort.subjects.lexer.algorithms.scanner import Rule, Scanner

IDENT, NUMBER, STRING = "IDENT", "NUMBER", "STRING"

KEYWORDS = (
    *("class", "main", "final", "void", "int", "boolean", "if", "else", "while", "return"),
    *("true", "false", "write", "writeln"),
)
SYMBOLS = ("++", "+=", "==", "&&", "||", *"=+-*/!><()[]{},;")
OPEN_COMMENT = r"/\*([^*]|\*+[^*/])*"


@once
def scanner() -> Scanner:
    return Scanner(language_rules(), Budget())


def language_rules() -> list[Rule]:
    return [
        *(Rule(text, literal(text)) for text in KEYWORDS + SYMBOLS),
        pattern_rule(IDENT, "[A-Za-z_][A-Za-z0-9_]*"),
        pattern_rule(NUMBER, "[0-9]+"),
        pattern_rule(STRING, r'"[^"\r\n]*"'),
        pattern_rule("BLANK", r"\s+", skip=True),
        pattern_rule("COMMENT", r"//[^\r\n]*|" + OPEN_COMMENT + r"\*+/", skip=True),
    ]


def pattern_rule(name: str, pattern: str, *, skip: bool = False) -> Rule:
    regex, _ = read_regex(Source(pattern, name), Budget())
    return Rule(name, regex, skip)
