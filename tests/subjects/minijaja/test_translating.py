import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.operations.translating import compile, parse


def listing(source):
    return " ".join(each.text for each in compile(Budget(), source).instructions)


def test_the_classic_listing():
    source = """class C {
        final boolean k; int t[2];
        int f(int a, boolean b) { int r = a; if (b) { return -r; } else { return length(t); }; };
        main { while (2 > t[0]) { t[0] += f(1, false); }; writeln("a b"); }
    }"""
    assert listing(source) == (
        "init push() new(k,booleen,cst,0) push(2) newarray(t,entier)"
        " push(9) new(f,entier,meth,0) goto(23) new(b,booleen,var,1) new(a,entier,var,2)"
        " load(a) new(r,entier,var,0) load(b) if(17) length(t) goto(19) load(r) neg"
        " swap pop swap return"
        " push(2) push(0) aload(t) sup not if(39)"
        " push(0) push(1) push(false) invoke(f) swap pop swap pop ainc(t) goto(23)"
        ' push("a b") writeln push(0) swap pop swap pop swap pop pop jcstop'
    )


@pytest.mark.parametrize(
    ("declarations", "expected"),
    [
        ("void f() { };", "new(f,void,meth,0) goto(8) push(0) swap return"),
        ("int f() { if true { return 1; }; return 2; };", "push(1) goto(11) push(2) swap return"),
        ("int f() { if true { return 1; }; };", "push(1) goto(11) push(noresult) swap return"),
        ("int x; void f(int x) { };", "new(x,entier,var,1)"),
        ("int x; void g() { x = 1; }; void f(int x) { g(); };", "new(x@f,entier,var,1)"),
        ("void f() { }; void f(int a) { f(); };", "new(f@2,void,meth,0) goto(17)"),
    ],
)
def test_additions_appear_only_where_they_are_needed(declarations, expected):
    assert expected in listing(f"class C {{ {declarations} main {{ }} }}")


def test_each_instruction_has_its_place():
    result = compile(Budget(), "class C { main {\n  write(10 / 2);\n} }")
    assert result.code.startswith("1 init\n2 push(10)\n")
    assert [each[1:] for each in result.instructions[1:6]] == [
        ("push(10)", 2, 9, 2, 11),
        ("push(2)", 2, 14, 2, 15),
        ("div", 2, 12, 2, 13),
        ("write", 2, 3, 2, 16),
        ("push(0)", 3, 1, 3, 2),
    ]


@pytest.mark.parametrize(
    ("main", "status"),
    [("x = ;", "syntaxError"), ("x = 1;", "typeError"), ("write(" + "(" * 2000, "limitExceeded")],
    ids=range(3),
)
def test_a_wrong_program_has_no_code(main, status):
    result = compile(Budget(), f"class C {{ main {{ {main} }} }}")
    assert (result.status, result.code, len(result.diagnostics)) == (status, None, 1)


def term(nodes, number=0):
    inside = nodes[number].value or ",".join(term(nodes, n.id) for n in nodes if n.parent == number)
    return f"{nodes[number].kind}({inside})" if inside else nodes[number].kind


def test_the_abstract_syntax_has_the_course_s_names():
    source = """class C { final int k; boolean t[1]; void f(int a) { a++; a += -length(t); };
        main { int x = g(1); if (!t[0] && x == 1 || true) { f(x); };
               while false { write("s"); return x; }; } }"""
    assert term(parse(Budget(), source).nodes) == (
        "classe(ident(C),decls(cst(entier,ident(k),omega),decls(tableau(booleen,ident(t),nbre(1)),"
        "decls(methode(rien,ident(f),entetes(entete(entier,ident(a)),enil),vnil,"
        "instrs(increment(ident(a)),instrs(somme(ident(a),moins(longueur(ident(t)))),inil))),vnil))),"
        "main(vars(var(entier,ident(x),appelE(ident(g),listexp(nbre(1),exnil))),vnil),"
        "instrs(si(ou(et(non(tab(ident(t),nbre(0))),=(ident(x),nbre(1))),vrai),"
        "instrs(appelI(ident(f),listexp(ident(x),exnil)),inil),inil),"
        "instrs(tantque(faux,instrs(ecrire(chaine(s)),instrs(retour(ident(x)),inil))),inil))))"
    )


def test_a_long_program_has_a_tree():
    source = f"class C {{ main {{ {'x++;' * 5_000} write({'+'.join('1' * 3_000)}); }} }}"
    assert len(parse(Budget(), source).nodes) == 6 + 3 * 5_000 + 2 + 5_999
