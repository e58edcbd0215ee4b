"""Rules that the practical syntax reads one way, and flex, ANTLR or a book another.

Cost: linear in the pattern.
"""

import re
from collections.abc import Collection, Container

from soapwort.base.diagnostics import quoted
from soapwort.base.offers import Offer, edit, offering
from soapwort.base.source import Source, Span
from soapwort.subjects.lexer.readers.rules import WrittenRule

# Escapes, classes and references are matched too, so that what is inside them is passed over.
_OPAQUE = r"\\[upPx]\{\w*+\}|\\.|\[\^?\]?[^\]]*+\]?"
_LITERAL = re.compile(
    rf"""
      (?<!["']) (?P<literal> (?P<quote>["']) (?!\.[*+']|\(?\[\^)
                             (?:\w++|[^\w\s"'\\]{{1,3}}) (?P=quote) )
    | {_OPAQUE}
    | "(?:{_OPAQUE}|[^"])*+"?
    | '(?:{_OPAQUE}|[^'])*+'?
    """,
    re.VERBOSE,
)
_WORD_OR_LAYOUT = re.compile(
    rf"{_OPAQUE}|\{{(?P<reference>[^\W\d][\w-]*+)\}}"
    r"|(?P<layout> \| |(?<=\}) (?=\()| (?:#|//|/\*|->) | ;$|\breturn [^;]{1,80};)"
    r"|(?P<word>\w++)"
)
# The characters of a name that are searched, and of a pattern that a message repeats.
_MAX_SEARCHED = 80
_MAX_QUOTED = 40
_REPEATED = re.compile(r"[*+(]")
_LIKE_A_PATTERN = re.compile(r"\[.+\]|\\.|\w[*+?|]|^\".+\"$")


def refuse_ambiguities(
    rule: WrittenRule, definitions: Collection[str], tokens: Container[str]
) -> None:
    """`definitions` and `tokens` hold the names that come before the rule."""
    pattern = rule.pattern
    if _LIKE_A_PATTERN.search(rule.name[:_MAX_SEARCHED]) and pattern.text.isidentifier():
        message = f"the name {quoted(rule.name)} looks like a pattern"
        hint = "put the name first, as in NUMBER [0-9]+"
        raise pattern.invalid("lexer-syntax", message, Span(0, len(pattern.text)), hint)
    _refuse_quotes(pattern)
    has_references = "{" in pattern.text
    for found in _WORD_OR_LAYOUT.finditer(pattern.text):
        word, span = found["word"], Span(*found.span())
        if found["layout"]:
            message = f"{quoted(found[0])} may be part of the token, or layout"
            hint = r"remove it, or write '\ ' for a blank; a comment needs a line of its own"
            raise pattern.invalid("regex-reading", message, span, hint)
        if found["reference"] and not definitions:
            message = f"{quoted(found[0])} may be its own characters, or a missing definition"
            name = found["reference"][:_MAX_QUOTED]
            hint = rf"write \{{ for a brace, or a line 'define {name} …' above"
            raise pattern.invalid("regex-reading", message, span, hint)
        if not word or (len(word) == 1 and has_references):
            continue
        is_repeated = len(word) > 1 and _REPEATED.match(pattern.text, span.end)
        if word in definitions or (word in tokens and is_repeated):
            message = f"{quoted(word)} may be its own letters, or the pattern of that name"
            hint = f"write [{word[0]}]{word[1:]} for the letters, or {{{word}}} after a define"
            letters = [edit(pattern, span, f"[{word[0]}]{word[1:]}")]
            reference = [edit(pattern, span, f"{{{word}}}")] if word in definitions else []
            raise offering(
                pattern.invalid("regex-reading", message, span, hint),
                Offer(f"with {quoted(word)} as the pattern of that name", reference),
                Offer(f"with {quoted(word)} as its own letters", letters),
            )


def _refuse_quotes(pattern: Source) -> None:
    for found in _LITERAL.finditer(pattern.text):
        if found["literal"]:
            quote, inside = found["quote"], re.escape(found[0][1:-1])
            literal = found[0][:_MAX_QUOTED]
            message = f"the quotes of {literal} may be part of the token, or not, as in flex"
            hint = f"write {inside} without them, or \\{quote}{inside}\\{quote} to keep them"
            span = Span(*found.span())
            is_repeated = pattern.text.startswith(tuple("*+?{"), span.end)
            bare = f"({inside})" if is_repeated else inside
            with_quotes = f"\\{quote}{inside}\\{quote}"
            raise offering(
                pattern.invalid("regex-reading", message, span, hint),
                Offer("without the quotes, as flex does", [edit(pattern, span, bare)]),
                Offer("with the quotes as part of the token", [edit(pattern, span, with_quotes)]),
            )
