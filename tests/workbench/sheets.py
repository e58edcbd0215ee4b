"""The Assignments page as a student uses it, and a teacher's sheet to try it on."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support import ROOT

EXAMPLES = ROOT / "examples/assignments"
SERVICE = "**/soap/assignment"
NAME = "Your name, as the learning platform has it"
EVEN_AS = "b*(ab*ab*)*"
UNSAVED = "storage is full or forbidden"


def write(path, *ids, kind="regular", statement="Say it.", answer="ab", more=""):
    rest = f"kind = '{kind}'\nstatement = '''{statement}'''\nanswer = '''{answer}'''\n{more}\n"
    questions = "".join(f"[[question]]\nid = '{id}'\n{rest}" for id in ids)
    path.write_text(f"title = '<b>Own</b>'\n{questions}", "utf-8")


def sheet(bench, name="1-automata"):
    bench.open("assignment", sheet=name)
    expect(bench.button("Download answers")).to_be_visible()
    return bench.settle()


def question(bench, id):
    return bench.page.get_by_role("region", name=f"Question {id}", exact=True)


def editor(bench, id):
    return question(bench, id).get_by_label("Your answer", exact=True)


def feedback(bench, id):
    return question(bench, id).locator(".work > .view")


def check(bench, id, text):
    editor(bench, id).fill(text)
    editor(bench, id).press("Control+Enter")
    return feedback(bench.settle(), id).inner_text()


def total(bench):
    return bench.page.locator(".total").text_content()


def download(bench, folder):
    with bench.page.expect_download() as started:
        bench.button("Download answers").click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def hold_marks(bench):
    """The list that is returned collects the calls of Answer, which wait until they are let go."""
    held = []

    def hold(route):
        return held.append(route) if "<Answer" in route.request.post_data else route.continue_()

    bench.page.route(SERVICE, hold)
    return held
