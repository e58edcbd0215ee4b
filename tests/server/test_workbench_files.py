import pytest


def test_the_page_may_load_nothing_but_its_own_files(server):
    answer = server.request("GET", "/")
    assert answer.headers["Content-Type"] == "text/html; charset=utf-8"
    policy = answer.headers["Content-Security-Policy"].split("; ")
    assert "default-src 'none'" in policy
    assert {rule.split(maxsplit=1)[1] for rule in policy} == {"'none'", "'self'"}


def test_an_unchanged_file_is_not_sent_again(server):
    first = server.request("GET", "/workbench/main.js")
    assert (first.status, first.headers["Cache-Control"]) == (200, "no-cache")
    known = {"If-None-Match": first.headers["ETag"]}
    assert server.request("GET", "/workbench/main.js", headers=known).status == 304


@pytest.mark.parametrize(
    "name", ["../__main__.py", "%2e%2e/__main__.py", "examples/../../__main__.py", "css", "%00"]
)
def test_only_the_workbenchs_files_are_served(server, name):
    assert server.request("GET", f"/workbench/{name}").status == 404
