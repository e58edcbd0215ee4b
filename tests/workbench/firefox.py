"""The workbench in a stock Firefox, which Mozilla's Marionette drives with real keys and clicks."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager, suppress

from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.support import wait_until

PREFERENCES = {
    "marionette.port": 0,
    # Firefox can then call nobody by name. The tests' server has a numeric address.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Each visit would otherwise start a process or two.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# System access is for reading the console and clearing the storage.
OPTIONS = ["--headless", "--no-remote", "--marionette", "--remote-allow-system-access"]
PATIENCE_SECONDS = 30
FIND = """(selector, name) => {
    const nameOf = (each) => each.ariaLabel ?? (each.labels?.[0] ?? each).firstChild?.textContent;
    return [...document.querySelectorAll(selector)].find(
        (each) => each.checkVisibility() && (name === null || nameOf(each)?.trim() === name));
}"""
TEXTS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility())
    .map((each) => (each.matches("textarea") ? each.value : each.textContent))"""
WAITING = ".loading, .page[aria-busy=true], .view:not([aria-busy=false])"
LEAVE = """const [url, done] = arguments;
const errors = Services.console.getMessageArray()
    .filter((each) => each instanceof Ci.nsIScriptError && each.flags === each.errorFlag)
    .filter((each) => each.sourceName.startsWith(url)).map((each) => each.errorMessage);
Services.console.reset();
Services.clearData.deleteData(Ci.nsIClearDataService.CLEAR_DOM_QUOTA, () => done(errors));"""


@contextmanager
def running_firefox(profile):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox, or name its program in FIREFOX"
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    # With this variable, Firefox aborts rather than connect to an address that is not local.
    environment = os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    port = profile / "MarionetteActivePort"
    with subprocess.Popen([program, *OPTIONS, "--profile", profile], env=environment) as process:
        try:
            wait_until(lambda: port.exists() and port.read_text(), 4 * PATIENCE_SECONDS)
            driver = Marionette("127.0.0.1", int(port.read_text()))
            driver.start_session()
            driver.set_window_rect(width=1280, height=900)
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


class Visitor:
    """Like `Bench`, it knows controls by their labels."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, page):
        self.driver.navigate(f"{self.url}/#{page}")
        self.find(f".page-{page}")
        return self.settle()

    def leave(self):
        """Forget the visit, and give its script errors."""
        self.driver.navigate("about:blank")
        with self.driver.using_context("chrome"):
            return self.driver.execute_async_script(LEAVE, [self.url])

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.driver.execute_script(script, arguments, sandbox=None)

    def find(self, selector, name=None):
        wait_until(lambda: self.evaluate(FIND, selector, name), PATIENCE_SECONDS)
        return self.evaluate(FIND, selector, name)

    def texts(self, selector):
        """Of an editor, that is its value."""
        return self.evaluate(TEXTS, selector)

    def expect(self, selector, *texts):
        with suppress(AssertionError):
            wait_until(lambda: self.texts(selector) == list(texts), PATIENCE_SECONDS)
        found = self.texts(selector)
        assert found == list(texts), f"{selector} shows {found}, not {list(texts)}"
        return self

    def settle(self):
        return self.expect(WAITING)

    def click(self, *names):
        for name in names:
            self.press(self.find("a, button, [role=button]", name))
        return self

    def press(self, element, x=0, y=0, times=1):
        """Click so far from its middle. Marionette's own click takes no group of an SVG."""
        mouse = self._mouse_at(element, x, y)
        for _ in range(times):
            mouse.click()
        mouse.perform()
        return self.settle()

    def drag(self, source, x, y, target):
        """From so far from one element's middle, out of it, to another's middle."""
        mouse = (
            self._mouse_at(source, x, y).pointer_down().pointer_move(3 * x, 3 * y, origin=source)
        )
        mouse.pointer_move(0, 0, origin=target).pointer_up().perform()
        return self.settle()

    def keys(self, *texts):
        """Type where the focus is. A modifier is held to the end of its text."""
        keyboard = self.driver.actions.sequence("key", "keyboard")
        for text in texts:
            held = [key for key in text if key in (Keys.CONTROL, Keys.SHIFT)]
            for key in text.replace("\n", Keys.RETURN):
                keyboard.key_down(key)
                if key not in held:
                    keyboard.key_up(key)
            for key in held:
                keyboard.key_up(key)
        keyboard.perform()
        return self.settle()

    def type(self, label, text):
        self.press(self.find("textarea, input", label))
        return self.keys(Keys.CONTROL + "a", text)

    def choose(self, label, start):
        """Type the start of an option's title."""
        self.find("select", label).send_keys(start)
        return self.settle()

    def _mouse_at(self, element, x, y):
        self.evaluate("(element) => element.scrollIntoView({ block: 'nearest' })", element)
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(x, y, origin=element)
