"""A sheet and its solutions, as Markdown or as a LaTeX document."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote

from soapwort.assignments.checking import solution
from soapwort.assignments.figures import figure, given_figure, reading_terms, terms
from soapwort.assignments.marking import Examiner, points_of
from soapwort.assignments.sheets import Question, Sheet
from soapwort.assignments.statements import as_latex, as_markdown
from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Working, Written
from soapwort.reports import latex, markdown
from soapwort.reports.tables import Markup, write_handout
from soapwort.text.latex_text import escaped

_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath,amssymb,array,longtable,tikz}
\usetikzlibrary{automata,arrows.meta,shapes.geometric}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\begin{document}"""


class Handout:
    """One document, to be saved under `name`."""

    def __init__(self, name: str, markup: Markup, budget: Budget) -> None:
        self._name, self._markup, self._budget = name, markup, budget
        self._is_latex = markup is Markup.LATEX
        self._format = PictureFormat.TIKZ if self._is_latex else PictureFormat.SVG
        self._pictures: dict[str, str] = {}

    def files(self, sheet: Sheet, student: str, *, with_solutions: bool) -> dict[str, str]:
        """By their names: the text, and any pictures that go beside it."""
        title = f"{sheet.title}: solutions" if with_solutions else sheet.title
        blocks = [self._heading(1, title)]
        if sheet.has_variants:
            blocks.append(self._sentence(f"The variants for {student}."))
        blocks.append(self._statement(sheet.introduction))
        for question in (each.posed_to(student) for each in sheet.questions):
            blocks += self._question(question)
            if with_solutions:
                blocks += self._solution(question)
        if self._is_latex:
            blocks = [_PREAMBLE, *blocks, r"\end{document}"]
        return {self._name: "\n\n".join(filter(None, blocks)) + "\n", **self._pictures}

    def _question(self, question: Question) -> Iterator[str]:
        yield self._heading(2, f"Question {question.id} ({points_of(question.points)})")
        yield self._statement(question.statement)
        yield self._sentence("; ".join(terms(question)))
        if given := given_figure(question, self._format, self._budget):
            yield self._figure(given)

    def _solution(self, question: Question) -> Iterator[str]:
        yield self._heading(3, "Solution")
        answer = solution(question, self._budget)
        if answer and Examiner(question, self._budget).assess(answer).verdict != "correct":
            answer = None
        # A conversion that does not reach a right answer is no working of this question.
        is_astray = question.kind.solution and question.reference and not answer
        working = () if is_astray else self._working(question)
        yield self._parts(working)
        # What an exercise asks for is its working, so that is not given twice.
        is_repeated = working and not question.reference and not question.model
        if answer and not is_repeated:
            yield self._answer(question, answer)
        elif question.model:
            yield self._sentence("The answer must agree with this one:")
            yield self._answer(question, question.model)
        elif question.words:
            for verb, words in zip(("accept", "reject"), question.words, strict=True):
                yield self._sentence(f"It must {verb}: {', '.join(w or 'ε' for w in words)}")
        elif not working:
            yield self._sentence("The sheet has no model answer.")

    def _answer(self, question: Question, answer: Written) -> str:
        """A kind draws what is given, and only with a reference is an answer of that sort too."""
        if not question.reference:
            return self._figure(Figure(answer.text))
        shown = self._figure(figure(question.kind, answer, self._format, self._budget))
        return f"{shown}\n\n{self._sentence('; '.join(reading_terms(answer)))}".rstrip()

    def _working(self, question: Question) -> Working:
        if question.kind.working:
            with suppress(LimitExceeded):
                return question.kind.working(question.task(), self._budget)
        return ()

    def _parts(self, parts: Working) -> str:
        text = write_handout(parts, self._markup, self._budget)
        return text.removeprefix(latex.PREAMBLE).strip()

    def _figure(self, shown: Figure) -> str:
        if shown.picture and self._is_latex:
            return f"\\begin{{center}}\n{shown.picture.strip()}\n\\end{{center}}"
        if shown.picture:
            name = f"{self._name.rpartition('.')[0]}-{len(self._pictures) + 1}.svg"
            self._pictures[name] = shown.picture
            return f"![The machine]({quote(name)})"
        if self._is_latex:
            return latex.listing(shown.text)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", f"`{shown.text}")))
        return f"{fence}\n{shown.text}\n{fence}"

    def _heading(self, level: int, text: str) -> str:
        if self._is_latex:
            return rf"\{'sub' * (level - 1)}section*{{{escaped(text)}}}"
        return f"{'#' * level} {markdown.sentence(text)}"

    def _statement(self, text: str) -> str:
        return as_latex(text) if self._is_latex else as_markdown(text)

    def _sentence(self, text: str) -> str:
        return self._parts([text])
