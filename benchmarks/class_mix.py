"""What a class asks of a server. The tests send the same mix."""

from soapwort_client import Platform
from soapwort_client.stubs import Grammar, Language, LexerSpec

KINDS = 10
ENDLESS = KINDS - 1


def ask(platform: Platform, kind: int, n: int) -> None:
    """One of ten kinds of call. Each has an answer of its own, which is checked."""
    word = f"x{n}"
    if kind == ENDLESS:
        source = f"class C {{ main {{ int i = 0; write({n}); while (true) {{ i++; }}; }} }}"
        run = platform.minijaja.run(source)
        assert (run.status, run.output) == ("limitExceeded", str(n))
    elif kind < 3:
        source = f"class C {{ main {{ int i = 0; while (1000 > i) {{ i++; }}; write(i + {n}); }} }}"
        assert platform.minijaja.run(source).output == str(1000 + n)
    elif kind == 3:
        checked = platform.minijaja.check(f"class C {{ main {{ {word}++; }} }}")
        assert word in checked.diagnostics[0].message
    elif kind < 6:
        compared = platform.automata.compare(
            Language(regex="(a|b)*abb"), Language(regex=f"[ab]*abb|{word}")
        )
        assert compared.counterexample
        assert compared.counterexample.word == word
    elif kind == 6:
        assert word in platform.automata.export(Language(text=f"start {word}"), "svg").text
    elif kind == 7:
        assert (
            platform.lexer.tokenize(LexerSpec(builtin="minijaja"), f"{word}++;").tokens[0].text
            == word
        )
    else:
        grammar = f"E -> E + T | T\nT -> T * F | F\nF -> ( E ) | {word}"
        assert platform.parser.parse(Grammar(text=grammar), "lalr1", f"{word} * ({word})").accepted
