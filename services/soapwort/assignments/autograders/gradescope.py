"""A Gradescope autograder. Run with its root folder, this module marks the submission there."""

import json
import sys
from pathlib import Path

from soapwort.assignments.autograders.bundle import (
    PYTHON_VERSION,
    bundle,
    read_bundle,
    wheel_name,
    write_results,
    zipped,
)
from soapwort.assignments.autograders.submission import Result, mark_submission
from soapwort.assignments.sheets import Sheet
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted

_SETUP = """\
#!/usr/bin/env bash
# Written by `soapwort assignment export`. It puts a Python with Soapwort in ./python.
set -euo pipefail
cd "$(dirname "$0")"
export PIP_DISABLE_PIP_VERSION_CHECK=1

install_soapwort() {{
    python/bin/python -m pip install --quiet --no-deps ./{wheel}
}}

# pip refuses the wheel if a Python does not fit. Ubuntu 22.04's 3.11 is a release candidate.
use_a_python_that_is_here() {{
    for name in python{version} python3 $(compgen -c python3. | grep -Ex 'python3[.][0-9]+'); do
        "$name" -c 'import sys; sys.exit(sys.version_info.releaselevel != "final")' &&
            "$name" -m venv --clear python && install_soapwort && return
    done >/dev/null 2>&1
    return 1
}}

# py-rattler is the conda project's installer, which pip can fetch for the image's own Python.
fetch_a_python() {{
    echo "Fetching Python {version} from conda-forge."
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends python3-pip
    fi
    rm -rf python rattler-files
    python3 -m pip install --quiet --target rattler-files 'py-rattler~=0.30.0'
    PYTHONPATH=rattler-files XDG_CACHE_HOME=$PWD/rattler-files/cache python3 - <<'END'
import asyncio, os
from rattler import VirtualPackage, install, solve

async def fetch():
    wanted, system = ["python {version}.*", "pip"], VirtualPackage.detect()
    packages = await solve(["conda-forge"], wanted, virtual_packages=system)
    await install(packages, os.path.abspath("python"), show_progress=False)

asyncio.run(fetch())
os._exit(0)  # Rattler's threads often crash a Python that shuts down in the usual way.
END
    rm -rf rattler-files
    install_soapwort
}}

if ! use_a_python_that_is_here; then
    fetch_a_python
fi
# Without this, pip would list the dependencies that only a server needs as conflicts.
python/bin/python -m pip install --quiet --no-warn-conflicts --requirement requirements.txt
"""
_RUN = """\
#!/usr/bin/env bash
# Written by `soapwort assignment export`.
root=${AUTOGRADER_ROOT:-/autograder}
exec "$root/source/python/bin/python" -I -X utf8 \\
    -m soapwort.assignments.autograders.gradescope "$root"
"""


def autograder(sheet: Sheet, budget: Budget) -> bytes:
    setup = _SETUP.format(version=PYTHON_VERSION, wheel=wheel_name())
    scripts = {"setup.sh": setup.encode(), "run_autograder": _RUN.encode()}
    return zipped(scripts | bundle(sheet, budget))


def run(root: Path) -> None:
    sheet, budget = read_bundle(root / "source")
    users = json.loads((root / "submission_metadata.json").read_bytes()).get("users") or []
    names = [each["name"] for each in users if each.get("name")]
    submission = mark_submission(sheet, root / "submission", names, budget)
    whose = f"Marked on the variants for {quoted(submission.variant_name)}.\n"
    results = {
        "score": submission.total,
        "output": (whose if sheet.has_variants else "") + submission.remarks,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(each) for each in submission.results],
    }
    write_results(root, results)


def _test(result: Result) -> dict[str, object]:
    return {
        "name": f"Question {result.question.id}",
        "score": result.points,
        "max_score": result.question.points,
        "output": result.feedback,
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]))
