"""Random regexes, printed in the notations of several books."""

from typing import NamedTuple


class Book(NamedTuple):
    """Each form is a format for its operands. A book without one spells it out with the others."""

    union: str = "{}|{}"
    join: str = "{}{}"
    star: str = "{}*"
    plus: str | None = None
    square: str | None = None
    empty: str = "ε"
    group: str = "({})"
    any_letter: str | None = None
    whole: str = "{}"


PROGRAMMER = Book(plus="{}+", square="{}{{2}}", empty="()")
BOOKS = {
    "Sipser": Book("{} ∪ {}", "{}{}", "{}∗", "{}⁺", "{}²", any_letter="Σ"),
    "Sipser, with circles": Book("{}∪{}", "{}∘{}", any_letter="Σ"),
    "Sipser, on a keyboard": Book("{} U {}", plus="{}^+", square="{}^{{2}}", empty="e"),
    "Sipser, tightly": Book("{}U{}", empty="eps"),
    "Hopcroft and Ullman": Book("{} + {}", empty="ϵ"),
    "Hopcroft and Ullman, tightly": Book("{}+{}"),
    "Linz": Book("{} + {}", "{} · {}", empty="λ", plus="{}⁺"),
    "Martin": Book("{}+{}", empty="Λ", square="{}^2", any_letter="{{{}, {}}}"),
    "Lewis and Papadimitriou": Book("{}∪{}", empty="e", any_letter="{{{},{}}}"),
    "the Dragon book": Book("{} | {}", "{} {}", plus="{}+", group="( {} )"),
    "JFLAP": Book("{}+{}", empty="!"),
    "LaTeX": Book(
        r"{} \cup {}",
        "{}{}",
        "{}^*",
        "{}^{{+}}",
        "{}^{{2}}",
        r"\varepsilon ",
        r"\left({}\right)",
        r"\Sigma ",
        "${}$",
    ),
    "LaTeX, with plus": Book(
        "{}+{}",
        r"{} \cdot {}",
        r"{}^{{\ast}}",
        empty=r"\lambda ",
        any_letter=r"\{{{},{}\}}",
        whole="${}$",
    ),
}
UNION, JOIN, REPEAT, ATOM = range(4)


def random_tree(rng, letters, depth=3):
    if depth == 0 or rng.random() < 0.1:
        return rng.choice([*letters * 3, ("empty",), ("any",)])
    kind = rng.choice(["union", "union", "join", "join", "join", "star", "star", "plus", "square"])
    arity = 2 if kind in ("union", "join") else 1
    return (kind, *(random_tree(rng, letters, depth - 1) for _ in range(arity)))


def printed(tree, book, letters):
    def within(context, tree):
        binding, text = bare(tree)
        return book.group.format(text) if binding < context else text

    def bare(tree):
        match tree:
            case ("empty",):
                # A letter can stand for the empty word only where it is by itself.
                return (UNION if book.empty.isascii() and book.empty != "()" else ATOM), book.empty
            case ("any",) if book.any_letter:
                return ATOM, book.any_letter.format(*letters)
            case ("any",):
                return bare(("union", *letters))
            case ("union", left, right):
                return UNION, book.union.format(within(UNION, left), within(UNION, right))
            case ("join", left, right):
                return JOIN, book.join.format(within(JOIN, left), within(JOIN, right))
            case ("plus", body) if not book.plus:
                return bare(("join", body, ("star", body)))
            case ("square", body) if not book.square:
                return bare(("join", body, body))
            case (kind, body):
                return REPEAT, getattr(book, kind).format(within(ATOM, body))
        return ATOM, tree

    return book.whole.format(within(UNION, tree))
