"""Inputs that are meant to blow up: deep, long, or small with an enormous answer.

Each service has a function from a size to its monsters. A monster is its fields, by their names.
"""

from itertools import combinations

HUGE = 999_999_999


def each(n, template, between="\n"):
    """`i` counts from 0, and `j` is the next."""
    return between.join(template.format(i=i, j=i + 1) for i in range(n))


def nested(n, opening, middle, closing):
    return opening * n + middle + closing * n


def clique(n, template):
    return "\n".join(template.format(i=i, j=j) for i in range(n) for j in range(n))


def letters(n):
    return [chr(0x20000 + i) for i in range(min(n, 40_000))]


def regexes(n):
    return {
        "parentheses": nested(n, "(", "a", ")"),
        "nested stars": nested(400, "(a", "b", ")*"),
        "stacked stars": "a" + "*" * n,
        "huge count": f"a{{{HUGE}}}",
        "count of many digits": f"a{{{'9' * n}}}",
        "counts of counts": nested(30, "(", "a", "){9}"),
        "counts of nothing": nested(30, "(", "ε", "){999}"),
        "optional letters": f"(a?){{{n}}}",
        "state explosion": "(a|b)*a(a|b){40}",
        "a large picture": "(a|b)*a(a|b){7}",
        "wide alphabet": "|".join(letters(n)),
        "overlapping classes": "".join(f"[a-{letter}]" for letter in letters(n)),
        "long": "ab" * n,
        "every doubt at once": "L = " + "(0+1)*U(e+&)^21{0,1}.−" * (n // 10),
        "deep LaTeX": "$" + nested(n, r"\left(\texttt{", r"\Sigma", r"}\right)^*") + "$",
        "unclosed sets and classes": "{a," * n + "[(a" * n,
    }


def automata(n):
    tables = {
        "chain of ε": f"start 0\naccept {n}\n" + each(n, "{i} ε {j}\n{i} a {i}"),
        "clique": "start 0\naccept 1\n" + clique(24, "{i} a {j}"),
        "long name": f"start {'q' * 20 * n}\naccept {'q' * 20 * n}",
        "deep XML": nested(n, "<structure>", "", "</structure>"),
        "mistakes": "start 0\n" + each(n, "{i} {i}"),
    }
    languages = {name: {"regex": regex} for name, regex in regexes(n).items()}
    languages |= {name: {"text": table} for name, table in tables.items()}
    plain = {"words": ["abab"], "text": "abab", "alphabet": "ab", "length": 50}
    monsters = {name: _languages(case) | plain for name, case in languages.items()}
    return monsters | {
        "long words": _languages({"regex": "(a|aa|a{3})*b?"})
        | {"words": ["a" * 20 * n], "text": "a" * 20 * n, "alphabet": "".join(letters(n))}
        | {"length": HUGE, "count": HUGE},
        "many words": _languages({"regex": ".*"}, n)
        | plain
        | {"words": ["a"] * n, "text": "\n" * 20 * n, "length": n, "count": n},
    }


def _languages(language, students=2):
    other = {"regex": "(a|b)*b(a|b){3}"}
    return {
        **dict.fromkeys(("language", "left", "reference"), language),
        "right": other,
        "regex": language.get("regex") or language["text"],
        "submissions": [
            {"id": str(i), "language": (language, other)[i % 2]} for i in range(students)
        ],
    }


def lexer(n):
    rules = {name: f"A {regex}" for name, regex in regexes(n).items()} | {
        "doubling definitions": "define d0 a\n"
        + each(60, "define d{j} {{d{i}}}{{d{i}}}")
        + "\nA {d60}",
        "chain of definitions": "define d0 a\n" + each(n, "define d{j} {{d{i}}}") + f"\nA {{d{n}}}",
        "many rules": each(n, "K{i} k{i}"),
        "shadowed rules": each(n, "K{i} a"),
    }
    texts = {
        "backing up": ("A a\nB a*b", "a" * 20 * n),
        "enormous reply": (f"{'A' * 10_000} .", "a" * 40 * n),
        "stray characters": ("A a", "?a" * 20 * n),
    }
    texts |= {name: (text, "abab") for name, text in rules.items()}
    return {name: {"lexer": {"text": r}, "text": text} for name, (r, text) in texts.items()}


def grammars(n):
    few = n // 10
    return {
        "parentheses": ("S ::= " + nested(n, "( ", "'a'", " )"), "a", "ebnf"),
        "huge count": (f"S = {HUGE} * 'a' ;", "a", "ebnf"),
        "optional parts": ("S ::= " + each(few, "'a{i}'?", " "), "a1", "ebnf"),
        "braces": ("%%\ns : 'a' " + nested(n, "{", "", "}") + ";", "a", "yacc"),
        "chain": (each(few, "N{i} -> N{j}") + f"\nN{few} -> a", "a"),
        "cycle": (each(few, "N{i} -> N{j} a | b{i}") + f"\nN{few} -> N0", "b1 a"),
        "doubling": (each(200, "N{i} -> N{j} N{j}") + "\nN200 -> a", "a a"),
        "doubling nothing": (each(200, "N{i} -> N{j} N{j}") + "\nN200 -> ε", ""),
        "nullable body": (
            "S -> " + each(60, "N{i}", " ") + "\n" + each(60, "N{i} -> a{i} | ε"),
            "a1",
        ),
        "substitution": ("N0 -> N40 c | a\n" + each(40, "N{j} -> N{i} a | N{i} b"), "a"),
        "state explosion": (_ukkonen(16), "a1 b1"),
        "many alternatives": ("S -> " + each(few, "a t{i} S", " | ") + " | ε", "a t1"),
        "long name": (f"S -> {'a1' * n} S | S S | ε", "a1" * n),
        "ambiguous": ("S -> S S S | S S | a | ε", "a " * (n // 20)),
        "backtracking": ("S -> a S b | a S c | ε", "a " * 60 + "c " * 59),
        "deep sentence": ("S -> ( S ) | a", nested(n, "( ", "a", " )")),
        "long sentence": ("S -> a S | ε", "a " * 4 * n),
        "wrong sentence": ("S -> a ; S | ε", "a a ; ; " * n),
        "mistakes": (each(n, "-> {i}"), "a"),
    }


def _ukkonen(n):
    """Its LR(0) automaton has a state for each subset of the terminals."""
    rules = [f"S -> A{i}\nA{i} -> a{i} B{i} | b{i}\nB{i} -> b{i}" for i in range(n)]
    rules += [f"B{i} -> a{j} B{i}" for i in range(n) for j in range(n)]
    return "\n".join(rules + [f"A{i} -> a{j} A{i}" for i in range(n) for j in range(n) if i != j])


def parser(n):
    monsters = {name: _grammars(*case) for name, case in grammars(n).items()}
    small = _grammars("S -> a S | b S | ε", "a b")
    return monsters | {
        "huge numbers": small | {"k": HUGE, "max_length": HUGE},
        "far lookahead": _grammars("S -> A c | A d\nA -> a A | b A | ε", "a c") | {"k": 16},
        "long answer": small | {"answer": {"text": each(n, "FIRST(N{i}) = {{a}}\nM[S, t{i}] = a")}},
        "large class": _grammars("S -> S S | a | b", "a", students=n // 10),
    }


def _grammars(text, sentence, format="bnf", students=2):
    grammar = {"text": text, "format": format}
    return {
        **dict.fromkeys(("grammar", "left", "right", "reference"), grammar),
        "text": sentence,
        "answer": {"text": "FIRST(S) = {a}"},
        "submissions": [{"id": str(i), "grammar": grammar} for i in range(students)],
    }


def pushdown(n):
    head = "start 0\naccept 1\nstack Z\n"
    machines = {
        "endless pushing": (head + "0 ε ε -> 0 A\n0 ε ε -> 0 B\n0 a A -> 0 ε", "a" * 500),
        "doubling": (head + each(60, "0 ε <s{i}> -> 0 <s{j}><s{j}>") + "\n0 ε Z -> 0 <s0>Z\n"
                     "0 ε <s60> -> 0 ε\n0 ε Z -> 1 ε", ""),
        "long push": (head + f"0 a Z -> 0 {'A' * n}\n0 ε A -> 0 ε", "a"),
        "long word": (head + "0 a ε -> 0 A\n0 ε ε -> 1 ε", "a" * 20 * n),
        "chain": (head + each(n // 2, "{i} ε Z -> {j} ZZ"), "a"),
        "clique": (head + clique(24, "{i} a Z -> {j} ZZZZ"), "a" * 500),
    }  # fmt: skip
    sources = {
        "nested records": nested(n, "A={B", "", "}"),
        "many names": each(4 * n, "n{i}={i}"),
        "long number": "a=" + "9" * 20 * n,
    }
    return {
        **{name: {"machine": {"text": m}, "words": [word]} for name, (m, word) in machines.items()},
        **{name: {"source": source} for name, source in sources.items()},
        **{f"grammar: {name}": _grammars(*case) for name, case in grammars(n).items()},
    }


def minijaja(n):
    def program(main, declarations=""):
        return f"class C {{ int x = 1; {declarations} main {{ {main} }} }}"

    sources = {
        "parentheses": program(f"x = {nested(n, '(', '1', ')')};"),
        "negations": program(f"writeln({'!' * n}true);"),
        "blocks": program(nested(n, "if (true) { ", "x++;", " };")),
        "long sum": program("x = 1" + " + x" * n + ";"),
        "long number": program(f"x = {'9' * n};"),
        "many statements": program("x++; " * 2 * n),
        "many variables": program("x++;", each(n, "int v{i} = {i};")),
        "many methods": program("m0();", each(n // 5, "void m{i}() {{ x++; }};")),
        "many parameters": program("x++;", f"void m({each(n, 'int p{i}', ', ')}) {{ }};"),
        "long names": program(f"writeln({'v' * n});", f"int {'v' * n}[9999];"),
        "endless loop": program("while (true) { x++; };"),
        "endless output": program(f'while (true) {{ write("{"a" * 999}"); }};'),
        "endless recursion": program("f();", "void f() { int t[999]; f(); };"),
        "huge array": program("x++;", f"int t[{HUGE}];"),
        "large arrays": program("while (true) { f(); };", f"void f() {{ int t[{n * 999}]; }};"),
        "mistakes": program(each(n, "y{i} = true + ;"), each(n // 10, "int yy{i};")),
    }
    listings = {
        "endless jump": "1 init\n2 goto(2)\n3 jcstop",
        "endless pushing": "init\npush(1)\ngoto(2)\njcstop",
        "long listing": "init\n" + "push(1)\npop\n" * 8 * n + "jcstop",
        "long operand": f"init\npush({'9' * n})\ngoto({'9' * n})\njcstop",
    }
    far = {"command": "continue", "window": HUGE}
    return {name: {"code": code} | far for name, code in listings.items()} | {
        name: {"source": source, "submissions": [{"id": "a", "source": source}]}
        | {"expected": {"output": "1"}, "command": "continue"}
        for name, source in sources.items()
    }


def calculator(n):
    expressions = {
        "parentheses": nested(n, "(", "1", ")"),
        "minus signs": "- " * n + "1",
        "tower": "9^" * n + "9",
        "huge power": f"9^{HUGE}",
        "tiny power": f".1^-{HUGE}",
        "power of one": f"1.0^{'9' * 999}",
        "squaring": "x = 9\n" + "x = x * x\n" * 99 + "x",
        "huge scale": f"scale = {HUGE}\n1 / 3",
        "long root": f"scale = {19 * n}\nsqrt(2)",
        "long sum": "1" + " + 1" * n,
        "long number": "9" * 19 * n + " / " + "7" * 9 * n,
        "many results": f"x = 9^{n}\n" + "x\n" * n,
        "mistakes": each(n, "v{i} = w{i}"),
    }
    return {name: {"expression": text} for name, text in expressions.items()}


def quilt(n):
    programs = {
        "parentheses": nested(n, "turn(", "a", ")"),
        "nested lets": nested(n, "let val x = a in ", "x", " end"),
        "doubling": "let fun d(x) = sew(x, x) in " + nested(60, "d(", "a", ")"),
        "large": "let fun d(x) = pile(sew(x, x), sew(x, x)) in " + nested(9, "d(", "a", ")"),
        "endless recursion": "let fun f(x) = turn(f(x)) in f(a)",
        "doubling calls": "let fun f0(x) = turn(x)\n"
        + each(60, "fun f{j}(x) = f{i}(f{i}(x))")
        + " in f60(a)",
        "many names": f"let {each(n, 'val v{i} = turn(a)')} in w",
    }
    return {name: {"program": text} for name, text in programs.items()}


def graph(n):
    graphs = {
        "path": each(4 * n, "{i} -> {j}"),
        "ring": each(2 * n, "{i} -- {j}") + f"\n{2 * n} -- 0",
        "star": each(2 * n, "hub -- {i}"),
        "clique": "\n".join(f"{i} -- {j}" for i, j in combinations(range(n // 100), 2)),
        "a large picture": "\n".join(f"{i % 290} -> {i * i * 7 % 289}" for i in range(590)),
        "negative weights": "\n".join(f"{i} -> {i + 1}: -1\n0 -> {n - i}: 1" for i in range(n)),
        "huge weights": "a -> b: 1e308\nb -> c: 1e308\nc -> d: " + "9" * n,
        "parallel edges": "a -> b\n" * n,
        "long names": f"{'a' * n} -> {'b' * n}",
        "braces": "V = " + nested(n, "{(", "a", ")}"),
        "wide matrix": ("0 1 " * (n // 100) + "\n") * (n // 50),
        "mistakes": each(n, "{i} -> -> :"),
        "DOT path": "digraph {" + each(2 * n, "{i} -> {j}") + "}",
        "DOT product": "digraph { {" + each(n, "a{i}") + "} -> {" + each(n, "b{i}") + "} }",
        "deep DOT": "graph " + nested(n, "{", "a", "}"),
        "GraphML path": "<graphml><graph>"
        + each(n, '<edge source="{i}" target="{j}"/>')
        + "</graph></graphml>",
    }
    return {name: {"graph": {"text": text}} for name, text in graphs.items()}


def petri(n):
    nets = {
        "state explosion": f"places: {each(40, 'a{i} = 1, b{i}', ', ')}\n"
        + each(40, "t{i}: a{i} -> b{i}\nu{i}: b{i} -> a{i}"),
        "many tokens": f"places: a0 = {HUGE}, b0\nt0: a0 -> b0",
        "count of many digits": f"places: a0 = {'9' * n}, b0\nt0: a0 -> {'9' * n} b0",
        "many unbounded places": "places: a0 = 1\n" + each(40, "t{i}: a0 -> a0 + b{i}"),
        "doubling": "places: a0 = 1, b0\n" + each(99, "t{i}: a{i} -> 2 a{j}"),
        "chain": "places: a0 = 1, b0\n" + each(n // 11, "t{i}: a{i} -> a{j}"),
        "long chain": "places: a0 = 1, b0\n" + each(n, "t{i}: a{i} -> a{j}"),
        "many loops": "places: a0 = 99, b0\nt0: a0 -> b0\n" + each(n // 10, "u{i}: a0 -> a0"),
        "deep XML": "<pnml><net>" + nested(n, "<page>", "", "</page>") + "</net></pnml>",
    }
    asked = {"marking": f"b0 = {HUGE}", "sequence": ["t0"] * n}
    return {name: {"net": {"text": text}} | asked for name, text in nets.items()}


def semaphores(n):
    def tasks(count, body):
        return "Semaphore s = 1\n" + each(count, f"Task T{{i}}:\n{body}\nend task")

    programs = {
        "state explosion": tasks(40, "loop\nwork\nwait(s)\nrelease(s)\nrest\nend loop"),
        "many tasks": tasks(n // 20, "wait(s)"),
        "nested loops": tasks(1, nested(n, "loop\n", "wait(s)\n", "end loop\n")),
        "long task": tasks(2, "wait(s); critical c; release(s)\n" * (n // 40)),
        "endless releases": tasks(9, "loop\nrelease(s)\nend loop"),
        "huge count": tasks(2, "loop\nwait(s)\nend loop").replace("= 1", f"= {HUGE}"),
    }
    return {name: {"program": text} for name, text in programs.items()}


def scheduler(n):
    tables = {
        "huge bursts": f"A,{HUGE},0\nB,{HUGE},1",
        "many digits": f"A,{'9' * n},0.{'1' * n}",
        "many processes": each(2 * n, "P{i},3,{i}"),
        "a large picture": each(290, "P{i},2,0"),
        "long wait": f"A,0.001,0\nB,1,{HUGE}",
        "long names": each(9, "P" * n + "{i},3,0"),
        "mistakes": each(n, "P,x,{i}"),
    }
    return {name: {"text": f"name,burst,arrival\n{rows}"} for name, rows in tables.items()}


def statemachine(n):
    regions = each(40, "A{i} {{ e{i} -> B{i}; }} B{i} {{ e{i} -> A{i}; }}", " || ")
    machines = {
        "nested states": each(n, "S{i} {{", " ") + "}" * n,
        "deep states": each(250, "S{i} {{ e -> S0;", " ") + "}" * 250,
        "nested guard": f"A {{ e [{nested(n, '(', 'g', ')')}] -> A; }}",
        "negations": f"A {{ e [{'!' * n}g] -> A; }}",
        "braces": f"A {{ entry / {nested(n, '{', '', '}')} }}",
        "state explosion": f"S {{ {regions} }}",
        "many guards": f"A {{ {each(60, 'e [g{i} && !g{j}] -> B;')} }} B {{ }}",
        "endless completion": "A { -> B; } B { -> A; }",
        "endless timer": "A { after(0.001) -> A; e -> A; }",
        "chain": each(n // 2, "S{i} {{ e -> S{j}; }}") + f" S{n // 2} {{ }}",
        "clique": each(24, "S{i} {{" + each(24, "e{i} -> S{i};") + "}}"),
        "mistakes": each(n // 2, "S{i} {{ e -> T{i}; }}"),
    }
    events = ["e"] * (n // 2) + [f"after({HUGE})"]
    return {
        name: {"machine": {"text": f"class C {{ m {{ {states} }} }}"}, "events": events}
        for name, states in machines.items()
    }
