"""The workbench as a visitor uses it: by labels and roles."""

from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect


class Bench:
    def __init__(self, page, url):
        self.page, self.url, self.errors = page, url, []
        page.on("pageerror", lambda error: self.errors.append(f"{error.message}\n{error.stack}"))
        page.on("console", self._on_console)

    def _on_console(self, message):
        # SOAP sends a fault with the status 500, which the browser itself remarks on.
        place = message.location["url"]
        is_fault = "status of 500" in message.text and ("/soap/" in place or "/uddi/" in place)
        if message.type == "error" and not is_fault:
            self.errors.append(f"{message.text} at {place}")

    def open(self, name, **values):
        self.page.goto(f"{self.url}/#{name}" + (f"?{urlencode(values)}" if values else ""))
        expect(self.page.locator(f".page-{name}")).to_be_visible()
        return self.settle()

    def settle(self):
        """Wait until every result in sight has answered the present input."""
        waiting = ".page[aria-busy=true], .view:not([aria-busy=false]):not([hidden] *)"
        expect(self.page.locator(waiting)).to_have_count(0)
        return self

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, title):
        """By the start or any part of its title."""
        return self.page.get_by_role("region", name=title)

    def type(self, label, text):
        self.field(label).fill(text)
        return self.settle()

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        return self.settle()

    def click(self, name):
        self.button(name).click()
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        return self.settle()

    def rows(self, title):
        rows = self.card(title).locator("tbody tr").all()
        return [row.locator("td").all_text_contents() for row in rows]

    def lit(self, title):
        nodes = self.card(title).locator(".lit[data-name]").all()
        return [node.get_attribute("data-name") for node in nodes]

    def texts(self, selector):
        return self.page.locator(selector).locator("visible=true").all_text_contents()

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return Path(started.value.path()).read_bytes().decode()
