"""A call of each operation. tests/soap and tests/json send them."""

EVEN = {"text": "start p\naccept y\nalphabet a\np a -> q _ R\nq a -> p _ R\np _ -> y _ S"}
LOOPING = {"text": "start p\naccept y\np a -> y a R\np _ -> p _ S"}
HANDOUT = {"handout": "latex"}
SUBMISSIONS = [{"id": "even", "machine": EVEN}, {"id": "loop", "machine": LOOPING}]
CALLS = [
    ("Run", {"machine": LOOPING, "trace": True} | HANDOUT),
    ("Run", {"machine": {"text": "1RB1LB_1LA1RZ", "format": "busyBeaver"}, "traceFrom": 5}),
    ("MatchWords", {"machine": LOOPING, "words": ["", "a", "b"]} | HANDOUT),
    ("Inspect", {"machine": EVEN}),
    ("Export", {"machine": EVEN, "to": "jflap"}),
    ("Sketch", {"machine": EVEN}),
    ("Compare", {"left": EVEN, "right": LOOPING, "by": "tape"} | HANDOUT),
    ("Grade", {"reference": EVEN, "submissions": SUBMISSIONS, "require": ["halting"]}),
    ("Grade", {"reference": {"accept": [""], "reject": ["a"]}, "submissions": SUBMISSIONS}),
]
