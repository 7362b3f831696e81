"""The demo, played to its end in a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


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
        # Ctrl-C can catch simcord starting a picture's decoder, which Python remarks on as it exits.
        assert logged.partition("Exception ignored in: <function BaseSubprocessTransport")[0] == ""


@pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is on the PATH")
def test_pressing_green_buttons_in_a_browser_finishes_the_demo(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=BROWSER, args=OFFLINE).new_page()
        page.goto(url)
        timeline = page.locator("#channel-timeline")
        green = timeline.locator("button.button-style-3").last
        ending = timeline.get_by_text("game over")
        for _ in range(300):
            expect(green.or_(ending).last).to_be_visible(timeout=30_000)
            if ending.count():
                break
            # The page must bring each new button into sight by itself.
            expect(green).to_be_in_viewport(timeout=30_000)
            before = timeline.text_content()
            green.click()
            page.wait_for_function(
                "before => document.querySelector('#channel-timeline').textContent != before", arg=before
            )
        assert "🏆" in timeline.text_content()
