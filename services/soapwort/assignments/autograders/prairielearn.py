"""A PrairieLearn question. Run with a job's root folder, this module marks the submission there.

PrairieLearn's own Python lacks Soapwort, so the variants are made here and only picked there.
"""

import json
import sys
from html import escape
from pathlib import Path
from uuid import UUID, uuid5

from soapwort.assignments.autograders.bundle import (
    PYTHON_VERSION,
    as_json,
    bundle,
    read_bundle,
    wheel_name,
    write_results,
)
from soapwort.assignments.autograders.submission import Result, mark_submission
from soapwort.assignments.figures import given_figure, terms
from soapwort.assignments.marking import points_of
from soapwort.assignments.sheets import Question, Sheet
from soapwort.assignments.statements import as_html
from soapwort.base.budget import Budget
from soapwort.drawing.writers import PictureFormat
from soapwort.reports import html

_VARIANTS = 48
_UUID_NAMESPACE = UUID("7c1f0b52-64d3-4a8e-9b07-d2e5a3c6f418")
_IMAGE = f"python:{PYTHON_VERSION}-slim"
_TIMEOUT_SECONDS = 180

_PAGE = """\
<pl-question-panel>
{}
</pl-question-panel>

<pl-submission-panel>
<pl-external-grader-results></pl-external-grader-results>
<pl-file-preview></pl-file-preview>
</pl-submission-panel>
"""
_SERVER = """\
# Written by `soapwort assignment export`.
import json
import random
from pathlib import Path


def generate(data):
    variants = json.loads(Path(data["options"]["question_path"], "variants.json").read_bytes())
    data["params"].update(random.choice(variants))
"""
_RUN = """\
#!/usr/bin/env bash
# Written by `soapwort assignment export`.
set -euo pipefail
cd "$(dirname "$0")"
export PIP_DISABLE_PIP_VERSION_CHECK=1

# This stands if anything below fails, so that the student loses no attempt.
mkdir -p ../results
echo '{{"gradable": false, "score": 0, "message": "The grader failed. Try again."}}' \\
    >../results/results.json

# pip needs no network if the image has these already.
python3 -m pip install --quiet --no-compile --requirement requirements.txt
python3 -m pip install --quiet --no-compile --no-deps --force-reinstall ./{wheel}
python3 -X utf8 -m soapwort.assignments.autograders.prairielearn ..
"""
_DOCKERFILE = f"""\
# An image for grading with no network. Name it in info.json, and set enableNetworking to false.
FROM {_IMAGE}
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
"""


def question(sheet: Sheet, budget: Budget) -> dict[str, bytes]:
    """The folder's files. PrairieLearn shows a student nothing that is under tests/."""
    parts = [_literal(as_html(sheet.introduction)), *(_part(e, budget) for e in sheet.questions)]
    files = {
        "info.json": as_json(_info(sheet)),
        "question.html": _PAGE.format(html.block(parts)).encode(),
        "tests/run.sh": _RUN.format(wheel=wheel_name()).encode(),
        "tests/Dockerfile": _DOCKERFILE.encode(),
    }
    if sheet.has_variants:
        variants = [_variant(sheet, f"variant {n}", budget) for n in range(1, _VARIANTS + 1)]
        files |= {"server.py": _SERVER.encode(), "variants.json": as_json(variants)}
    return files | {f"tests/{name}": data for name, data in bundle(sheet, budget).items()}


def _info(sheet: Sheet) -> dict[str, object]:
    return {
        "uuid": str(uuid5(_UUID_NAMESPACE, ascii((sheet.path.stem, sheet.title)))),
        "title": sheet.title,
        "topic": "Compilers",
        "type": "v3",
        "singleVariant": not sheet.has_variants,
        "showCorrectAnswer": False,
        "gradingMethod": "External",
        "externalGradingOptions": {
            "enabled": True,  # Older versions need it.
            "image": _IMAGE,
            "entrypoint": "/grade/tests/run.sh",
            "timeout": _TIMEOUT_SECONDS,
            "enableNetworking": True,
        },
    }


def _part(asked: Question, budget: Budget) -> str:
    heading = f"<h3>Question {asked.id} ({points_of(asked.points)})</h3>"
    varying = "{{{params." + _parameter(asked) + "}}}"
    details = varying if asked.variety else _literal(_details(asked, budget))
    options = f'file-name="{asked.id}.txt" allow-blank="true" min-lines="6"'
    editor = f"<pl-file-editor {options}></pl-file-editor>"
    return "\n".join(["", heading, _literal(as_html(asked.statement)), details, editor, ""])


def _details(asked: Question, budget: Budget) -> str:
    parts = [f"<p>{escape(each)}</p>" for each in terms(asked)]
    if given := given_figure(asked, PictureFormat.SVG, budget):
        parts += [html.picture(given.picture, "The machine")] if given.picture else []
        parts.append(f"<pre>{escape(given.text)}</pre>")
    return "\n".join(parts)


def _literal(markup: str) -> str:
    """Mustache would take {{ for the start of a tag."""
    return markup.replace("{", "&#123;")


def _variant(sheet: Sheet, name: str, budget: Budget) -> dict[str, str]:
    """The parameters of question.html, and the name by which the grader makes the variant again."""
    posed = (each.posed_to(name) for each in sheet.questions if each.variety)
    return {"variant": name} | {_parameter(each): _details(each, budget) for each in posed}


def _parameter(asked: Question) -> str:
    """An id may have a dot, which Mustache would read as a step into a record."""
    return f"given{asked.number}"


def run(root: Path) -> None:
    sheet, budget = read_bundle(root / "tests")
    parameters = json.loads((root / "data/data.json").read_bytes())["params"]
    names = [parameters["variant"]] if sheet.has_variants else []
    submission = mark_submission(sheet, root / "student", names, budget)
    results = {
        "gradable": any(each.is_judged for each in submission.results),
        "score": submission.total / sheet.points if sheet.points else 0.0,
        "message": submission.remarks,
        "tests": [_test(each) for each in submission.results],
    }
    write_results(root, results)


def _test(result: Result) -> dict[str, object]:
    return {
        "name": f"Question {result.question.id}",
        "points": result.points,
        "max_points": result.question.points,
        "message": result.feedback,
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]))
