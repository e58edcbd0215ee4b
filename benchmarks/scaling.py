"""Each main operation at a usual size and at ten times that: its time, and its worker's memory.

A row has a server of its own, so that the peak is that row's. Times are of whole calls.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from harness import median_ms, peaks_mb, print_table, server
from texts import JSON_LEXER, json_text, long_program, sql_like_grammar

from soapwort_client import connect

ROUNDS = 3
SUMS = {"text": "E -> T R\nR -> + T R | ε\nT -> ( E ) | id"}
ABB = {"regex": "(a|b)*abb"}


class Case(NamedTuple):
    operation: str
    size: int
    unit: str
    fields: Callable[[int], dict[str, Any]]
    needed: int = 10  # How much more work the algorithm has at ten times the size.


def lines(n: int, template: str) -> str:
    """`i` counts from 0, and `j` is the next."""
    return "\n".join(template.format(i=i, j=i + 1) for i in range(n))


def words(n: int) -> dict[str, str]:
    return {"regex": "|".join(f"{i * 7919 % 1_000_003:x}" for i in range(n))}


def program(n: int, **more: object) -> dict[str, Any]:
    return {"source": long_program(n), **more}


def regexes(n: int) -> dict[str, Any]:
    answers = [{"id": str(i), "language": {"regex": f"(a|b)*abb|{i:b}"}} for i in range(n)]
    return {"reference": ABB, "submissions": answers}


def programs(n: int) -> dict[str, Any]:
    answers = [{"id": str(i), **program(5 + i % 7)} for i in range(n)]
    return {"expected": {"output": "1"}, "submissions": answers}


def levels(n: int, **more: object) -> dict[str, Any]:
    rules = lines(n, "L{i} -> L{i} , I{i} | I{i}\nI{i} -> x{i} | [ L{j} ]")
    return {"grammar": {"text": f"{rules}\nL{n} -> x"}, **more}


def sql(n: int) -> dict[str, Any]:
    grammar = {"text": sql_like_grammar(n, 20), "format": "yacc"}
    return {"grammar": grammar, "method": "lalr1", "summary_only": True}


def sentence(method: str, n: int) -> dict[str, Any]:
    return {"grammar": SUMS, "method": method, "text": "( id + id ) + " * (n // 6) + "id"}


def brackets(n: int) -> dict[str, Any]:
    moves = "start 0\naccept 1\nstack Z\n0 a ε -> 0 A\n0 b A -> 0 ε\n0 ε Z -> 1 Z"
    return {"machine": {"text": moves}, "words": ["aabb" * (n // 4)]}


def processes(n: int) -> dict[str, Any]:
    table = "name,burst,arrival\n" + lines(n, "P{i},5,{i}")
    return {"text": table, "policy": "roundRobin", "quantum": 2}


def events(n: int) -> dict[str, Any]:
    machine = "class C { m { A { e -> B; } B { entry / { ring(); } e -> A; } } }"
    return {"machine": {"text": machine}, "events": ["e"] * n}


CASES = (
    Case("minijaja.check", 1_000, "statements", program),
    Case("minijaja.compile", 1_000, "statements", program),
    Case("minijaja.run", 1_000, "statements, `native`", program),
    Case("minijaja.run", 1_000, "statements, `tree`", partial(program, engine="tree")),
    Case("minijaja.run", 1_000, "statements, `jajacode`", partial(program, engine="jajacode")),
    Case("minijaja.debug", 1_000, "statements", partial(program, command="continue")),
    Case("minijaja.grade", 30, "programs", programs),
    Case("automata.convert", 500, "words", lambda n: {"language": words(n), "to": "minimal"}),
    Case("automata.compare", 500, "words", lambda n: {"left": words(n), "right": words(n)}),
    Case("automata.match_words", 100_000, "letters",
         lambda n: {"language": ABB, "words": ["ab" * (n // 2)]}),
    Case("automata.search", 100_000, "characters",
         lambda n: {"regex": "[0-9]+", "text": json_text(n)}),
    Case("automata.grade", 100, "regexes", regexes),
    Case("lexer.tokenize", 100_000, "characters",
         lambda n: {"lexer": JSON_LEXER, "text": json_text(n)}),
    Case("parser.analyze", 100, "levels of lists", levels),
    Case("parser.transform", 100, "levels of lists",
         partial(levels, transformations=["removeLeftRecursion"])),
    Case("parser.build_table", 100, "statements, LALR(1)", sql),
    Case("parser.parse", 5_000, "tokens, LL(1)", partial(sentence, "ll1")),
    Case("parser.parse", 5_000, "tokens, LALR(1)", partial(sentence, "lalr1")),
    Case("parser.parse", 200, "tokens, Earley, right-recursive", partial(sentence, "earley"), 100),
    Case("pushdown.match_words", 2_000, "letters", brackets),
    Case("petri.analyze", 10_000, "markings",
         lambda n: {"net": {"text": f"places: a = {n}, b\na -> b\nb -> a"}, "summary_only": True}),
    Case("state_machine.simulate", 1_000, "events", events),
    Case("scheduler.schedule", 1_000, "processes", processes),
    Case("graph.search_depth_first", 10_000, "edges",
         lambda n: {"graph": {"text": lines(n, "{i} -> {j}")}}),
    Case("calculator.evaluate", 2_000, "statements",
         lambda n: {"expression": lines(n, "{i} * {j} + 1")}),
    Case("quilt.evaluate", 1_000, "names",
         lambda n: {"program": f"let val v0 = a {lines(n, 'val v{j} = turn(v{i})')} in v{n} end"}),
)  # fmt: skip


def answer(call: Callable[..., object], fields: dict[str, Any]) -> None:
    """Most refusals are faults, but MiniJaJa's are a status, and must not be timed as answers."""
    status = getattr(call(**fields), "status", "ok")
    assert status in ("ok", "running"), status


def row(case: Case) -> list[str]:
    times, sizes = [], []
    with server() as url, connect(url) as platform:
        service, operation = case.operation.split(".")
        call = getattr(getattr(platform, service), operation)
        idle = peaks_mb()
        for size in (case.size, 10 * case.size):
            times += median_ms(ROUNDS, partial(answer, call, case.fields(size)))
            sizes.append(max(peak - before for peak, before in zip(peaks_mb(), idle, strict=True)))
    return [
        f"`{case.operation}`",
        f"{case.size:,} {case.unit}",
        " → ".join(f"{each:,.0f}" for each in times),
        f"{times[1] / times[0]:.0f}× ({case.needed}×)",
        " → ".join(map(str, sizes)),
    ]


if __name__ == "__main__":
    header = ["Operation", "Usual size", "ms", "Growth (needed)", "MB above idle"]
    print_table(header, map(row, CASES))
