"""A text is read as it was meant, or refused with its readings or with its format's name."""

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.operations.grammars import Grammar, GrammarFormat, read, readings
from soapwort.subjects.parser.readers.forks import Symbols
from soapwort.subjects.parser.readers.writer import write_grammar


def shown(reading):
    rules = {}
    for head, body in reading.grammar.productions:
        alternative = " ".join(reading.grammar.named(body)) or "ε"
        rules.setdefault(reading.grammar.names[head], []).append(alternative)
    return "; ".join(f"{head}: {' | '.join(bodies)}" for head, bodies in rules.items())


@pytest.mark.parametrize(
    "text",
    [
        "S -> aSb | eps",
        "S -> a S b | lambda",
        "S -> aSb | Eps",
        "S -> aSb | є",
        "S -> aSb | ∈",
        "S -> aSb | <empty>",
        "S -> aSb | 𝛆",
        "S -> aSb | empty string",
        r"S -> aSb | \eps",
        "S -> aSb + ε",
        "S -> aSb ∪ ε",
        "S -> aSb | ε  (the base case)",
        "```\n- S -> aSb\n- S -> ε\n```",
        "S -> aSb / ε",
        "S -> aSb || ε",
        "S -> aSb\n  -> ε",
        "S -> a S b .\nS -> .",
        "S -> aSb | ε.",
        "S -> aSb,\nS -> ε",
        "S -> aSb;\nS -> ε;",
        "S -> aSb// more\nS -> ε // S ends",
        "S -> aSb | ε # a^n b^n",
        "S -> aSb    -- the recursion\nS -> ε",
        "S -> aSb    (1)\nS -> ε      (2)",
        r"S \to aSb \mid \varepsilon",
        r"$S \rightarrow a\,S\,b \;|\; \epsilon$",
        r"\[ S \longrightarrow \texttt{a}S\texttt{b} \mid \lambda. \]",
        r"\langle S \rangle ::= {\tt a} \langle S \rangle {\tt b} \mid \varepsilon",
        "$S -> aSb | ε$",
        "% anbn\n\\begin{align*}\nS &\\to aSb \\\\\n  &\\mid \\varepsilon\n\\end{align*}",
        r"\begin{array}{rcl} S & \to & aSb \\[2pt] S & \to & \epsilon \end{array}",
        r"S \to aSb, \quad S \to \varepsilon",
    ],
)
def test_one_grammar_as_books_and_students_write_it(text):
    reading = read(Grammar(text), Budget())
    assert (shown(reading), reading.warnings) == ("S: a S b | ε", ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S -> S1S2\nS1 -> aS1 | ε\nS2 -> bS2c | ε", "S: S1 S2; S1: a S1 | ε; S2: b S2 c | ε"),
        ("S -> S1 | S2\nS1 -> 0S11 | ε\nS2 -> 1", "S: S1 | S2; S1: 0 S1 1 | ε; S2: 1"),
        ("S0 -> S\nS -> 0S0 | 1", "S0: S; S: 0 S 0 | 1"),
        ("S -> S_1S_1\nS_1 -> a", "S: S_1 S_1; S_1: a"),
        ("S \\to S_1S_{12}\\\\S_1 \\to a\\\\S_{12} \\to b", "S: S₁ S₁₂; S₁: a; S₁₂: b"),
        ("S -> XaY\nY -> SXb | b\nXa -> a\nXb -> b", "S: Xa Y; Y: S Xb | b; Xa: a; Xb: b"),
        ("E -> TE | T\nT -> id | num | (E)", "E: T E | T; T: id | num | ( E )"),
        ("E -> TE | T\nT -> NUM | True", "E: T E | T; T: NUM | True"),
        ("S -> ifEthenS | a\nE -> b", "S: if E then S | a; E: b"),
        ("S -> iSd | id", "S: i S d | i d"),
        ("S -> NV\nN -> cat | dog\nV -> runs", "S: N V; N: cat | dog; V: runs"),
        ("S -> aSb | c d", "S: a S b | c d"),
        ("S -> a S b | ab", "S: a S b | a b"),
        ("S -> a S bb | c", "S: a S b b | c"),
        ("S -> ab S ba | c", "S: a b S b a | c"),
        ("q0 -> aq1\nq1 -> bq0 | ε", "q0: a q1; q1: b q0 | ε"),
        ("S -> a S b | a b .", "S: a S b | a b"),
        ("S -> b | ab | bab", "S: b | a b | b a b"),
        ("S -> mSnn | Spq | r", "S: m S n n | S p q | r"),
        ("S -> SELECT T FROM T\nT -> id", "S: SELECT T FROM T; T: id"),
        ("E -> E==E | aE | x", "E: E == E | a E | x"),
        (r"E \to E \times E \mid \textbf{foo}\textbf{bar}", "E: E × E | foo bar"),
        (r"B \to \{ B \} \mid \#", "B: { B } | #"),
        ("L -> a | b | c | d | e", "L: a | b | c | d | e"),
        ("S -> eS | e", "S: e S | e"),
        ("S -> aS | e | ε", "S: a S | e | ε"),
        ("op -> + | & | ^", "op: + | & | ^"),
        ("A -> 0A1 | B\nB -> #", "A: 0 A 1 | B; B: #"),
        ("S -> T | 0S00 | #\nT -> 0T | #", "S: T | 0 S 0 0 | #; T: 0 T | #"),
        ("E -> TE | T\nT -> (E) | nb", "E: T E | T; T: ( E ) | nb"),
        ("S -> A + B\nA -> ε\nB -> b", "S: A + B; A: ε; B: b"),
        ("S -> S1 + S1\nS1 -> a", "S: S1 + S1; S1: a"),
        ("А -> aА | б", "А: a А | б"),
        ("stmt -> { stmts } | x\nstmts -> stmt", "stmt: { stmts } | x; stmts: stmt"),
        ("b -> { run }\nrun -> run x | x", "b: { run }; run: run x | x"),
        ("C -> [ num ] C | ε", "C: [ num ] C | ε"),
        ("s ::= '-'? [0-1] #x41", "s: s_opt s_group A; s_opt: - | ε; s_group: 0 | 1"),
        ("T = x (* x)*", "T: x T_rep; T_rep: * x T_rep | ε"),
        ("v -> true | null", "v: true | null"),
        ("E -> λx.E | EE | x", "E: λ x . E | E E | x"),
        ("E -> lambda id . E | id", "E: lambda id . E | id"),
        ("E -> E // T | E % T | T\nT -> n // a number", "E: E // T | E % T | T; T: n"),
        ("op -> * | // | %", "op: * | // | %"),
        ("S -> A b | c ;\nA -> a ;", "S: A b | c; A: a"),
        ("S -> id = E ;\nE -> num", "S: id = E ;; E: num"),
        ("T -> T / F\nT -> F\nF -> x", "T: T / F | F; F: x"),
        ("D -> 0 | 1 | ... | 3", "D: 0 | 1 | 2 | 3"),
        ("D -> 1-9", "D: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9"),
        ("E -> fun x -> E | x", "E: fun x -> E | x"),
        ("R -> R+R | R* | (R) | a", "R: R + R | R * | ( R ) | a"),
        ("S -> (S) | <S> | ε", "S: ( S ) | < S > | ε"),
        ("E -> id [ E ] | E '<' E | id", "E: id [ E ] | E < E | id"),
        ("<if> ::= if x", "if: if x"),
        ("l ::= 'x' (',' 'x')*", "l: x l_rep; l_rep: , x l_rep | ε"),
        ("E = E+T | T\nT = (E) | id", "E: E + T | T; T: ( E ) | id"),
        ("s : 'a' s | epsilon ;", "s: a s | ε"),
    ],
)
def test_a_text_with_one_sensible_reading(text, expected):
    reading = read(Grammar(text), Budget())
    assert (shown(reading), reading.warnings) == (expected, ())
    assert shown(read(Grammar(write_grammar(reading.grammar)), Budget())) == expected


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("S -> 0S0 | 1S1 | e", "S → ε", "S → e"),
        ("S -> aSb | &", "S → ε", "S → &"),
        ("S -> iSS' | a\nS' -> eS | e", "S' → ε", "S' → e"),
        ("L -> aL | #", "L → ε", "L → #"),
        ("list -> item list | empty", "list → ε", "list → empty"),
        ("S0 -> 0S0 | ε\nS -> 0S0 | 1", "S0 → 0 S 0", "S0 → 0 S0"),
        ("S -> a S | bc", "S → b c", "S → bc"),
        ("s -> asb | ε", "s → a s b", "s → asb"),
        ("S -> a <S> | b", "S → a S", "S → a < S >"),
        ("expr -> exrp + x | x", "expr → expr + x", "expr → exrp + x"),
        ("<expr> ::= <exr> + x | x", "expr → expr + x", "expr → exr + x"),
        ("l -> x | statment l\nstatement -> y", "l → statement l", "l → statment l"),
        ("S -> a # the letter", "S → a", "S → a # the letter"),
        ("S -> A // A\nA -> a", "S → A // A", "S → A"),
        ("E -> a // b", "E → a", "E → a // b"),
        ("path -> step // step", "path → step", "path → step // step"),
        ("S -> aSb | ab (n ≥ 1)", "S → a b", "S → a b ( n ≥ 1 )"),
        ("S -> aSb | nil", "S → ε", "S → nil"),
        ("S -> AA\nA -> a | #", "A → ε", "A → #"),
        ("S -> aS + b", "S → a S", "S → a S + b"),
        ("S -> aSb, ab", "S → a S b", "S → a S b , a b"),
        ("S -> SELECT a / b", "S → SELECT a", "S → SELECT a / b"),
        ("S -> aАb\nA -> a", "S → a A b", "S → aАb"),
        ("block -> { stmt }\nstmt -> x", "block → { stmt }", "block → stmt_rep"),
        ("sum -> n { op n }", "sum → n { op n }", "sum → n sum_rep"),
        ("int -> [ sign ] n", "int → [ sign ] n", "int → sign_opt n"),
        ("call -> f ( [ args ] )", "call → f ( [ args ] )", "call → f ( args_opt )"),
        ("S -> aSb | .", "S → ε", "S → ."),
        ("S -> A ;\nA -> a ;", "S → A", "S → A ;"),
        ("S -> a A -> b", "S → a", "S → a A -> b"),
        ("S -> a\n   b", "S → a", "S → a b"),
        ("S ->\n  | a\n  | b", "S → a", "S → ε"),
        ("E -> x { + x }", "E → x { + x }", "E → x E_rep"),
        ("L -> item*", "L → item *", "L → item_rep"),
        ("D -> [0-9]", "D → [ 0 - 9 ]", "D → 0"),
        ("args = x , args | x", "args → x args", "args → x , args"),
        ("s = x+x", "s → x + x", "s → x x_rep x"),
    ],
)
def test_a_text_that_reads_two_ways_shows_both(text, one, other):
    with pytest.raises(InvalidInput) as refusal:
        read(Grammar(text), Budget())
    (error,) = refusal.value.diagnostics
    assert f"it reads as '{one}' or as '{other}'" in error.message
    assert error.hint
    grammars = [each.grammar for each in readings(Grammar(text), Budget())]
    assert {one, other} <= {g.show(n) for g in grammars for n in range(len(g.productions))}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("E -> E + N | N", "column 10: 'N' may be a nonterminal that has no rule or a terminal"),
        ("S -> A B\nA -> a", "'B' may be a nonterminal that has no rule"),
        ("<s> ::= x s | x", "'s' may be a nonterminal or terminals"),
        ("A -> a\nS -> AA", "the start may be 'A', whose rule is first, or 'S'"),
        ("<digit> ::= 0 | 1\n<n> ::= <digit> | <n><digit>", "the start may be 'digit'"),
        ("R -> R|R | R* | a", "this bar may be a terminal"),
        ("E -> |E| | E+E | a", "this bar may be a terminal"),
        ("P = {S -> aSb | ε}", "only a head may come before an arrow"),
        ("S -> a ... b", "may stand for what is left out"),
        ("S -> aSb | ε\nS => aSb => ab", "or a derivation"),
        ("G: S -> a", "only a head may come before an arrow"),
        ("S -> a \u200d S | b", "zero width joiner"),
        ("S -> caf\ufffd", "not UTF-8"),
        ("S \\to a \\\\\nS \\to \\foo{b}", r"line 2, column 7: the LaTeX command '\\foo'"),
        (r"S \to { S } \mid a", "column 7: LaTeX does not print this brace"),
        ("s = 'a' t = 'b';", "'=' has no meaning in EBNF"),
        (r"S \to a^n b", "no powers"),
        ("s = 'x' [aeiou] ;", "a class of characters or an optional part"),
        ("s = digit{3} ;", "may be a count"),
        ("S : aSb | ;", "'aSb' has no rule"),
    ],
)
def test_what_cannot_be_read_with_certainty_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(Grammar(text), Budget())


