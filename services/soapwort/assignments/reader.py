"""Read an assignment's file. docs/assignments.md describes it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from inspect import cleandoc
from pathlib import Path, PurePosixPath
from typing import Any

from soapwort.assignments.downloads.names import question_key
from soapwort.assignments.kinds import all_kinds, keys_of
from soapwort.assignments.sheets import Feedback, Question, Sheet, Variety
from soapwort.assignments.toml_file import TomlFile
from soapwort.assignments.values import Values
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.contract.catalogue import FILE_NAME
from soapwort.contract.shapes import letters
from soapwort.grading.kinds import Kind, Written, shown_word
from soapwort.grading.word_lists import WordLists
from soapwort.text.files import Unreadable, read_source

_DEFAULTS = ("feedback", "partial_credit")
_SHEET_KEYS = ("title", "introduction", "seed", *_DEFAULTS, "question")
_QUESTION_KEYS = ("id", "kind", "statement", "points", "given", "answer", "file", *_DEFAULTS)
_ID = re.compile(r"[^\W_][\w.()-]{0,39}")
# The grades' other columns, and the file that a download from the workbench adds.
_RESERVED_IDS = ("student", "total", "variant")
_IMAGE = re.compile(r"!\[[^]]*\]\([^)]*\.\w{3,4}[ )]")
# In a formula, \times would become a tab and "imes".
_LOST_COMMAND = re.compile(r"(?<!\\)\\[nrt][a-z]+")
_EMPTY_WORDS = ("ε", "λ", "Λ", "ϵ")
_MAX_POINTS = 1_000_000


def read_sheet(path: Path) -> Sheet:
    """Raises `Unreadable` or `InvalidInput` if it is no TOML file, and notes other mistakes."""
    toml = TomlFile(read_source(path, str(path)))
    top = Values(toml, (), toml.values, [])
    top.refuse_unknown(_SHEET_KEYS)
    title = top.get("title", str) or path.stem
    introduction = _markdown(top, "introduction")
    reader = _QuestionReader(path.parent, top)
    read = [reader.question(number, table) for number, table in enumerate(_tables(top))]
    errors = sorted(top.errors, key=lambda each: (each.line or 0, each.column or 0))
    questions = tuple(filter(None, read))
    return Sheet(path, toml, title, introduction, questions, reader.files, tuple(errors))


def _tables(top: Values) -> list[dict[str, Any]]:
    tables = top.table.get("question")
    if tables and isinstance(tables, list) and all(isinstance(each, dict) for each in tables):
        return tables
    top.refuse(
        "question", "no-question", "the sheet has no question", "begin each with [[question]]"
    )
    return []


def _text_or_number(values: Values, key: str) -> str | None:
    value = values.table.get(key)
    return str(value) if type(value) is int else values.get(key, str)


def _markdown(values: Values, key: str) -> str:
    text = cleandoc(values.get(key, str) or "")
    if _IMAGE.search(text):
        hint = "put the machine or grammar in a question's 'given', and it is drawn"
        values.refuse(key, "image", f"the {key} cannot show an image", hint)
    written = values.toml.written((*values.path, key))
    formulas = " ".join(written.split("$")[1:-1:2]) if written.startswith('"') else ""
    if found := _LOST_COMMAND.search(formulas):
        message = f"between double quotes, the {found[0][:2]} of {found[0]} is an escape"
        values.refuse(key, "escape", message, "use single quotes")
    return text


class _QuestionReader:
    def __init__(self, folder: Path, top: Values) -> None:
        self._folder, self._top = folder, top
        self._seed = _text_or_number(top, "seed") or ""
        self._feedback = top.get("feedback", Feedback)
        self._partial_credit = top.get("partial_credit", bool) is not False
        self._ids: dict[object, str] = {}
        self.files: dict[str, str] = {}

    def question(self, number: int, table: Mapping[str, Any]) -> Question | None:
        errors: list[Diagnostic] = []
        question = self._read(number, Values(self._top.toml, ("question", number), table, errors))
        self._top.errors += errors
        return None if errors else question

    def _read(self, number: int, values: Values) -> Question | None:
        values.require("id", "kind")
        id, points, kind = self._id(values), _points(values), _kind(values)
        if kind is None:
            return None
        keys = keys_of(kind.name)
        values.refuse_unknown(_known_keys(kind))
        partial_credit = values.get("partial_credit", bool)
        question = Question(
            id=id,
            number=number,
            kind_name=kind.name,
            statement=_markdown(values, "statement"),
            points=points,
            partial_credit=self._partial_credit if partial_credit is None else partial_credit,
            stated_feedback=values.get("feedback", Feedback) or self._feedback,
            settings=values.fields(keys.settings),
            model=self._text(values, "answer") or self._file(values, "file"),
            given=self._text(values, "given"),
            words=_words(values) if kind.takes_words else None,
            max_states=_max_states(values) if kind.has_states else None,
            variety=self._variety(values, kind) if kind.variants else None,
        )
        _check_answer_keys(values, kind)
        return _with_options(question, values)

    def _id(self, values: Values) -> str:
        id = _text_or_number(values, "id")
        if id is None:
            return ""
        if not _ID.fullmatch(id) or id.lower() in _RESERVED_IDS:
            hint = "students name their files by it: take a short one such as 1a or q03c"
            values.refuse("id", "id", f"{quoted(id)} cannot be a question's id", hint)
        elif earlier := self._ids.get(question_key(id)):
            message = f"the id {quoted(id)} cannot be told from {quoted(earlier)} in a file's name"
            values.refuse("id", "id", f"the id {quoted(id)} is taken" if id == earlier else message)
        self._ids.setdefault(question_key(id), id)
        return id

    def _text(self, values: Values, key: str) -> Written | None:
        value = values.table.get(key)
        if isinstance(value, dict):
            inner = values.within(key, value)
            inner.refuse_unknown(["file"])
            inner.require("file")
            return self._file(inner, "file")
        text = values.get(key, str)
        if text is None:
            return None
        # Such a name is a regex too, and would fail a whole class.
        if FILE_NAME.fullmatch(text):
            wanted = f'file = "{text}"' if key == "answer" else f'{key} = {{ file = "{text}" }}'
            values.refuse(key, "file", f"{quoted(text)} is a file's name", f"write {wanted}")
        return Written(text)

    def _file(self, values: Values, key: str) -> Written | None:
        name = values.get(key, str)
        if name is None:
            return None
        path = PurePosixPath(name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in name:
            hint = "an autograder gets only what is in the sheet's folder, or below it"
            values.refuse(key, "file", f"{quoted(name)} is not beside the sheet", hint)
            return None
        try:
            text = read_source(self._folder / path, name).text
        except Unreadable as error:
            values.refuse(key, "file", str(error))
            return None
        self.files[str(path)] = text
        return Written(text, str(path))

    def _variety(self, values: Values, kind: Kind) -> Variety | None:
        table = values.get("variants", dict)
        if table is None:
            return None
        inner = values.within("variants", table)
        inner.refuse_unknown(["of", "size"])
        inner.require("size")
        of, size = inner.get("of", str) or next(iter(kind.variants)), inner.get("size", int)
        if of not in kind.variants:
            hint = f"choose {one_of(list(kind.variants))}"
            inner.refuse("of", "value", f"this kind has no variants of {quoted(of)}", hint)
        elif size is not None and size not in (sizes := kind.variants[of].sizes):
            inner.refuse("size", "value", f"the size must be from {sizes[0]} to {sizes[-1]}")
        return Variety(of, size or 0, self._seed)


def _kind(values: Values) -> Kind | None:
    name = values.get("kind", str)
    if name is None:
        return None
    kinds = all_kinds()
    for kind in kinds.values():
        if letters(kind.name) == letters(name):
            return kind
    hint = did_you_mean(name, kinds) or f"choose {one_of(list(kinds))}"
    values.refuse("kind", "unknown-kind", f"there is no kind {quoted(name)}", hint)
    return None


def _known_keys(kind: Kind) -> list[str]:
    keys = keys_of(kind.name)
    return [
        *_QUESTION_KEYS,
        *(("accept", "reject") if kind.takes_words else ()),
        *(("max_states",) if kind.has_states else ()),
        *(("variants",) if kind.variants else ()),
        *keys.settings,
        *keys.options,
    ]


def _points(values: Values) -> float:
    points = values.get("points", float)
    if points is not None and not (0 <= points <= _MAX_POINTS and points == round(points, 2)):
        message = f"points go from 0 to {_MAX_POINTS:,}, with at most two decimals"
        values.refuse("points", "value", message)
    return 1.0 if points is None else points


def _max_states(values: Values) -> int | None:
    maximum = values.get("max_states", int)
    if maximum is not None and maximum < 1:
        values.refuse("max_states", "value", "a machine has at least one state")
    return maximum


def _words(values: Values) -> WordLists | None:
    if not values.table.keys() & {"accept", "reject"}:
        return None
    accept, reject = (
        dict.fromkeys("" if word in _EMPTY_WORDS else word for word in values.strings(key))
        for key in ("accept", "reject")
    )
    for word in filter(accept.__contains__, reject):
        message = f"{shown_word(word)} is in both 'accept' and 'reject'"
        values.refuse("reject", "word-in-both", message)
    return WordLists(tuple(accept), tuple(reject))


def _check_answer_keys(values: Values, kind: Kind) -> None:
    """A question has one source for what is right, and all that its marker needs."""
    keys, table = keys_of(kind.name), values.table
    lists = [key for key in ("accept", "reject") if key in table]
    answers = [key for key in ("answer", "file", "variants") if key in table] + lists[:1]
    if len(answers) > 1:
        values.refuse(answers[1], "two-answers", f"give '{answers[0]}' or '{answers[1]}', not both")
    for key in ("given", "max_states"):
        if key in table and "variants" in table:
            values.refuse(key, "variants", f"no one '{key}' would fit every variant")
    if keys.reference and keys.reference.required and not answers and "given" not in table:
        ways = "answer, file, or accept and reject" if kind.takes_words else "answer or file"
        values.refuse(None, "missing-key", "the question has no answer", f"give {ways}")
    if "variants" not in table and keys.given:
        values.require("given")
    made = ("word",) if "variants" in table else ()
    values.require(*(key for key, f in keys.settings.items() if f.required and key not in made))


def _with_options(question: Question, values: Values) -> Question:
    """They say how to read the reference and what is given. Lists of words have an alphabet too."""
    keys = keys_of(question.kind_name)
    options = values.fields(keys.options)
    if question.model and keys.reference:
        question = replace(question, model=replace(question.model, options=options))
    if question.given:
        question = replace(question, given=replace(question.given, options=options))
    if question.words and "alphabet" in options:
        settings = {**question.settings, "alphabet": options.pop("alphabet")}
        question = replace(question, settings=settings)
    if not question.given and not question.reference:
        for key in options:
            values.refuse(key, "unused-key", f"'{key}' says how to read a model, and there is none")
    return question
