import csv
import io
import re

import pytest

from soapwort.base.budget import Budget
from soapwort.reports.tables import Markup, Table, write_csv, write_handout
from soapwort.text.latex_text import escaped

PARTS = ["It has 2 states.", Table("Moves on ε", ["State", "a"], [["* B", "{1, 2}"], ["[A"]])]


def test_markdown():
    assert write_handout(PARTS, Markup.MARKDOWN, Budget()).splitlines() == [
        "It has 2 states.",
        "",
        "### Moves on ε",
        "",
        "| State | a |",
        "|---|---|",
        r"| \* B | {1, 2} |",
        r"| \[A |  |",
    ]


def test_latex():
    assert write_handout(PARTS, Markup.LATEX, Budget()).splitlines() == [
        r"% Needs \usepackage{array,longtable}",
        "",
        r"\noindent It has 2 states.",
        "",
        r"\subsubsection*{Moves on $\varepsilon$}",
        r"\begin{longtable}[l]{ll}",
        r"\hline",
        r"State & a \\",
        r"\hline",
        r"\endhead",
        r"{}* B & \{1, 2\} \\",
        r"{}[A &  \\",
        r"\hline",
        r"\end{longtable}",
    ]


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("<b>&amp;", r"\<b>\&amp;"),
        ("(a|b)*[x](y)", r"(a\|b)\*\[x\](y)"),
        ("a\n# b", r"a\\n\# b"),
        ("1. one", r"1\. one"),
        ("    - item", r"\- item"),
        ("> `$x$`", r"\> \`\$x\$\`"),
    ],
)
def test_text_stays_text_in_markdown(text, markdown):
    assert write_handout([text], Markup.MARKDOWN, Budget()) == markdown + "\n"


def test_a_cell_shows_the_blanks_at_its_ends():
    assert "| ␣a b␣␣ | ␣ |" in write_handout(
        [Table("", [" a b  ", " "], [])], Markup.MARKDOWN, Budget()
    )


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\input{x}%", r"\textbackslash{}input\{x\}\%"),
        ("^^5c", r"\textasciicircum{}\textasciicircum{}5c"),
        ("a--b  E''", "a-{}-b {} E'{}'"),
        ("∅⊢E′", r"$\emptyset$$\vdash$E${}'$"),
        ("e\u0301ïç", r"\'{e}\"{\i}\c{c}"),
        ("中\n", r"[U+4E2D]\textbackslash{}n"),
    ],
)
def test_text_stays_text_in_latex(text, latex):
    assert escaped(text) == latex


def test_latex_is_printable_ascii_for_any_character():
    assert re.fullmatch("[ -~]+", escaped("".join(map(chr, range(0x11000)))))


def test_a_wide_latex_table_is_cut_and_repeats_its_first_column():
    table = Table("", ["State", *(f"c{n}" for n in range(40))], [])
    headers = re.findall(
        r"^State & (.*) \\\\$", write_handout([table], Markup.LATEX, Budget()), re.MULTILINE
    )
    assert len(headers) > 1
    assert " & ".join(headers).split(" & ") == table.header[1:]


def test_a_long_latex_cell_wraps_and_goes_on_in_further_rows():
    numbers = [str(n) for n in range(1_000, 2_000)]
    text = write_handout(
        [Table("", ["a", "b"], [["x", " ".join(numbers)]])], Markup.LATEX, Budget()
    )
    assert r"\raggedright" in text
    assert re.findall(r"\d{4}", text) == numbers
    assert max(map(len, text.splitlines())) < 1_000


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *((cell, f"'{cell}") for cell in ["=1+1", "+a", "-1+1", "@A1", " =1", "\tx", "＝1"]),
        *((cell, cell) for cell in ["a=b", "-0.5", 'a,"b"\nc', "", "é"]),
        ("a;=1", "a;'=1"),
    ],
)
def test_csv_holds_no_formula(cell, expected):
    text = write_csv(Table("Unused", ["id", cell], [[cell, "1"]]))
    assert list(csv.reader(io.StringIO(text, newline=""))) == [["id", expected], [expected, "1"]]
