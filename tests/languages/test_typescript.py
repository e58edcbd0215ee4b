"""A TypeScript client generated from /openapi.json, and the examples in the manual's JSON page."""

import json
import subprocess

import pytest

from tests.json.calls import CALLS
from tests.languages.test_examples import PRINTED
from tests.support import blocks

pytestmark = [pytest.mark.clients, pytest.mark.xdist_group("typescript")]

PRELUDE = """\
import createClient from "openapi-fetch";
import type { paths } from "./build/soapwort.js";
const soapwort = createClient<paths>();
"""
MISTAKES = """
// @ts-expect-error
soapwort.POST("/json/automata/Convert", { body: { language: { regex: "a" } } });
// @ts-expect-error
soapwort.POST("/json/automata/Convert", { body: { language: { regex: "a" }, to: "pda" } });
// @ts-expect-error
(await soapwort.POST("/json/minijaja/Run", { body: { source: "" } })).data?.outptu;
"""


@pytest.fixture(scope="module")
def printed(run, examples, server):
    command = "make", "--silent", "--no-print-directory", f"URL={server.url}"
    return run("node", *command, cwd=examples / "typescript").stdout


def test_the_example_runs_a_program_and_reads_an_error(printed):
    assert printed.endswith(PRINTED)


@pytest.mark.usefixtures("printed")
def test_the_types_take_every_operation_and_catch_mistakes(run, examples):
    calls = (
        f'soapwort.POST("/json/{name.lower()}/{operation}", {{ body: {json.dumps(fields)} }});\n'
        for name, operation, fields in CALLS
    )
    folder = examples / "typescript"
    (folder / "calls.ts").write_text(PRELUDE + "".join(calls) + MISTAKES)
    options = "--strict", "--noEmit", "--module", "nodenext"
    run("node", "node_modules/.bin/tsc", *options, "calls.ts", cwd=folder)


def test_the_manuals_curl_example(server):
    (command,), (shown, *_) = blocks("docs/json.md", "sh"), blocks("docs/json.md", "json")
    command = command.replace("http://127.0.0.1:8000", server.url)
    assert subprocess.check_output(command, shell=True, text=True) == shown


def test_the_manuals_fetch_example(run, server):
    (program,) = blocks("docs/json.md", "js")
    program = program.replace("http://127.0.0.1:8000", server.url)
    assert run("node", "node", "--input-type=module", "--eval", program).stdout == "42\n"
