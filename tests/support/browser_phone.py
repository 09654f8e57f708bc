"""A phone's browser, as Chromium with a touch screen and storage of its own.

`SPOOF_SHOTS=DIR` saves the pictures that tests ask for.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


class BrowserPhone:
    def __init__(self, browser):
        self.complaints, self.actions = [], []  # the actions that are not hands or calls
        self.context = browser.new_context(
            viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
        )
        self.context.add_init_script("buzzes = 0; navigator.vibrate = () => ++buzzes")
        self.page = page = self.context.new_page()
        page.on("dialog", self.complaints.append)
        page.on("pageerror", self.complaints.append)
        page.on("console", lambda it: "Security Policy" in it.text and self.complaints.append(it))

    def join(self, address, seat, name):
        self.page.goto(address)
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("button", name=f"Seat {seat}").tap()
        self.actions += ["scan", "name", "seat"]
        expect(self.page.locator("#me")).to_contain_text(name)
        return self

    def drop_out(self):
        """As when it is out of range, which Chromium's own setting does not do to an open line."""
        self.context.set_offline(True)
        self.page.evaluate("line.open()")
        expect(self.page.get_by_text("Finding the table")).to_be_visible()

    def come_back(self):
        self.context.set_offline(False)

    def button(self, label):
        return self.page.get_by_role("button", name=str(label), exact=True)

    def tap(self, label):
        self.actions += [] if isinstance(label, int) else [label]
        self.button(label).tap()

    def is_asked(self, title):
        expect(self.page.locator(".said h2", has_text=title).first).to_be_visible()
        return self

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)
        return self

    def look(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("SPOOF_SHOTS"):
            self.page.wait_for_timeout(500)  # for new buttons to settle
            self.page.screenshot(path=Path(folder, f"{name}.png"))
