"""A file gives the same result however it was saved, here and on a server."""

import pytest

from tests.support import SAVED_NETS


@pytest.fixture(params=["here", "on a server"])
def fire(request, shell, files):
    option = f"--server {request.getfixturevalue('server').url}" if request.param != "here" else ""

    def fire(content):
        files({"net": content})
        return shell(f"petri fire net {option}")

    return fire


@pytest.mark.parametrize("saved", SAVED_NETS)
def test_accents_survive(fire, saved):
    assert "Enabled: déposer" in fire(SAVED_NETS[saved]).stdout


def test_a_lost_letter_in_xml_is_an_error_with_its_place(fire):
    result = fire('<pnml><net>\n<transition id="déposer"/></net></pnml>'.encode("latin-1"))
    assert result.exit_code == 2
    assert result.stderr.startswith("net:2:18: error: a byte here is not UTF-8")


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", "t: a -> b".encode("utf-16-be")])
def test_what_is_not_text_is_named(fire, content):
    assert "net is binary, or UTF-16 without its byte-order mark" in fire(content).stderr


def test_a_lost_letter_in_the_expected_output_stops_the_grading(shell, files):
    files({"wanted": "ok\nété\n".encode("latin-1"), "class/a": "class C { main { } }"})
    result = shell("minijaja grade class --expected wanted")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("wanted:2:1: error: a byte here is not UTF-8")


def test_a_text_with_a_lost_letter_is_not_searched(shell, files):
    files({"menu": "café".encode("latin-1")})
    result = shell("automata search é menu")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("menu:1:4: error: a byte here is not UTF-8")
