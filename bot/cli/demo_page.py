"""The demo: the real bot under simcord, whose preview is a page on this machine."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview._server import PreviewServer

from bot.app import build
from bot.settings import Settings
from rules.registry import game_with

# The page does not scroll to new buttons by itself, and a whole board would push their text out of sight.
_FOLLOW_NEWEST = """
const fit = new CSSStyleSheet();
fit.replaceSync(".attachment-image { max-height: max(280px, 50vh) !important; width: auto !important; }");
document.adoptedStyleSheets = [fit];
let lastSeen = "", following = true;
for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
  addEventListener(kind, () => { following = false; }, { capture: true, passive: true });
}
setInterval(() => {
  const list = document.querySelector("#channel-timeline");
  const seen = list ? `${list.scrollHeight} ${list.textContent.length}` : "";
  if (seen !== lastSeen) following = true;
  // Again and again, because the page puts its old position back as pictures load.
  if (list && following) list.scrollTop = list.scrollHeight;
  lastSeen = seen;
}, 150);
"""


def play(mode: str) -> None:
    game_with(mode)
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        script = Path(folder, "dom.js")
        stock = Path(simcord.__file__).with_name("preview") / "static" / "dom.js"
        script.write_text(stock.read_text(encoding="utf-8") + _FOLLOW_NEWEST, encoding="utf-8")
        PreviewServer._STATIC_FILES["/dom.js"] = str(script)
        asyncio.run(_serve(mode, Path(folder, "demo.db")))


async def _serve(mode: str, database: Path) -> None:
    bot = build(Settings(_env_file=None, speedboss_database=database, speedboss_shards=1))
    try:
        async with simcord.run(bot, approved_intents=discord.Intents.none(), settle_timeout=60) as env:
            env.backend.bot_user.name = "Speedboss"
            guild = env.create_guild("Speedboss demo")
            channel = guild.create_text_channel("speedway")
            you = guild.add_member(env.create_user("Boss"))
            # One preview shows one channel, so secrets come through the thread.
            await you.slash(channel, "settings", dms=False)
            if mode == "tutorial":
                await you.slash(channel, "tutorial")
            else:
                await you.slash(channel, "game new", mode=mode, pace="none")
                for label in ("Add a computer", "Start"):
                    await you.click(channel.history()[-1], label=label)
            async with env.preview(channel.threads[0], viewers=[you], layout="channel") as preview:
                print(f"Play at {preview.url}\nPress the green buttons. Ctrl-C ends the demo.", flush=True)
                await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
    finally:
        await bot.host.close()
