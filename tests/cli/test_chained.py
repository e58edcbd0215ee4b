"""What `lexer tokenize --json` prints goes into `parser parse`."""

import json

import pytest

from tests.support import HELLO

PARSE = "parser parse minijaja --method lalr1 --summary-only"


@pytest.fixture
def tokenized(shell):
    return lambda text, options="": (
        shell(f"lexer tokenize minijaja - --json {options}", text).stdout
    )


@pytest.mark.slow
def test_a_result_or_its_list_is_parsed_from_a_pipe_a_file_or_a_server(
    shell, files, tokenized, server
):
    printed = tokenized(HELLO)
    listed = json.dumps(json.loads(printed)["tokens"])
    files({"result.json": printed.encode("utf-16"), "list.json": listed})
    for options in ("-", "result.json", "list.json", f"- --server {server.url}"):
        assert shell(f"{PARSE} --tokens {options}", printed).output == "Accepted.\n"


def test_an_error_has_the_place_of_its_token_and_no_line_of_the_json(shell, files, tokenized):
    files({"tokens": tokenized("class C {\n  main main")})
    done = shell(f"{PARSE} --tokens tokens")
    assert done.exit_code == 1
    assert done.stderr == "--tokens:2:8: error: expected '{', but found 'main'\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (f"{HELLO}\n @", "", "line 2, column 2: no token starts with '@'"),
        (HELLO, "--summary-only", "counts the tokens but does not list them"),
        (HELLO, "--no-such-option", "from a command that met an error"),
    ],
)
def test_a_result_that_is_not_whole_is_refused(shell, tokenized, text, options, cause):
    done = shell(f"{PARSE} --tokens -", tokenized(text, options))
    assert done.exit_code == 2
    assert cause in done.stderr


def test_an_empty_text_is_parsed_only_if_it_is_given(shell, tokenized):
    assert "no text and no token" in shell(f"{PARSE} --tokens -", tokenized("// Nothing.")).stderr
    assert shell(f"{PARSE} ''").stdout == "Rejected.\n"
    forgotten = shell(PARSE)
    assert forgotten.exit_code == 2
    assert "TEXT is missing: give it, or --tokens" in forgotten.stderr
