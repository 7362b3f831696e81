"""Serves the page on loopback, and carries out what is done on it."""

import asyncio
import secrets
from base64 import b64decode
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from mimetypes import guess_type
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web

from bot.cli.demo import slash
from bot.cli.demo.layout import MessageLayout
from bot.cli.demo.visitor import Visitor
from rules.core.model import RefusedError

STATIC = Path(__file__).with_name("static")
_REFUSALS = (RefusedError, simcord.SetupError, simcord.BackendError)
_LARGEST_REQUEST = 16_000_000


def _file(sent: Any) -> tuple[str, bytes]:
    return sent["name"], b64decode(sent["data"])


class _Page:
    def __init__(self, visitor: Visitor, afterwards: Callable[[], Awaitable[None]]) -> None:
        self._visitor, self._afterwards = visitor, afterwards
        # simcord takes one action at a time.
        self._turn = asyncio.Lock()

    async def _do(self, asked: dict[str, Any]) -> None:
        visitor = self._visitor
        match asked:
            case {"tap": key, "post": post}:
                await visitor.tap(int(post), key, asked.get("values"))
            case {"command": line, "place": place}:
                await slash.run(visitor, int(place), line, _file(asked["file"]) if "file" in asked else None)
            case {"form": values}:
                await visitor.submit(values)
            case _:
                visitor.form = None
                return
        await self._afterwards()

    async def act(self, request: web.Request) -> web.Response:
        """Answers with all that the visitor then sees."""
        visitor, refusal = self._visitor, ""
        async with self._turn:
            try:
                await self._do(await request.json())
            except _REFUSALS as error:
                refusal = str(error)
            posts = await visitor.posts()
            layout = MessageLayout(visitor, lambda file: f"files/{file.id}")
            return web.json_response(
                {
                    "server": visitor.member.guild.name,
                    "places": [
                        {"id": str(key), "title": visitor.title(p)} for key, p in visitor.places.items()
                    ],
                    "posts": [
                        {"id": str(p.id), "place": str(p.place), "html": layout.message(p)} for p in posts
                    ],
                    "form": visitor.form and layout.form(visitor.form),
                    "refusal": refusal,
                }
            )

    async def hints(self, request: web.Request) -> web.Response:
        asked = await request.json()
        async with self._turn:
            try:
                return web.json_response(
                    await slash.hints(self._visitor, int(asked["place"]), asked["command"])
                )
            except _REFUSALS as error:
                return web.json_response([(asked["command"], str(error), "")])

    async def upload(self, request: web.Request) -> web.Response:
        file = self._visitor.uploads.get(int(request.match_info["id"]))
        if file is None:
            raise web.HTTPNotFound
        kept = {"Cache-Control": "max-age=86400"}
        return web.Response(body=file.data, content_type=guess_type(file.name)[0], headers=kept)


@asynccontextmanager
async def serving(visitor: Visitor, afterwards: Callable[[], Awaitable[None]]) -> AsyncIterator[str]:
    """Gives the page's address. `afterwards` runs after each thing that the visitor does."""
    # Any site that is open in the browser can post to loopback, but cannot guess this.
    root = f"/{secrets.token_urlsafe(12)}"
    page, app = _Page(visitor, afterwards), web.Application(client_max_size=_LARGEST_REQUEST)
    app.router.add_post(f"{root}/act", page.act)
    app.router.add_post(f"{root}/hints", page.hints)
    app.router.add_get(root + r"/files/{id:\d+}", page.upload)
    app.router.add_static(root, STATIC)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}/index.html"
    finally:
        await runner.cleanup()
