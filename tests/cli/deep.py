"""Inputs that are nested nearly as deeply as the default limits allow, each with its command."""

from soapwort.base.budget import NESTING
from soapwort.subjects.minijaja.limits import DEPTH
from tests.limits.monsters import each, nested

LEVELS = NESTING.default - 10
LONG = 20_000


def program(main, declarations=""):
    return f"class C {{ int x = 1; int t[1]; {declarations} main {{ {main} }} }}"


def recursion(calls, variables=0):
    declared = each(variables, "int v{i} = n * n + {i};")
    used = each(variables, "x += v{i};")
    down = f"int f(int n) {{ {declared} if (n > 1) {{ f(n - 1); }}; {used} return n; }};"
    return program(f"writeln(f({calls}));", down)


def statechart(levels):
    return "class C { m { " + each(levels, "S{i} {{", " ") + "e -> S0;" + "}" * levels + " } }"


def program_cases():
    blocks = nested(LEVELS, "if (true) { ", "x++;", " };")
    operands = nested(LEVELS // 3, "t[f(-", "0", ")]")
    main = f"{blocks} write({operands}); write(1{' + x' * LONG});"
    nesting = program(main, "int f(int n) { return n; };")
    for engine in ("native", "tree", "jajacode"):
        yield f"nesting on {engine}", f"run - --engine {engine}", nesting
        yield f"recursion on {engine}", f"run - --engine {engine}", recursion(DEPTH.default)
    yield "syntax tree", "minijaja parse - --json", nesting
    yield "debugger", "minijaja debug - --command continue --json", nesting


_SUM = nested(LEVELS, "(1+", "1", ")") + "+1" * LONG
_GUARD = "class C { m { A { e [" + nested(LEVELS // 2, "!(g && ", "g", ")") + "] -> A; } } }"
_PATH = "digraph {" + each(LONG, "{i} -> {j}") + "}"
_CASES = [
    *program_cases(),
    ("groups", "automata to-regex -", nested(LEVELS, "(a", "b", ")")),
    ("unions", "automata to-regex -", nested(LEVELS // 2, "(a|b", "b", ")")),
    ("stars", "automata to-regex -", nested(LEVELS // 2, "(a", "b", ")*")),
    ("sum", "calculator evaluate -", _SUM),
    ("tree of a sum", "calculator parse - --json", _SUM),
    ("powers", "calculator format -", "1^" * LEVELS + "1"),
    ("states", "statemachine check -", statechart(LEVELS)),
    ("drawn states", "statemachine export - --to svg", statechart(250)),
    ("guard", "statemachine check -", _GUARD),
    ("drawn guard", "statemachine export - --to svg", _GUARD),
    ("turns", "quilt evaluate -", nested(LEVELS, "turn(", "a", ")")),
    ("lets", "quilt evaluate -", nested(LEVELS, "let val x = a in ", "x", " end")),
    ("options", "parser analyze -", "S ::= " + nested(LEVELS, "( 'a' ", "'a'", " )?")),
    ("sentence", "parser parse S->(S)|a - --method lalr1 --json", nested(LONG, "(", "a", ")")),
    ("path", "graph check-planarity -", _PATH),
    ("drawn path", "graph inspect - --export svg", each(290, "{i} -> {j}")),
]
# By a name for the case: its arguments, and its standard input.
DEEP = {name: (line.split(), text.encode()) for name, line, text in _CASES}