@pytest.mark.parametrize(
    ("grammar", "expected"),
    [
        (Grammar("S -> aSb | 'e'"), "S: a S b | e"),
        (Grammar("S -> a S | bc", symbols=Symbols.WORDS), "S: a S | bc"),
        (Grammar("S -> aS | id", symbols=Symbols.LETTERS), "S: a S | i d"),
        (Grammar("L -> item*", format=GrammarFormat.BNF), "L: item *"),
        (Grammar("A -> a\nS -> AA", start="A"), "A: a; S: A A"),
    ],
)
def test_the_author_can_choose(grammar, expected):
    reading = read(grammar, Budget())
    assert shown(reading) == expected
    assert read(Grammar(write_grammar(reading.grammar)), Budget()).grammar == reading.grammar


def test_a_capital_with_no_rule_is_useless_in_an_exercise():
    reading = read(Grammar("S -> AB | a\nA -> b"), Budget())
    assert reading.grammar.named(reading.grammar.nonterminals) == ("S", "A", "B")
    assert [each.message for each in reading.warnings] == ["'B' has no rule"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("S -> b | ab", ["S: b | a b", "S: b | ab"]), ("S -> Ab", ["S: Ab", "S: A b"])],
)
def test_a_caller_can_have_the_unlikely_reading_too(text, expected):
    assert list(map(shown, readings(Grammar(text), Budget())))[:2] == expected


