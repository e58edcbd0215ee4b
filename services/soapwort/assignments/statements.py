"""A statement's Markdown, as HTML or LaTeX. HTML in it stays text, and $…$ is a formula."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from soapwort.reports import latex
from soapwort.text.latex_text import escaped

# A $ is also the end of input, as in {a, $} and {$, b}, so a formula's ends must look like one's.
# Nor has a formula two words in a row, unless a command such as \text comes first.
_FORMULA = re.compile(
    r"\$\$([^$]+)\$\$|\$(?![\s,.;:)\]}]|[^$\\]*?\b[a-z]{3,} [a-z]{3,})([^$]+)(?<![\s,({\[])\$"
)
_AS_IT_STANDS = (
    rf"(?s:(?P<ticks>`++).*?(?P=ticks))|{_FORMULA.pattern}|<https?:[^\s>]*>|"
    r"\\\{(?=.*\\\})|\\[^{]|(?m:^[ >]*+\* )"
)
_EMPHASIS = r"(?<![^\s(\[])(?P<stars>\*{1,3})(?P<stressed>[^\s*](?s:.*?\S)??)(?P=stars)(?!\w)"
# Markdown would swallow each of these. [01](0|1) is a regex, and {a}\{b} a difference of sets.
_SIGN = r"[*<\\]|\](?=\((?!https?:|mailto:))"
_PROSE = re.compile(rf"{_AS_IT_STANDS}|{_EMPHASIS}|(?P<sign>{_SIGN})")
_OWN_DISPLAY = re.compile(r"\s*\\begin\{(align|equation|gather|multline)\*?\}")
_LATEX = {
    "paragraph": "{}\n\n",
    "heading": "\\paragraph{{{}}}\\mbox{{}}\n\n",
    "blockquote": "\\begin{{quote}}\n{}\\end{{quote}}\n\n",
    "bullet_list": "\\begin{{itemize}}\n{}\\end{{itemize}}\n\n",
    "ordered_list": "\\begin{{enumerate}}\n{}\\end{{enumerate}}\n\n",
    "list_item": "\\item{{}} {}",
    "em": "\\emph{{{}}}",
    "strong": "\\textbf{{{}}}",
    "softbreak": "\n",
    "hardbreak": "\\newline\n",
    "hr": "\\noindent\\hrulefill\n\n",
}


def as_markdown(statement: str) -> str:
    """With escapes where Markdown would swallow the stars of (a|b)*a(a|b)*, or a <name>."""
    lines, pieces, done = statement.split("\n"), [], 0
    for block in _markdown().parse(statement):
        if block.type == "inline" and block.map and block.map[0] >= done:
            start, end = block.map
            pieces += [*lines[done:start], _PROSE.sub(_kept, "\n".join(lines[start:end]))]
            done = end
    return "\n".join([*pieces, *lines[done:]])


def _kept(found: re.Match[str]) -> str:
    if found["stars"]:
        return found["stars"] + _PROSE.sub(_kept, found["stressed"]) + found["stars"]
    return f"\\{found[0]}" if found["sign"] else found[0]


def as_html(statement: str) -> str:
    return str(_markdown().render(as_markdown(statement)))


def as_latex(statement: str) -> str:
    return _latex(SyntaxTreeNode(_markdown().parse(as_markdown(statement)))).strip()


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    markdown.inline.ruler.before("escape", "formula", _read_formula)
    markdown.add_render_rule("formula", lambda _, tokens, at, *__: _mathml(tokens[at]))
    return markdown


def _read_formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.info = found[1] or found[2], "block" if found[1] else "inline"
    state.pos = found.end()
    return True


def _mathml(token: Token) -> str:
    """The library lets markup through, so its result is parsed, and keeps only MathML's own."""
    from latex2mathml.converter import convert

    formula = token.content
    try:
        root = etree.fromstring(convert(formula, display=token.info))
    except Exception:  # Its many errors have no common class.
        return f"<code>{escape(formula)}</code>"
    if any(not etree.QName(each).localname.startswith("m") for each in root.iter("*")):
        return f"<code>{escape(formula)}</code>"
    etree.strip_attributes(root, "href", "style")
    return etree.tostring(root, encoding="unicode")


def _latex(node: SyntaxTreeNode) -> str:
    inner = "".join(map(_latex, node.children))
    match node.type:
        case "text":
            return escaped(node.content)
        case "code_inline":
            return rf"\texttt{{{escaped(node.content)}}}"
        case "fence" | "code_block":
            return f"{latex.listing(node.content)}\n\n"
        case "formula" if _OWN_DISPLAY.match(node.content):
            return _latex_formula(node.content)
        case "formula" if node.info == "block":
            return rf"\[{_latex_formula(node.content)}\]"
        case "formula":
            return f"${_latex_formula(node.content)}$"
        case "list_item" if node.info:
            return rf"\item[{node.info}.] {inner}"
        case "link":
            return rf"{inner} (\texttt{{{escaped(str(node.attrs['href']))}}})"
        case "table":
            return _latex_table([row for part in node.children for row in part.children])
    return _LATEX.get(node.type, "{}").format(inner)


def _latex_formula(formula: str) -> str:
    """It is LaTeX already, but for the signs that people type into one as they are."""
    return re.sub(r"(?<!\\)[#%]|[^\x00-\x7f]", lambda f: rf"\mbox{{{escaped(f[0])}}}", formula)


def _latex_table(rows: Sequence[SyntaxTreeNode]) -> str:
    header, *body = ("{}" + " & ".join(map(_latex, row.children)) + r" \\" for row in rows)
    begin = rf"\begin{{tabular}}{{{'l' * len(rows[0].children)}}}"
    return "\n".join([begin, header, r"\hline", *body, r"\end{tabular}", "\n"])
