"""A regex that was typed in LaTeX, as LaTeX would print it."""

import re
from functools import partial

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.text.rewritten import rewritten

_SIGNS = {
    **dict.fromkeys(("cup", "bigcup", "lor", "vee"), "∪"),
    **dict.fromkeys(("mid", "vert", "textbar"), "|"),
    **dict.fromkeys(("cdot", "circ", "bullet"), "·"),
    **dict.fromkeys(("ast", "star"), "*"),
    **dict.fromkeys(("epsilon", "varepsilon", "lambda", "Lambda"), "ε"),
    **dict.fromkeys(("emptyset", "varnothing", "phi", "varphi", "Phi"), "∅"),
    **dict.fromkeys(("Sigma", "sum"), "Σ"),
}
_FONT = r"(?:text(?:tt|bf|it|rm|sf)?|math(?:tt|bf|it|rm|sf)|boldsymbol|mbox)\s*\{|(?:tt|bf)\b"
_LAYOUT = r"q?quad\b|(?:left|right|[bB]igg?[lr]?)(?=\s*[()\[\]\\])"
_OPENING, _CLOSING = r"\A\s*+\\[(\[]", r"(?:\$\$?|\\[)\]])[.,]?\s*+\Z"

# \Sigma and \text also begin with an escape, \S or \t, so only whole commands count.
_EVIDENCE = re.compile(
    rf"""
      \\ (?: {"|".join(_SIGNS)} ) (?![a-zA-Z]) | \\ (?: {_FONT} | {_LAYOUT} )
    | (?: \\ \}} | \$ ) \^ [*+{{0-9]
    | \A \s*+ \$ (?s:.+) \$ [.,]? \s*+ \Z
    | {_OPENING} (?= .* \^[*+{{] ) .* {_CLOSING}
    """,
    re.VERBOSE,
)
_MARKUP = re.compile(
    rf"""
      \\ (?: left | right ) \s*+ (?P<bracket> [][] )
    | (?P<unseen> {_OPENING} | {_CLOSING} | \\(?:{_FONT}|{_LAYOUT}|[,;:! ]) | [~$] )
    | (?P<star> \^ \s*+ (?: \{{ \s*+ \\(?:ast|star) \s*+ \}} | \\(?:ast|star) ) )
    | (?P<kept> \^ \s*+ \{{ [^{{}}]*+ \}} | \\[^a-zA-Z{{}}] )
    | (?<= [)a-zA-Z] ) (?P<count> \{{ [2-9][0-9,]*+ \}} ) (?!\^)
    | (?P<set> \{{ \w++ (?: ,[ ]?\w++ )++ \}} )
    | \\ (?P<command> [a-zA-Z]++ )
    | \\ (?P<brace> [{{}}] )
    | [{{}}]
    """,
    re.VERBOSE,
)


def is_latex(text: str) -> bool:
    return _EVIDENCE.search(text) is not None


def as_printed(source: Source) -> Source:
    return rewritten(source, _MARKUP, partial(_printed, source))


def _printed(source: Source, found: re.Match[str]) -> str:
    match found.lastgroup:
        case "star":
            return "*"
        case "count":
            return f"^{found[0]}"
        case "bracket":
            return "(" if found["bracket"] == "[" else ")"
        case "kept" | "set" | "brace":
            return found[found.lastgroup]
        case "command" if found["command"] in _SIGNS:
            return _SIGNS[found["command"]]
        case "command":
            message = f"the LaTeX command {quoted(found[0])} has no meaning in a regex"
            raise source.invalid("regex-syntax", message, Span(*found.span()))
        case _:
            return ""
