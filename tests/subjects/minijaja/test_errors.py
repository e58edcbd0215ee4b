"""In these programs, § marks where each error is reported."""

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.operations.engines import Engine
from soapwort.subjects.minijaja.operations.running import check, run


def program(text):
    if "class" in text:
        return text
    return f"class C {{ {text} }}" if "main" in text else f"class C {{ main {{ {text} }} }}"


def assert_errors(text, status, wording, engine=Engine.NATIVE):
    marked = program(text)
    result = run(Budget(), marked.replace("§", ""), engine)
    errors = [each for each in result.diagnostics if each.severity == "error"]
    places = [
        (number, len("".join(line.split("§")[:count])) + 1)
        for number, line in enumerate(marked.split("\n"), 1)
        for count in range(1, line.count("§") + 1)
    ]
    assert (result.status, [(each.line, each.column) for each in errors]) == (status, places)
    assert wording in f"{errors[0].message} {errors[0].hint}"
    return result


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("int x = §; x = 1 +§; x = (2§; x = 3;", "expected an expression"),
        ("int x = 1§\n x = 2§\n x = 3;", "expected ';' after '1'"),
        ("if (true) { }§ writeln(1);", "also follows the '}'"),
        ("void f() { x = §; }; void g(int §) { }; main { y §2; }", "expected an expression"),
        ("if (1 §!= 2) { writeln(1); } else { }; x = §;", "!(a == b)"),
        ("writeln(1 §<= 2);", "!(a > b)"),
        ("writeln(1 §>= 2);", "!(a < b)"),
        ("writeln(1 §% 2);", "a - (a / b) * b"),
        ("int x = 1; x§--;", "x = x - 1"),
        ("§for (int i = 0; i < 3; i++) { writeln(i); }; x = §;", "while loop"),
        ("if (true) { } else §if (false) { };", "no else if"),
        ("if (true) { }; §else { };", "no ';' comes before else"),
        ("if (x §= 1) { };", "=="),
        ("while (true) §x++;", "braces"),
        ("if (true) §x++; else x++;", "braces"),
        ("while (true)§; { x++; };", "remove it"),
        ("if (true) §then { };", "remove it"),
        ("§do { x++; } while (x < 3);", "while loop"),
        ("§whiel (true) { x++; };", "did you mean 'while'"),
        ("void §main() { write(1); }", "no parameters"),
        ("main§() { write(1); }", "no parameters"),
        ("int§[] t;", "int t[10]"),
        ("int t[§] = new int[3];", "int t[10], with no new"),
        ("§--x;", "x = x - 1"),
        ("int a§, b;", "one variable at a time"),
        ("writeln(1); §int x;", "move it to the top"),
        ("int §while;", "reserved"),
        ("int f(int a,§) { return 1; }; main { }", "'int' or 'boolean'"),
        ("int f() { return §; }; main { }", "always has a value"),
        ("final §void x;", "'int' or 'boolean'"),
        ("writeln(§2147483648);", "above the largest int"),
        ("writeln(§" + "9" * 5000 + ");", "above the largest int"),
        ('writeln(§"open);\n x = §;', "does not end on its line"),
        ("writeln(§“curly”);", "straight double quotes"),
        ("int caf§é;", "without accents"),
        ("writeln(1); §/* open", "has no */"),
        ("class C { main { } }§;", "nothing follows the class"),
        ("class C { main { }§; }", "main comes last"),
        ("class C { int x; §}", "expected 'main'"),
        ("class C { main { writeln(1);§", "the end of the file"),
        ("§public class C { main { } }", "expected 'class'"),
    ],
    ids=lambda text: text[:30],
)
def test_syntax_errors(text, wording):
    assert_errors(text, "syntaxError", wording)


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("int total = 0; writeln(§totl + 1);", "did you mean 'total'"),
        ("§writln(1);", "did you mean 'writeln'"),
        ("write(§True);", "did you mean 'true'"),
        ("§print(1);", "did you mean 'write'"),
        ("int x; boolean §x;", "already declared"),
        ("void f(int a) { int §a; }; main { }", "already declared"),
        ("void f(int a) { }; int §f(int b) { return b; }; main { }", "f(int) is already"),
        ("int a = §b; int b = 1; main { }", "only the declarations above"),
        ("int a = §f(); int f() { return 1; }; main { }", "only the declarations above"),
        ("int f() { return §y; }; main { int y = 1; }", "unknown variable"),
        ("int x = §true; boolean b = §1; x = §b;", "must be an int"),
        ("writeln(§true + 1); writeln(!§1); writeln(-§false); writeln(§1 && true);", "operand"),
        ("writeln(§1 == true);", "cannot compare"),
        ("if (§1) { }; while §0 { };", "a condition"),
        ("int t[§true]; t[§false] = 1;", "size"),
        ("boolean b = true; §b++; §b += 1;", "increases"),
        ("void §v; void §w[1];", "cannot be void"),
        ("int t[1]; writeln(§t); §t++; writeln(§t == §t);", "whole array"),
        ("int t[1]; boolean u[1]; t = §u; t = §1;", "array of boolean"),
        ("int x = 0; §x[0] = length(§x);", "not an array"),
        ("void f(int a) { }; main { int t[1]; f(§t); §f(); §f(true); }", "whole array"),
        ("void f() { }; main { writeln(§f()); }", "returns no value"),
        ("void f() { §return 1; }; main { §return 1; }", "cannot return"),
        ("int §f() { }; main { }", "never does"),
        ("int f() { return §true; }; main { }", "the result of 'f'"),
        ("final int k = 1; final int d; §k = 2; §d++;", "constant"),
    ],
)
def test_type_errors(text, wording):
    assert_errors(text, "typeError", wording)
    assert not check(Budget(), program(text).replace("§", "")).valid


