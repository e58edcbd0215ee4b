"""The page decodes a file as the command does."""

import pytest
from playwright.sync_api import expect

from tests.support import SAVED_NETS

pytestmark = pytest.mark.browser


def choose(bench, content):
    file = {"name": "net.xml", "mimeType": "text/xml", "buffer": content}
    bench.open("petri").page.locator("input[type=file]").first.set_input_files(file)


@pytest.mark.parametrize("saved", SAVED_NETS)
def test_accents_survive(bench, saved):
    choose(bench, SAVED_NETS[saved])
    expect(bench.page.locator("[data-name='déposer']").first).to_be_attached()


def test_what_is_not_text_is_named(bench):
    choose(bench, "t: a -> b".encode("utf-16-le"))
    expect(bench.page.get_by_text("net.xml is binary, or UTF-16 without")).to_be_visible()


def test_a_word_with_a_lost_letter_gets_no_verdict(bench):
    bench.open("pushdown", machine="start p", words="ab\ncaf\ufffd")
    expect(bench.page.get_by_text("Line 2 of the words has a byte that is not")).to_be_visible()
