"""A call of each operation. tests/soap and tests/json send them."""

GRAMMAR = {"text": "E -> E + E | id\nU -> ε"}
PDA = {"text": "start p\naccept p\np a ε -> p A\np ε A -> p ε"}
HANDOUT = {"handout": "latex"}
CALLS = [
    ("MatchWords", {"machine": PDA, "words": ["", "a", "b"], "trace": True} | HANDOUT),
    ("Inspect", {"machine": PDA}),
    ("FromGrammar", {"grammar": GRAMMAR}),
    ("ToGrammar", {"machine": PDA, "acceptBy": "emptyStack"}),
    ("Compare", {"left": PDA, "right": {"grammar": GRAMMAR}} | HANDOUT),
    ("Compare", {"left": {"text": "S -> a b | ε"}, "right": {"text": "start q\naccept q"}}),
    (
        "Grade",
        {
            "reference": GRAMMAR,
            "submissions": [{"id": "a", "answer": {"machine": PDA}}, {"id": "b", "answer": {}}],
            "require": "deterministic",
        },
    ),
    ("Export", {"machine": PDA, "to": "jflap"}),
    ("Sketch", {"machine": PDA}),
    ("RunDataflow", {"machine": {"text": "start q"}, "words": [""], "trace": True}),
    ("AnalyzeOa", {"source": "x = 1 Unit.Run=y", "trace": True} | HANDOUT),
]