@pytest.mark.parametrize("stated", [None, *GrammarFormat])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Lark", 'start: step+\n?step: "up" | "down"'),
        ("Lark", "start: WORD\n%import common.WORD"),
        ("Lark", "start: WORD\nWORD: /[a-z]+/"),
        ("Lark", 'sum: sum "+" N -> add\n  | N'),
        ("Lark", 'start: "select"i NAME'),
        ("ANTLR", "/* sums */\ngrammar Sum;\nsum : INT ('+' INT)* ;"),
        ("ANTLR", "s : ID+ ;\nWS : [ \\t]+ -> skip ;"),
        ("ANTLR", "ID : LETTER+ ;\nfragment LETTER : [a-z] ;"),
        ("ANTLR", "STRING : '\"' ~[\"]* '\"' ;"),
        ("ANTLR", "e : left=e op='+' right=e | INT ;"),
        ("ANTLR", "s : ID '=' INT # assign\n  | INT # print ;"),
        ("ABNF", 'bits = 1*bit\nbit = "0" / "1"'),
        ("ABNF", "digit = %x30-39"),
        ("ABNF", 'list = item *("," item)'),
        ("ABNF", '; a greeting\ngreeting = "hi" SP name'),
        ("ABNF", 'a = "x"\na =/ "y"'),
        ("ABNF", "year = 4DIGIT"),
        ("ABNF", 'bit = "0" / "1"'),
        ("PEG", "Sum <- Num ('+' Num)*"),
        ("PEG", 'sum = left:num "+" right:sum { return left + right; } / num'),
        ("pest", 'sum = { num ~ ("+" ~ num)* }'),
        ("Lemon", "%left PLUS.\nexpr ::= expr PLUS expr."),
        ("Lemon", "expr(A) ::= expr(B) PLUS expr(C). { A = B + C; }"),
        ("tree-sitter", "module.exports = grammar({\n  rules: { sum: $ => $.num }\n});"),
        ("JavaCC", "PARSER_BEGIN(Sum)\nclass Sum {}\nPARSER_END(Sum)"),
        ("CUP", "terminal PLUS;\nnon terminal e;\ne ::= e PLUS e;"),
        ("nearley", 'sum -> sum "+" n {% d => d[0] %}'),
        ("BNFC", 'EAdd. Exp ::= Exp "+" Exp ;'),
    ],
)
def test_the_files_of_other_tools_are_refused_by_name(name, text, stated):
    with pytest.raises(InvalidInput, match=f"notation of {name}"):
        read(Grammar(text, format=stated), Budget())
