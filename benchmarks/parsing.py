"""LALR(1) tables and parsing, as whole SOAP calls, beside bison and Lark.

Its arguments are yacc files. With none, it uses a grammar in the manner of SQL that it makes up.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import median_ms, peaks_mb, print_table, server
from lark import Lark
from lark.common import ParserConf
from lark.grammar import NonTerminal, Rule, RuleOptions, Terminal
from lark.parsers.lalr_analysis import LALR_Analyzer
from texts import JSON_LEXER, LARK_JSON, json_text, sql_like_grammar

from soapwort.base.budget import Budget
from soapwort.subjects.parser.operations import grammars
from soapwort_client import Platform, connect
from soapwort_client.stubs.common import Grammar


def lark_rules(text: str) -> ParserConf:
    """Lark reads no yacc, so it starts from our reading. Priorities settle its conflicts."""
    grammar = grammars.read(grammars.Grammar(text), Budget()).grammar
    symbols: list[Any] = [
        Terminal(f"T{s}") if grammar.is_terminal(s) else NonTerminal(f"n{s}")
        for s in range(len(grammar.names))
    ]
    rules = [
        Rule(symbols[head], [symbols[s] for s in body], options=RuleOptions(priority=-number))
        for number, (head, body) in enumerate(dict.fromkeys(grammar.productions), 1)
    ]
    return ParserConf(rules, {}, [symbols[grammar.start].name])


def table(name: str, text: str) -> list[str]:
    rules = lark_rules(text)
    with server() as url, tempfile.TemporaryDirectory() as folder:
        parser = connect(url).parser
        Path(folder, "grammar.y").write_text(text)

        def ours() -> int | None:
            return parser.build_table(Grammar(text=text), "lalr1", summary_only=True).state_count

        def bison() -> None:
            subprocess.run(["bison", "-Wnone", "grammar.y"], cwd=folder, check=True)

        def analysis() -> None:
            LALR_Analyzer(rules).compute_lalr()  # type: ignore[no-untyped-call]

        call, yacc, lark = median_ms(3, ours, bison, analysis)
        times = [
            f"{call:.0f}",
            f"{yacc:.0f} ({call / yacc:.2f}×)",
            f"{lark:.0f} ({lark / call:.0f}×)",
        ]
        return [name, f"{ours():,}", *times, str(max(peaks_mb()))]


def json_parsing(platform: Platform) -> list[str]:
    text, lark = json_text(), Lark(LARK_JSON, parser="lalr", lexer="basic")

    def ours() -> None:
        grammar = Grammar(builtin="json")
        assert platform.parser.parse(
            grammar, "lalr1", text, lexer=JSON_LEXER, summary_only=True
        ).accepted

    call, other = median_ms(5, ours, lambda: lark.parse(text))
    return [
        "Lexing and parsing 1 MB of JSON",
        f"{call:.0f}",
        f"{other:.0f}",
        f"{other / call:.1f}×",
    ]


def main() -> None:
    texts = {Path(path).name: Path(path).read_text() for path in sys.argv[1:]}
    print_table(
        ["Grammar", "States", "Call, ms", "bison, ms (our share)", "Lark, ms (speed-up)", "MB"],
        [table(*each) for each in (texts or {"Made up": sql_like_grammar()}).items()],
    )
    with server() as url:
        print_table(["Work", "Call, ms", "Lark, ms", "Speed-up"], [json_parsing(connect(url))])


if __name__ == "__main__":
    main()
