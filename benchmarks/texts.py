"""Texts to lex and parse, and their grammars."""

import json
import random
from pathlib import Path

from soapwort_client.stubs import LexerSpec

JSON_LEXER = LexerSpec(text=(Path(__file__).parent.parent / "examples/json.lex").read_text())
LARK_JSON = r"""
?start: value
?value: object | array | STRING | NUMBER | WORD
object: "{" [pair ("," pair)*] "}"
pair: STRING ":" value
array: "[" [value ("," value)*] "]"
STRING: /"([^"\\]|\\.)*"/
NUMBER: /-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?/
WORD: "true" | "false" | "null"
%ignore /\s+/
"""


def json_text(size: int = 1_000_000) -> str:
    """A list of small records, about `size` characters long."""
    rng, records, length = random.Random(1), [], 0
    while length < size:
        record = {
            "id": rng.randrange(100_000),
            "name": "".join(rng.choices("abcdefgh ", k=rng.randint(3, 12))),
            "marks": [round(rng.uniform(0, 20), 1) for _ in range(rng.randint(0, 5))],
            "passed": rng.choice([True, False, None]),
        }
        records.append(json.dumps(record))
        length += len(records[-1]) + 2
    return "[" + ",\n".join(records) + "]"


def long_program(statements: int) -> str:
    body = "\n".join(f"if (x > {n}) {{ x += {n + 1}; }};" for n in range(statements))
    return f"class C {{ int x = 1; main {{ {body} write(x); }} }}"


def sql_like_grammar(statements: int = 300, keywords: int = 200) -> str:
    """A yacc file with what makes SQL costly: many statements, and keywords that serve as names."""
    rng = random.Random(1)
    words = [f"K{n}" for n in range(keywords)]
    lines = [
        f"%token ID NUM {' '.join(words)} {' '.join(f'S{n}' for n in range(statements))}",
        "%left '='\n%left '+' '-'\n%left '*' '/'\n%%",
        "script: statement | script ';' statement;",
        f"name: ID | keyword;\nkeyword: {' | '.join(words)};",
        "names: name | names ',' name;\nexprs: expr | exprs ',' expr;",
        "expr: name | NUM | name '(' exprs ')' | '(' expr ')' | '(' statement ')';",
        *(f"expr: expr '{operator}' expr;" for operator in "=+-*/"),
    ]
    for n in range(statements):
        parts = rng.choices(["name", "'(' names ')'", "expr", "'(' exprs ')'"], k=rng.randint(1, 3))
        lines.append(f"statement: S{n} {' '.join(f'{rng.choice(words)} {p}' for p in parts)};")
    return "\n".join(lines) + "\n"
