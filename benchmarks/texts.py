"""JSON to lex and parse, and its grammar for Lark."""

import json
import random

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
