"""The stand-in's REST API and gateway."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

import discord
import yarl
from aiohttp import web

from tests.standin import payloads


def point_discord_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


@dataclass
class Fault:
    """Requests whose "METHOD path" matches get `status`, or with `hang` are carried out and never answered."""

    pattern: str
    status: int = 500
    code: int = 0
    times: float = float("inf")
    hang: bool = False


@dataclass
class Exchange:
    """An interaction, and what the bot did about it."""

    id: int
    channel_id: int
    user_id: int
    source: dict | None
    custom_id: str | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    ack_seconds: float | None = None
    answered: bool = False
    replies: asyncio.Queue = field(default_factory=asyncio.Queue)

    async def reply(self, seconds=30):
        # Not `wait_for`, which can swallow a cancellation that comes with the reply.
        async with asyncio.timeout(seconds):
            return await self.replies.get()


def _json(body, status=200, **headers):
    # discord.py wants exactly this content type, with no charset.
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class StandIn:
    def __init__(self, guild_ids=(1,)):
        self.guild_ids = list(guild_ids)
        self.permissions = payloads.ALLOWED
        self.faults = []
        self.requests = []
        self.channels = defaultdict(list)
        self.messages = {}
        self.threads = set()
        self.sockets = {}
        self.resumes = 0
        self.gateway_open = True
        self.ack_seconds = []
        self.arrivals = {}
        """When each public message came, by its id."""
        self.followups = {}
        """Each person's newest, by their id."""
        self._files = {}
        self._nonces = {}
        self.exchanges = {}
        self._ids = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self._sequence = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def rate_limited_requests(self):
        return sum(not re.search("/(interactions|webhooks)/", line) for line in self.requests)

    # The gateway

    async def _gateway(self, request):
        if not self.gateway_open:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not web.WSMsgType.TEXT:
                break
            op, data = (frame.json()[key] for key in ("op", "d"))
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                await self._identify(socket, *data["shard"])
            elif op == 6:
                self.resumes += 1
                self.sockets[int(data["session_id"])] = socket
                await self._dispatch(socket, "RESUMED", {})
        return socket

    async def _identify(self, socket, shard, count):
        self.shards = count
        mine = [guild_id for guild_id in self.guild_ids if (guild_id >> 22) % count == shard]
        await self._dispatch(socket, "READY", payloads.ready(mine, shard, count, self.port))
        for guild_id in mine:
            await self._dispatch(socket, "GUILD_CREATE", payloads.guild(guild_id))
        self.sockets[shard] = socket

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def emit(self, guild_id, event, data):
        await self._dispatch(self.sockets[((guild_id or 0) >> 22) % self.shards], event, data)

    async def drop_gateway(self):
        while self.sockets:
            await self.sockets.popitem()[1].close(code=4000)

    # People

    async def tap(self, guild_id, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(guild_id, user_id, int(message["channel_id"]), 3, data, message)

    async def slash(self, guild_id, user_id, channel_id, name, /, **options):
        return await self._interact(guild_id, user_id, channel_id, 2, payloads.command(name, options), None)

    def upload(self, name, data):
        file_id = next(self._ids)
        self._files[str(file_id)] = data
        return payloads.upload(file_id, name, len(data), self.port)

    async def _download(self, request):
        return web.Response(body=self._files.pop(request.match_info["id"]))

    async def _interact(self, guild_id, user_id, channel_id, kind, data, source):
        exchange = Exchange(next(self._ids), channel_id, user_id, source, data.get("custom_id"))
        self.exchanges[str(exchange.id)] = exchange
        payload = payloads.interaction(exchange.id, kind, guild_id, channel_id, user_id, data, source)
        await self.emit(guild_id, "INTERACTION_CREATE", payload | {"app_permissions": str(self.permissions)})
        return exchange

    # REST

    async def _rest(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        self.requests.append(line)
        body = {}
        if request.content_type.startswith("multipart"):
            # The first part is the JSON; the pictures after it are read and dropped.
            raw = await request.read()
            body = json.loads(raw.split(b"\r\n\r\n", 1)[1].split(b"\r\n--", 1)[0])
        elif request.can_read_body:
            body = await request.json()
        fault = next((f for f in self.faults if f.times and re.search(f.pattern, line)), None)
        if fault:
            fault.times -= 1
            if not fault.hang:
                error = {"message": "Injected", "code": fault.code, "retry_after": 0.05, "global": False}
                return _json(error, fault.status, Via="stand-in")
        response = self._carry_out(line, body, request)
        if fault:
            await asyncio.Event().wait()
        return response

    def _carry_out(self, line, body, request):
        method, _, path = line.partition(" /")
        match method, *path.split("/"):
            case "GET", "users", "@me":
                return _json(payloads.user(payloads.BOT))
            case "GET", "oauth2", "applications", "@me":
                return _json(payloads.APPLICATION)
            case "GET", "users", "@me", "guilds":
                listed = [payloads.guild(n) | {"permissions": str(self.permissions)} for n in self.guild_ids]
                return _json([] if "after" in request.query else listed)
            case "PUT", "applications", _, "commands":
                return _json([])
            case "POST", "users", "@me", "channels":
                return _json(payloads.dm(int(body["recipient_id"])))
            case "POST", "channels", channel, "messages":
                if (channel, body["nonce"]) not in self._nonces:
                    self._nonces[channel, body["nonce"]] = self.create(int(channel), body)
                return _json(self._nonces[channel, body["nonce"]])
            case "PATCH", "channels", _, "messages", message_id:
                if message_id not in self.messages:
                    return _json({"message": "Unknown Message", "code": 10008}, 404)
                return _json(self._edit(self.messages[message_id], body))
            case "POST", "channels", _, "messages", message_id, "threads":
                if message_id not in self.messages:
                    return _json({"message": "Unknown Message", "code": 10008}, 404)
                if message_id in self.threads:
                    return _json({"message": "That message has a thread", "code": 160004}, 400)
                self.threads.add(message_id)
                return _json({"id": message_id})
            case "PUT", "channels", _, "messages", "pins", _:
                return web.Response(status=204)
            case "POST", "interactions", _, token, "callback":
                return self._acknowledge(self.exchanges[token], body)
            case "PATCH", "webhooks", _, token, "messages", "@original":
                exchange = self.exchanges[token]
                message = self._edit(exchange.source, body)
                # A prompt that is tidied through an earlier tap is no reply to that tap.
                return _json(message) if exchange.answered else self._replied(exchange, message)
            case "POST", "webhooks", _, token:
                exchange = self.exchanges[token]
                exchange.answered = True
                self.followups[exchange.user_id] = self.create(exchange.channel_id, body)
                return self._replied(exchange, self.followups[exchange.user_id])
        return _json({"message": f"The stand-in has no {line}", "code": 0}, 404)

    def _acknowledge(self, exchange, body):
        exchange.ack_seconds = time.perf_counter() - exchange.sent_at
        self.ack_seconds.append(exchange.ack_seconds)
        answer = {"id": str(exchange.id), "type": 2}
        if body["type"] in (4, 5):
            exchange.source = self.create(exchange.channel_id, body.get("data") or {})
            answer["response_message_id"] = exchange.source["id"]
        if body["type"] == 4:
            exchange.replies.put_nowait(exchange.source)
        return _json({"interaction": answer})

    def _replied(self, exchange, message):
        exchange.replies.put_nowait(message)
        return _json(message)

    def create(self, channel_id, body, message_id=None):
        blank = payloads.message(message_id or next(self._ids), channel_id, body.get("flags", 0))
        message = self._edit(blank, body)
        if not message["flags"] & payloads.EPHEMERAL:
            self.channels[channel_id].append(message)
            self.messages[message["id"]] = message
            self.arrivals[message["id"]] = time.perf_counter()
        return message

    @staticmethod
    def _edit(message, body):
        message.update({key: body[key] for key in ("content", "components") if key in body})
        message["content"] = message["content"] or ""
        message["flags"] |= body.get("flags", 0)
        return message
