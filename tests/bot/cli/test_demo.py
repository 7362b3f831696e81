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
    const seen = (box) => box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
    const button = [...feed.querySelectorAll(label ? ".button" : ".green")]
        .findLast((each) => !label || each.textContent.includes(label));
    const message = button.closest(".message"), shown = seen(button.getBoundingClientRect());
    const prompt = seen(message.querySelector(".line").getBoundingClientRect());
    button.scrollIntoView({block: "nearest"});
    const box = button.getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + box.height / 2, shown, prompt, text: message.innerText};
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
        self.places, self.faults = [], []
        self.desktop.route("**/act", self._repeat)
        for page in self.pages:
            page.on("pageerror", self.faults.append)
        self._do(lambda page: page.goto(url))

    def _repeat(self, route):
        assert route.request.post_data == self._answer.request.post_data
        route.fulfill(body=self._answer.body())

    def _do(self, deed):
        with self.phone.expect_response("**/act", timeout=120_000) as answer:
            deed(self.phone)
        self._answer = answer.value
        deed(self.desktop)
        for page in self.pages:
            page.evaluate(_IDLE)
        assert not self.faults
        assert not self._answer.json()["refusal"]
        self.places.append(self.phone.text_content("#title")[0])

    def press(self, label=None):
        """With no label, the newest green button."""

        def click(page):
            button = page.evaluate(_LOOK, label)
            assert button["prompt"], button["text"]
            page.mouse.click(button["x"], button["y"])

        self._do(click)

    def type(self, command):
        self._do(lambda page: (page.fill("#command", command), page.keyboard.press("Enter")))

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
        you.type("/tutorial")
        you.play_until("Play a real game")
        you.press("Play a real game")
        you.play_until("Rematch")
        assert "🏆" in you.phone.text_content("#feed")
        assert re.match("#.*🧵@+🧵", "".join(you.places)), "from the channel to a thread, to the DM and back"
        you.press("Rematch")
        you.press()
        assert you.phone.locator("#places button").filter(has_text="🧵").count() == 3
        you.type("/roll 2d6+100")
        assert re.search(r"\b1[01]\d\b", you.newest)
        you.type("/ladder show")
        assert "Mad Snikka" in you.newest
