"""Statements, and a sheet and its solutions as Markdown and LaTeX."""

from pathlib import Path

import pytest

from soapwort.assignments.statements import as_html, as_latex
from tests.assignments.sheets import CASES, EVERY_KIND, question


@pytest.mark.parametrize(
    ("statement", "html", "latex"),
    [
        ("(a|b)*a(a|b)* or a*b*", "(a|b)*a(a|b)* or a*b*", r"(a\textbar{}b)*a(a\textbar{}b)* or"),
        (
            "*not* **a*b*c** `a*`",
            "<em>not</em> <strong>a*b*c</strong> <code>a*</code>",
            r"\emph{not}",
        ),
        ("{a, $} and {$, b}", "{a, $} and {$, b}", r"\{a, \$\} and \{\$, b\}"),
        ("<expr> & <script>", "&lt;expr&gt; &amp; &lt;script&gt;", r"\textless{}expr"),
        (r"\input{x} 5%", r"\input{x} 5%", r"\textbackslash{}input\{x\} 5\%"),
        ("$a^*b^*$", "<msup><mi>a</mi>", "$a^*b^*$"),
        ("$w#w ε$", "<math", r"$w\mbox{\#}w \mbox{$\varepsilon$}$"),
        (r"$\text{<b>x</b>}$", "&lt;b&gt;", "$"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))", "[x]"),
        ("L^*, M^* and (a|b)^*", "L^*, M^* and (a|b)^*", "*, M"),
        ('"*" and "*"', "&quot;*&quot; and &quot;*&quot;", "*"),
        ("[01](0|1) [it](https://example.org)", '[01](0|1) <a href="https', "[01](0"),
        ("3. x\n    - (a|b)*a(a|b)*", "(a|b)*a(a|b)*", r"\item[3.] x"),
        (r"{a, b}\{a} and \*", r"{a, b}\{a} and *", r"\textbackslash{}\{a"),
        ("stack $S and input ab$", "stack $S and input ab$", r"\$S and"),
        ("$$a^n$$", 'display="block"', r"\[a^n\]"),
        ("    a*b*", "<code>a*b*", "a*b*"),
        ("x | y\n--|--\na*b* | `c*`", "<td>a*b*</td>", r"a*b* & \texttt{c*}"),
        ("* one\n* two", "<li>one</li>", r"\item{} two"),
        ("```\nS -> a*\n```", "<code>S -&gt; a*\n</code>", r"\mbox{}S -\textgreater{} a*"),
        ("a | b\n--|--\n1 | 2", "<td>2</td>", r"{}1 & 2 \\"),
    ],
)
def test_a_statement_keeps_what_it_says(statement, html, latex):
    assert html in as_html(statement)
    assert latex in as_latex(statement)


@pytest.mark.parametrize(("to", "suffix"), [("markdown", "md"), ("latex", "tex")])
def test_only_the_solutions_have_the_answers(shell, files, to, suffix):
    keys = ["answer = 'zq(x|y)*'\nrequire = 'dfa'", "accept = ['zqzq']\nreject = ['']"]
    files({"s.toml": "".join(question(each, str(id)) for id, each in enumerate(keys))})
    assert shell(f"assignment export s.toml --to {to} --out out/s.{suffix}").exit_code == 0
    sheet, solutions = (Path(f"out/{each}.{suffix}").read_text() for each in ("s", "s-solutions"))
    assert ("Form: DFA" in sheet, "zq" in sheet) == (True, False)
    assert all(each in solutions for each in ("Form: DFA", "zqzq", "ubset construction"))
    if to == "markdown":
        assert "![The machine](s-solutions-1.svg)" in solutions
        assert Path("out/s-solutions-1.svg").read_text().startswith("<svg")
    else:
        assert (r"\begin{tikzpicture}" in solutions, solutions.isascii()) == (True, True)


def test_every_kind_has_a_solution(shell, files):
    files({"s.toml": EVERY_KIND})
    assert shell("assignment export s.toml --to markdown --out out").exit_code == 0
    solutions = Path("out/s-solutions.md").read_text("utf-8").split("## Question")[1:]
    lacking = [kind for kind, text in zip(CASES, solutions, strict=True) if "no model" in text]
    assert lacking == ["pumping"]


def test_a_sheet_has_one_students_variants(shell, files):
    files({"s.toml": question("variants = { size = 6 }", kind="ll1-table")})
    for name in ("ann", "bo"):
        shell(f"assignment export s.toml --to markdown --out {name}.md --student {name}")
    ann, bo = (Path(f"{each}.md").read_text("utf-8").split("```")[1] for each in ("ann", "bo"))
    assert ann != bo
    assert "--student" in shell("assignment export s.toml --to markdown --out x.md").stderr


def test_the_sheet_is_not_overwritten(shell, files):
    files({"s.toml": question("answer = 'a'")})
    assert shell("assignment export s.toml --to markdown --out s.toml").exit_code == 2
    assert Path("s.toml").read_text() == question("answer = 'a'")
