"""The demo, played in a real browser as a newcomer would."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.screenshots import BROWSER, DESKTOP, PHONE, launch

pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is on the PATH")

_LOOK = """(label) => {
    const feed = document.getElementById("feed"), room = feed.getBoundingClientRect();
    const seen = (part) => {
        const box = part.getBoundingClientRect();
        return box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
    };
    const button = [...feed.querySelectorAll(label ? ".button" : ".green")]
        .findLast((each) => !label || each.textContent === label);
    const message = button.closest(".message");
    const above = [...message.querySelectorAll(".line")]
        .filter((line) => line.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (message.getBoundingClientRect().top < room.top) message.scrollIntoView();
    button.scrollIntoView({block: "nearest"});
    const box = button.getBoundingClientRect();
    const prompt = seen(above[0]) && seen(above.at(-1));
    return {x: box.x + box.width / 2, y: box.y + box.height / 2, prompt, text: message.innerText};
}"""
_TOP = """(id) => {
    const top = (element) => element.getBoundingClientRect().top;
    return top(document.querySelector(`[data-post="${id}"]`)) - top(document.getElementById("feed"));
}"""
_IDLE = """() => new Promise(function idle(done) {
    if (document.body.classList.contains("busy")) setTimeout(idle, 10, done); else done();
})"""


@pytest.fixture
def url():
    command = [sys.executable, "-m", "bot.cli", "demo"]
    # BROWSER keeps the demo from opening a window of its own.
    options = {"cwd": Path(__file__).parents[3], "env": os.environ | {"BROWSER": "true"}, "text": True}
    # A shell's background jobs inherit an order to ignore Ctrl-C.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as demo:
        try:
            yield re.search(r"http\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT)
            try:
                logged = demo.communicate(timeout=30)[1]
            finally:
                demo.kill()
        assert (logged, demo.returncode) == ("", 0)


class Newcomer:
    """Does each thing on a phone and on a desktop. The desktop is given the phone's answer, so the bot plays once."""

    def __init__(self, browser, url):
        self.phone, self.desktop = self.pages = [browser.new_page(viewport=size) for size in (PHONE, DESKTOP)]
        self.places, self._faults, self._known = "", [], set()
        self.desktop.route("**/act", self._repeat)
        for page in self.pages:
            page.on("pageerror", lambda fault: self._faults.append(fault))
        self.do(lambda page: page.goto(url))
        for page in self.pages:
            # Painting takes seconds in all. Everything still lies where it did.
            page.add_style_tag(content="body { opacity: 0; }")

    def _repeat(self, route):
        assert route.request.post_data == self._answer.request.post_data
        route.fulfill(body=self._answer.body())

    def do(self, deed):
        """Anything that the bot answers."""
        with self.phone.expect_response("**/act", timeout=120_000) as answer:
            deed(self.phone)
        self._answer = answer.value
        with self.desktop.expect_response("**/act"):
            deed(self.desktop)
        seen = self._answer.json()
        new = [post["id"] for post in seen["posts"] if post["id"] not in self._known]
        self._known.update(new)
        for page in self.pages:
            page.evaluate(_IDLE)
            assert not new or page.evaluate(_TOP, new[-1]) > -1, "A new message is shown from its top."
        assert not self._faults
        assert not seen["refusal"]
        self.places += self.phone.text_content("#title")[0]

    def press(self, label=None):
        """With no label, the newest green button."""

        def click(page):
            button = page.evaluate(_LOOK, label)
            assert button["prompt"], button["text"]
            page.mouse.click(button["x"], button["y"])

        self.do(click)

    def type(self, command):
        self.do(lambda page: (page.fill("#command", command), page.keyboard.press("Enter")))

    def pick(self, menu, option):
        for page in self.pages:
            page.locator("summary", has_text=menu).last.click()
        self.do(lambda page: page.locator("details[open] .option", has_text=option).click())

    @property
    def newest(self):
        return self.phone.evaluate("document.getElementById('feed').lastChild.innerText")

    def play_until(self, label):
        for _ in range(200):
            if label in self.newest:
                return
            self.press()
        raise AssertionError("The game does not end.")


def test_a_newcomer_plays_the_tutorial_a_game_and_a_rematch_and_looks_round(url):
    with sync_playwright() as playwright:
        you = Newcomer(launch(playwright), url)
        assert "Find an opponent" in you.newest
        you.play_until("Play a real game")
        assert re.match("#@🧵", you.places), (
            "One tap leads from the hub to a split by DM, and then the thread."
        )
        you.press("Play a real game")
        you.play_until("Rematch")
        assert "🏆" in you.newest
        assert you.phone.locator(".picture").last.evaluate(
            "(one) => one.decode().then(() => one.naturalWidth)"
        )
        you.press("Rematch")
        you.press("Start")
        assert you.phone.locator("#places button", has_text="🧵").count() == 3
        you.type("/roll 2d6+100")
        assert re.search(r"\b1[01]\d\b", you.newest)
        assert you.places.endswith("@")
        you.type("/ladder show")
        assert you.places.endswith("#")
        assert "Mad Snikka" in you.newest

        you.press("Ladder")
        you.pick("Report", "Grubnutz")
        for page in you.pages:
            page.click("dialog summary")
            page.locator("dialog .option", has_text="Boss").click()
            page.fill("dialog textarea", "12-7")
        you.do(lambda page: page.click("text=Submit"))
        assert "✅" in you.newest, "Grubnutz confirms it."

        you.press("Find an opponent")
        panel = you.phone.locator(".message").last
        before = panel.bounding_box()["y"]
        you.pick("The Big Brawl", "Pit Race")
        assert panel.bounding_box()["y"] == before
        assert panel.locator("summary").first.inner_text() == "Pit Race"
        panel.locator(".green").hover()
        colour = panel.locator(".green").evaluate("(button) => getComputedStyle(button).backgroundColor")
        assert colour == "rgb(36, 128, 70)"
        you.press()
        assert "Gazrukk" in you.phone.text_content("#feed").rpartition("Find an opponent")[2]
        assert you.phone.locator("#places button", has_text="🧵").count() == 4
