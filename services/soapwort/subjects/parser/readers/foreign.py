"""Refuse, by name, the grammar files of other tools. Many would load as some other language.

Cost: linear.
"""

import re
from typing import NamedTuple

from soapwort.base.source import Source, Span

_LINE = r"(?<![^\r\n])[ \t]*+"
_END = r"[ \t]*+(?![^\r\n])"
_STRING_OR_COMMENT = re.compile(
    r"""(?P<string>(?<!\w)'[^'\r\n]*+'|"(?:\\"(?=[^\s"]*+")|[^"\r\n])*+")"""
    rf"|{_LINE}(?:#|//)[^\r\n]*+|(?<=\s)//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\(\*\s(?s:.*?)(?:\*\)|\Z)"
)
_SECTION_MARK = re.compile(rf"{_LINE}%%")
_FIRST_SIGN = re.compile(rf"{_LINE}[?!]?[\w<][\w.>'-]*+\s*+(::=|:=|:|=>|=|->|→)")


class _Tool(NamedTuple):
    name: str
    marks: str  # A regex that is sought in the text with its strings and comments blanked out.
    sign: str = ""  # If given, the marks count only where the first rule has this sign.


_TOOLS = (
    _Tool("Xtext", rf"{_LINE}grammar [\w.]++ with\b"),
    _Tool("ANTLR", rf"{_LINE}(?:(?:(?:lexer|parser) )?grammar \w++ ?;|fragment\s++[A-Z]\w*+\s*+:)"),
    _Tool("ANTLR", r"-> ?(?:skip|channel|pushMode|popMode)\b|<assoc ?=", ":"),
    _Tool("JavaCC", rf"{_LINE}(?:PARSER_BEGIN\b|(?:TOKEN|SKIP)\s*+:\s*+\{{|void \w++ ?\(\) ?:)"),
    _Tool("tree-sitter", rf"\bgrammar ?\(\s*+\{{|{_LINE}\w++ ?: ?\$ ?=>"),
    _Tool("Lark", rf"{_LINE}(?:%(?:import|ignore|declare|override|extend)\b|[?!]\w[\w.]*+ ?:)"),
    _Tool(
        "Lark", rf'{_LINE}\w++\.[0-9]++ ?:|: ?/[^/\s]|"i\b|-> ?[a-z_]{{2,}}+{_END}|~ ?[0-9]', ":"
    ),
    _Tool("ANTLR", r"~ ?[\[(]|\.[*+]\?", ":"),
    _Tool("Lemon", rf"{_LINE}(?:%(?:token_\w++|start_symbol|syntax_error)|\w++\([A-Z]\w*+\) ?::=)"),
    _Tool("Lemon", rf"{_LINE}%(?!empty)[a-z_]++[ {{]", "::="),
    _Tool("CUP", rf"{_LINE}(?:non ?terminal|precedence (?:left|right)) \w"),
    _Tool("SableCC", rf"{_LINE}Productions{_END}", "="),
    _Tool("Coco/R", rf"{_LINE}(?:COMPILER \w|PRODUCTIONS{_END})", "="),
    _Tool("nearley", rf"\{{%\s|{_LINE}@(?:builtin|lexer|include)\b"),
    _Tool("TatSu", rf"{_LINE}@@\w++ ?::"),
    _Tool("BNFC", rf"{_LINE}[A-Z]\w*+ ?\.[ \t]*+[A-Z]\w*+[ \t]*+::="),
    _Tool("Ohm", rf"\A\s*+[A-Z]\w*+ \{{{_END}", "="),
    _Tool("pest", rf"{_LINE}\w++ ?= ?(?:[_@$]\{{|\{{[^~\r\n]{{0,200}}+~)", "="),
    _Tool("PEG", rf"{_LINE}\w++\s*+(?:<-|←)|{_LINE}\w++\[[\w*]++\] ?:"),
    _Tool("PEG", r"\s[a-z]\w*+:[\w(\[\"]|\{ ?return\b", "="),
    _Tool("ABNF", rf"{_LINE}(?:;[ \t]*+\w|[\w-]++[ \t]*+=/ )|%[xdb][0-9A-F]|%[si]\"", "="),
)
# These are ABNF's only in a text that has no bar and no braces, and does not close its rules.
_ABNF = re.compile(
    r"""(?<=[\s=(\[])(?:[0-9]*+\*[0-9]*+|[0-9]++(?=[A-Z]{2}|[("]))[A-Za-z("\[]"""
    r"""|\b(?:CRLF|WSP|VCHAR|HEXDIG|DQUOTE)\b(?!\s*+=)"""
)
# Labels and the wildcard, in a text that has no code.
_ANTLR = re.compile(r"""\w\+?=[\w"(]|[^\S\r\n]# ?\w|\s\.[ *+]++[^\s]""")
_ORDERED_CHOICE = re.compile(r"""(?<=["\])*+?])\s*+/|/ *+["\[]""")
_EBNF = re.compile(rf"[|{{]|;{_END}")


def refuse_foreign(source: Source) -> None:
    bare = _STRING_OR_COMMENT.sub(_blanked, source.text)
    # After %% there is code, which may look like anything. The yacc reader spots its look-alikes.
    if _SECTION_MARK.search(bare):
        return
    first = _FIRST_SIGN.search(bare)
    sign = first[1] if first else ""
    for tool in _TOOLS:
        if tool.sign in ("", sign):
            _refuse(source, tool.name, re.search(tool.marks, bare))
    if sign == ":" and '"' in bare and "{" not in bare:
        _refuse(source, "ANTLR", _ANTLR.search(bare))
    if sign == "=" and not _EBNF.search(bare):
        _refuse(source, "ABNF", _ABNF.search(bare))
        _refuse(source, "ABNF or PEG", _ORDERED_CHOICE.search(bare))


def _blanked(found: re.Match[str]) -> str:
    """As long as what it replaces, so that places stay. A string keeps a pair of quotes."""
    if found["string"]:
        return '"' + " " * (len(found[0]) - 2) + '"'
    return re.sub(r"[^\r\n]", " ", found[0])


def _refuse(source: Source, name: str, mark: re.Match[str] | None) -> None:
    if mark:
        message = f"this is a grammar in the notation of {name}, which is not supported"
        hint = "write it in BNF, EBNF or yacc"
        start = mark.end() - len(mark[0].lstrip())
        raise source.invalid("grammar-format", message, Span(start, mark.end()), hint)
