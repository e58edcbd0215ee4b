"""A call of each operation. tests/soap and tests/json send them."""

REGEX = {"regex": "(a|b)*ab"}
ANSWERS = [{"id": regex, "language": {"regex": regex}} for regex in ("a*b", "(", "")]
HANDOUT = {"handout": "latex"}
MEALY = {"text": "start p\np a/1 q\nq a/0, b/ε p"}
MOORE = {"text": "a b Output\n-> p q - 0\nq p q 1"}
MACHINES = [{"id": "moore", "machine": MOORE}, {"id": "empty", "machine": {"text": ""}}]
CALLS = [
    ("Convert", {"language": {"regex": "a+?|[^b]"}, "to": "dfa", "explain": True}),
    ("Convert", {"language": {"regex": "∅"}, "to": "minimal"}),
    ("MatchWords", {"language": {"regex": "a"}, "words": ["", "a"]}),
    ("MatchWords", {"language": {"regex": "("}}),
    ("MatchWords", {"language": {"regex": "a{9999999}"}}),
    ("Convert", {"language": REGEX, "to": "minimal", "explain": True} | HANDOUT),
    ("MatchWords", {"language": REGEX, "words": ["", "ab"], "trace": True}),
    ("Search", {"regex": "a*", "text": "ba "}),
    ("Compare", {"left": REGEX, "right": {"regex": "a*"}}),
    ("Grade", {"reference": REGEX, "submissions": ANSWERS, "require": "dfa"}),
    ("ToRegex", {"language": REGEX, "explain": True} | HANDOUT),
    ("Export", {"language": REGEX, "to": "svg"}),
    ("Sketch", {"language": REGEX}),
    ("Combine", {"left": REGEX, "right": REGEX, "operation": "difference"}),
    ("Complement", {"language": REGEX, "alphabet": "a", "export": "jflap"}),
    ("Reverse", {"language": REGEX}),
    ("Inspect", {"language": {"text": "start p\naccept p\np a p"}}),
    ("ListWords", {"language": {"regex": "a*"}}),
    ("CountWords", {"language": REGEX, "length": 99}),
    ("ToRegularGrammar", {"language": {"text": "S -> aS | b"}, "linear": "left"}),
    ("Translate", {"machine": MEALY, "words": ["", "ab", "b"], "trace": True} | HANDOUT),
    ("ConvertTransducer", {"machine": MEALY, "to": "moore", "export": "jflap"}),
    ("ConvertTransducer", {"machine": MOORE, "to": "mealy"}),
    ("MinimizeTransducer", {"machine": MOORE, "explain": True} | HANDOUT),
    ("CompareTransducers", {"left": MEALY, "right": MOORE}),
    ("GradeTransducers", {"reference": MEALY, "submissions": MACHINES, "minimal": True}),
    ("ExportTransducer", {"machine": MOORE, "to": "svg"}),
    ("SketchTransducer", {"machine": MEALY}),
]
