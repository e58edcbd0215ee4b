"""Automata and Lexer, as whole SOAP calls, beside automata-lib, Lark, `re` and flex."""

import random
import re
import subprocess
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from automata.fa.dfa import DFA
from automata.fa.nfa import NFA
from harness import median_ms, peaks_mb, print_table, server
from lark import Lark
from texts import JSON_LEXER, LARK_JSON, json_text

from soapwort_client import Platform, connect
from soapwort_client.stubs.automata import Language, Submission
from soapwort_client.stubs.common import LexerRule, LexerSpec

JSON_TOKEN = re.compile(
    r'\s*(?:("(?:[^"\\]|\\.)*")|(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)|(true|false|null)|([][{}:,]))'
)
FLEX_FILE = Path(__file__).resolve().parent / "c" / "json.l"
REFERENCE = "(a|b)*a(a|b)b(ab|ba)*"


def row(
    work: str, peer: str, ours: Callable[[], object], theirs: Callable[[], object]
) -> list[str]:
    assert ours() == theirs(), f"the answers for {work} differ"
    call, other = median_ms(5, ours, theirs)
    return [work, f"{call:.0f}", peer, f"{other:.0f}", f"{other / call:.2f}×"]


def minimal(platform: Platform, work: str, regex: str) -> list[str]:
    def ours() -> int:
        return platform.automata.convert(
            Language(regex=regex), "minimal", summary_only=True
        ).state_count

    def theirs() -> int:
        return len(DFA.from_nfa(NFA.from_regex(regex), minify=True).to_partial(minify=False).states)

    return row(work, "automata-lib", ours, theirs)


def word_list() -> str:
    rng = random.Random(1)
    words = ("".join(rng.choices(ascii_lowercase, k=rng.randint(3, 10))) for _ in range(2_000))
    return "|".join(words)


def answers() -> list[str]:
    """Different answers. Each is the reference, with three parts rewritten rightly or wrongly."""
    rng = random.Random(1)
    parts = (
        ["(a|b)*", "(a*b*)*", "(b|a)*", "a*(ba*)*", "(a*b)*a*", "(ab)*", "a*b*"],
        ["a(a|b)b", "(aab|abb)", "a(ab|bb)", "(aa|ab)b", "abb", "a(a|b)*b"],
        ["(ab|ba)*", "(ba|ab)*", "((ab)*(ba)*)*", "(ab)*(ba(ab)*)*", "(ab)*", "(a|b)*"],
    )
    return rng.sample(["".join(choice) for choice in product(*parts)], 200)


def grading(platform: Platform) -> list[list[str]]:
    regexes = answers()
    submissions = [Submission(id=str(n), language=Language(regex=r)) for n, r in enumerate(regexes)]

    def nfa(regex: str) -> NFA:
        return NFA.from_regex(regex, input_symbols=set("ab"))

    def ours() -> int:
        return platform.automata.grade(
            Language(regex=REFERENCE), submissions=submissions
        ).correct_count

    reference, built = nfa(REFERENCE), list(map(nfa, regexes))
    work = "Grading 200 regexes"
    return [
        row(
            work,
            "automata-lib, reading and `==`",
            ours,
            lambda: sum(nfa(r) == reference for r in regexes),
        ),
        row(work, "automata-lib, `==` alone", ours, lambda: sum(n == reference for n in built)),
    ]


def lexing(platform: Platform) -> list[list[str]]:
    text, lark = json_text(), Lark(LARK_JSON, parser="lalr", lexer="basic")

    def ours() -> int:
        return platform.lexer.tokenize(JSON_LEXER, text, summary_only=True).token_count

    def bare() -> int:
        return len([(found.lastindex, found[0]) for found in JSON_TOKEN.finditer(text)])

    work = "Lexing 1 MB of JSON"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["flex", "-Cf", "-8", FLEX_FILE], cwd=folder, check=True)
        subprocess.run(["gcc", "-O2", "-o", "lexer", "lex.yy.c"], cwd=folder, check=True)

        def flex() -> int:
            return int(subprocess.check_output([Path(folder, "lexer")], input=text.encode()))

        return [
            row(work, "Lark", ours, lambda: sum(1 for _ in lark.lex(text))),
            row(work, "bare `re`", ours, bare),
            row(work, "flex", ours, flex),
        ]


def growth(work: str, call: Callable[[int], object]) -> list[str]:
    small, large = median_ms(3, lambda: call(100_000), lambda: call(1_000_000))
    return [work, f"{small:.0f}", f"{large:.0f}", f"{large / small:.1f}×"]


def growths(platform: Platform) -> list[list[str]]:
    lexer, automata = platform.lexer, platform.automata
    rules = LexerSpec(rules=[LexerRule(name="A", pattern="a"), LexerRule(name="B", pattern="a*b")])
    texts = {size: json_text(size) for size in (100_000, 1_000_000)}
    return [
        growth("Lexing JSON", lambda n: lexer.tokenize(JSON_LEXER, texts[n], summary_only=True)),
        growth(
            "Lexing `aaa…` by `a` and `a*b`",
            lambda n: lexer.tokenize(rules, "a" * n, summary_only=True),
        ),
        growth(
            "Searching JSON for numbers",
            lambda n: automata.search(r"\d+", texts[n], summary_only=True),
        ),
        growth(
            "Matching `aaa…` to `(a*)*b`",
            lambda n: automata.match_words(Language(regex="(a*)*b"), words=["a" * n]),
        ),
    ]


def main() -> None:
    with server() as url, connect(url) as platform:
        rows = [minimal(platform, "65,536-state minimal DFA", "(a|b)*a" + "(a|b)" * 15)]
        print(f"The largest process's peak memory so far: {max(peaks_mb())} MB\n")
        rows.append(minimal(platform, "Minimal DFA of 2,000 words", word_list()))
        rows += grading(platform) + lexing(platform)
        print_table(["Work", "Call, ms", "Peer", "Peer, ms", "Speed-up"], rows)
        header = ["Work", "100,000 characters, ms", "1,000,000, ms", "Ratio"]
        print_table(header, growths(platform))


if __name__ == "__main__":
    main()
