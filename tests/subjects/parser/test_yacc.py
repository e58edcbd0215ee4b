import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.algorithms.grammars.model import Associativity
from soapwort.subjects.parser.operations.grammars import Grammar, GrammarFormat, read


def reading(text, **options):
    return read(Grammar(text, format=GrammarFormat.YACC, **options), Budget())


def shown(grammar):
    return "; ".join(map(grammar.show, range(len(grammar.productions))))


@pytest.mark.parametrize(
    "text",
    [
        "%token N\n%%\ne: e '+' N | N;",
        "%token N\r\n%%\r\ne\r\n  : e '+' N\r\n  ; | N\r\n%%\r\n' \" { junk",
        "%token N e: e '+' N e: N",
        '%token <std::map<int, a->b>> N 300 "number"\n%%\ne: e \'\\x2b\' "number" | N',
        '%token N _("number")\n%%\ne[sum] /* c */ : e[left] \'\\53\' N[right] | "number" %dprec 1',
        "%{ /* %} */ char *s = \"%}\";\n%%\n%}\n%union { int n; }\n%token N\n%%\ne: e '+' N | N",
        "%token N\n%%\ne: e '+' N { if (c == '}') { puts(\"\\\"}\"); } /* } */ // }\n } | N = { }",
        "%token N\n%%\ne: e '+' N { s := `}\"`; n = 1'000; } | N %merge <pick>",
        "%name-prefix=\"x\"\n%pure_parser\n%define api.pure full\n%%\n%token N;\ne: e '+' N | N",
        "%token END 0 \"end of file\", N\n%code requires { }\n%type <n> e\n%%\ne: e '+' N | N",
    ],
)
def test_one_grammar_as_people_write_it(text):
    result = reading(text)
    assert (shown(result.grammar), result.warnings) == ("e → e + N; e → N", ())
    assert result.grammar.named(result.grammar.terminals) == ("+", "N")


def test_a_mid_rule_action_is_an_empty_rule_before_its_own():
    grammar = reading("s: {} 'a' <int>{}[x] {} | 'b' {}").grammar
    assert shown(grammar) == "action_1 → ε; action_2 → ε; s → action_1 a action_2; s → b"
    assert grammar.names[grammar.start] == "s"


PRECEDENCE = """
%left "+" '-'
%right POWER
%precedence MINUS
%token PLUS "+"
%%
e: e PLUS e | e POWER e | '-' e {} %prec MINUS | '-' e '!' | 'n'
"""


def test_a_rule_has_the_level_of_its_prec_or_its_last_terminal():
    grammar = reading(PRECEDENCE).grammar
    assert grammar.production_levels == {0: 1, 1: 2, 2: 3}
    assert {grammar.names[t]: each for t, each in grammar.precedence.items()} == {
        "PLUS": (1, Associativity.LEFT),
        "-": (1, Associativity.LEFT),
        "POWER": (2, Associativity.RIGHT),
    }
    assert reading("%no-default-prec" + PRECEDENCE).grammar.production_levels == {2: 3}


def test_terminals_keep_distinct_and_visible_names():
    grammar = reading("%token a EQ \"==\"\n%%\ns: a 'a' '\\n' '\\'' \"==\" error").grammar
    assert shown(grammar) == "s → a 'a' \\n ' EQ error"
    assert {text: grammar.names[t] for text, t in grammar.aliases.items()} == {
        "==": "EQ",
        "\n": "\\n",
    }


@pytest.mark.parametrize(("start", "expected"), [(None, "b"), ("a", "a")])
def test_the_caller_overrides_the_declared_start(start, expected):
    grammar = reading("%start b\n%%\na: b | 'x'\nb: a", start=start).grammar
    assert grammar.names[grammar.start] == expected


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("sum: sum '+' NUM | NUM", "'NUM' has no rule and no %token"),
        ("s: 'a' %prec HIGH", "'HIGH' has no precedence"),
        ("%define lr.type ielr\n%%\ns: 'a'", "is ignored"),
        ("s: 'a'; t: {} 'b'", "'t' cannot be reached"),
    ],
)
def test_a_doubtful_file_gets_a_warning(text, warning):
    (diagnostic,) = reading(text).warnings
    assert warning in f"{diagnostic.message} {diagnostic.hint}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%token A\n%%\n", "no rules"),
        ("%token_type {int}\nexpr ::= expr PLUS expr.", "line 1, column 1: .* Lemon"),
        ("%left PLUS.\nexpr(A) ::= expr PLUS expr.", "line 2, column 1: .* Lemon"),
        ("%left PLUS.\nexpr ::= expr PLUS expr.", "line 1, column 1: .* Lemon"),
        ('%epp INT "a number"\n%%\ns: INT', "grmtools"),
        ("%%\nExpr -> u64: 'n' { 1 };", "grmtools"),
        ("%%\ns: 'a' { {}", "line 2, column 8: this '{' is never closed"),
        ("%%\ns: 'a' /* b", "this comment is never closed"),
        ("%%\ns: s + s", "column 6: '\\+' has no meaning"),
        ("%%\ns: 'a'; t 'b'", "column 9: 't' is outside any rule"),
        ("%lefft '+'\n%%\ns: 'a'", "'%lefft' is no declaration"),
        ("%token s\n%%\ns: 'a'", "'s' is a token"),
        ("%left '+'\n%right '+'\n%%\ns: '+'", "line 2, .* declared twice"),
        ("%start t\n%%\ns: 'a'", "column 8: the start symbol 't' has no rule"),
        ("expr: exrp '+' | 'n'", "column 7: 'exrp' has no rule"),
        ("%token N\n%%\nsum: sum '+' term | N", "'term' has no rule"),
        ("%start s t\n%%\ns: 'a'; t: 'b'", "several start symbols"),
        ("%%\ns: 'a' %prec", "needs a symbol"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_place(text, message):
    with pytest.raises(InvalidInput, match=message):
        reading(text)
