"""Messages as a phone shows them, in the demo's page.

album = Album(club.env, club.ann)
await album.add(message)            # as it is now; add it again after an edit
shots = await album.save(folder)    # 001.png and so on, and sheets of five to look through
assert all(shot.fits for shot in shots)
"""

import asyncio
import shutil
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from bot.cli.demo.layout import MessageLayout
from bot.cli.demo.server import STATIC
from bot.cli.demo.visitor import Visitor

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 390, "height": 750}
DESKTOP = {"width": 1280, "height": 800}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
_A_SHEET = 5
_SHOW = """async ([title, html]) => {
    const feed = document.getElementById("feed");
    document.getElementById("title").textContent = title;
    feed.innerHTML = html;
    await Promise.all([...feed.querySelectorAll("img")].map((picture) => picture.decode()));
    const last = feed.lastChild;
    feed.scrollTop = Math.min(last.offsetTop, feed.scrollHeight);
    return [last.offsetHeight, feed.clientHeight];
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=BROWSER, args=_OFFLINE)


@dataclass(frozen=True)
class Shot:
    path: Path
    height: int
    """Of the last message, in the phone's pixels."""
    room: int

    @property
    def fits(self):
        return self.height <= self.room


def _inline(file):
    return f"data:image/png;base64,{b64encode(file.data).decode()}"


class Album:
    def __init__(self, env, member, *others):
        """`others` are those whom messages may mention."""
        self._visitor, self._screens = Visitor(env, member, others), []

    async def add(self, *messages):
        """One screen, which ends with the last message."""
        visitor, layout = self._visitor, MessageLayout(self._visitor, _inline)
        posts = [await visitor.post(getattr(message, "message", message)) for message in messages]
        place = visitor.places.get(posts[-1].place)
        title = visitor.title(place) if place else "@ Speedboss"
        self._screens.append((title, "".join(map(layout.message, posts))))

    async def save(self, folder, zoom=1):
        return await asyncio.to_thread(self._save, Path(folder), zoom)

    def _save(self, folder, zoom):
        folder.mkdir(parents=True, exist_ok=True)
        shots = []
        with sync_playwright() as playwright:
            page = launch(playwright).new_page(viewport=PHONE, device_scale_factor=zoom)
            lines = (STATIC / "index.html").read_text(encoding="utf-8").splitlines()
            page.set_content("\n".join(line for line in lines if not line.startswith(("<link", "<script"))))
            page.add_style_tag(path=STATIC / "page.css")
            for number, screen in enumerate(self._screens, 1):
                shots.append(Shot(folder / f"{number:03}.png", *page.evaluate(_SHOW, screen)))
                page.screenshot(path=shots[-1].path)
        width, height = (PHONE["width"] + 8) * zoom, PHONE["height"] * zoom
        for first in range(0, len(shots), _A_SHEET):
            sheet = Image.new("RGB", (_A_SHEET * width, height))
            for place, shot in enumerate(shots[first : first + _A_SHEET]):
                sheet.paste(Image.open(shot.path), (place * width, 0))
            sheet.save(folder / f"sheet-{first + 1:03}.png", compress_level=1)
        return shots
