import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import Server
from tests.workbench.bench import Bench

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "install Chromium, or name its program in CHROMIUM"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as b:
        yield b


@pytest.fixture
def bench(browser, server):
    """A new visitor at a projector's size."""
    yield from visit(browser, server, viewport={"width": 1280, "height": 720})


@pytest.fixture
def toucher(browser, server):
    """A new visitor with a phone."""
    size = {"width": 390, "height": 800}
    yield from visit(browser, server, viewport=size, has_touch=True, is_mobile=True)


@pytest.fixture(scope="module")
def teachers_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "sheets").mkdir()
    with Server(folder, "--workers", "1", "--assignments", folder / "sheets") as running:
        yield running


@pytest.fixture
def own_sheet(bench, teachers_server):
    """The path of the sheet `own`, not yet written, on a server that offers no other."""
    bench.url = teachers_server.url
    path = teachers_server.log.with_name("sheets") / "own.toml"
    yield path
    path.unlink(missing_ok=True)


def visit(browser, server, **device):
    """Any error in the console fails the test."""
    with browser.new_context(permissions=["clipboard-read"], **device) as context:
        visitor = Bench(context.new_page(), server.url)
        yield visitor
    assert visitor.errors == []