@pytest.mark.parametrize(
    ("text", "wording"),
    [
        ("int z = 0; write(7);\n writeln(1 §/ z);", "division by zero"),
        ("write(7); writeln(false && 1 §/ 0 == 0);", "division by zero"),
        ("int x; write(7); writeln(§x);", "'x' is read before"),
        ("int x; write(7); §x++;", "'x' is read before"),
        ("int x; if (false) { x = 1; }; write(7); x = §x;", "'x' is read before"),
        ("int x; while (false) { x = 1; }; write(7); x = §x;", "'x' is read before"),
        (
            "int f(int n) { int x; if (n > 0) { x = 1; write(7); f(0); }; return §x; };"
            " main { f(1); }",
            "'x'",
        ),
        ("int t[2]; write(7); §t[2] = 1;", "index 2 is outside 't', whose length is 2"),
        ("int t[2]; write(7); writeln(§t[-1]);", "index -1"),
        ("int t[0]; write(7); §t[0]++;", "length is 0"),
        ("void f(int n) { int t[§n]; }; main { write(7); f(-3); }", "negative: -3"),
        ("final int k; k = 7; write(k); §k = 7;", "already has its value"),
        ("final int k; while (true) { §k = 7; write(k); };", "already has its value"),
        ("int f() { if (false) { return 1; }; }; main { write(7); write(§f()); }", "no result"),
        (
            "int f() { write(7); return §b; }; int a = f(); int b = 1; main { }",
            "'b' is used before",
        ),
        ("int f() { write(7); §a = 1; return 1; }; int a = f(); main { }", "'a' is used before"),
        (
            "int f() { write(7); §g(); return 1; }; int a = f(); void g() { }; main { }",
            "'g' is used",
        ),
    ],
)
def test_runtime_errors_keep_the_output(text, wording, engine):
    result = assert_errors(text, "runtimeError", wording, engine)
    assert (result.output, result.variables) == ("7", ())


def test_a_path_without_a_return_is_only_a_warning():
    result = check(Budget(), program("int f(int n) { if (n > 0) { return 1; }; }; main { }"))
    assert (result.valid, [each.code for each in result.diagnostics]) == (True, ["missing-return"])


def test_a_flood_of_errors_is_cut_short():
    assert len(check(Budget(), program("x = ;" * 1000)).diagnostics) == 101
