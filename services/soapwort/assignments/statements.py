"""A statement's Markdown, as HTML or LaTeX. HTML in it stays text, and $…$ is a formula."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from soapwort.reports import latex
from soapwort.text.latex_text import escaped

# A $ is also the end of input, as in {a, $} and {$, b}, so a formula's ends must look like one's.
_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?![\s,.;:)\]}])([^$]+)(?<![\s,({\[])\$")
_AS_IT_STANDS = (
    r"(?s:(?P<fence>`++|~~~++).*?(?P=fence))|(?m:^(?: {4}|\t).*)|\\.|"
    rf"{_FORMULA.pattern}|<https?:[^\s>]*>"
)
_EMPHASIS = r"(?<![\w)\]}*])(?P<stars>\*{1,3})(?P<stressed>[^\s*](?:[^\n]*?\S)??)(?P=stars)(?!\w)"
_PROSE = re.compile(rf"{_AS_IT_STANDS}|{_EMPHASIS}|(?P<sign>(?<=[\w)\]}}*])\*|<)")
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

    def kept(found: re.Match[str]) -> str:
        if found["stars"]:
            return found["stars"] + as_markdown(found["stressed"]) + found["stars"]
        return f"\\{found[0]}" if found["sign"] else found[0]

    return _PROSE.sub(kept, statement)


def as_html(statement: str) -> str:
    return str(_markdown().render(as_markdown(statement)))


def as_latex(statement: str) -> str:
    return _latex(_tree(statement)).strip()


def has_image(statement: str) -> bool:
    return any(node.type == "image" for node in _tree(statement).walk())


def _tree(statement: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_markdown().parse(as_markdown(statement)))


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.inline.ruler.before("escape", "formula", _read_formula)
    markdown.add_render_rule("formula", lambda _, tokens, at, *__: _mathml(tokens[at].content))
    return markdown


def _read_formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("formula", "", 0).content = found[1] or found[2]
    state.pos = found.end()
    return True


def _mathml(formula: str) -> str:
    """The library lets markup through, so its result is parsed, and keeps only MathML's own."""
    from latex2mathml.converter import convert

    try:
        root = etree.fromstring(convert(formula))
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
        case "formula":
            return f"${_latex_formula(node.content)}$"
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
