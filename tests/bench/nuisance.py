"""The eleventh server of `neighbours`: each way in which one server could once hold up the rest."""

import asyncio
import json
import random
import time
import tomllib

from rules.campaigns.history import Played
from rules.registry import GAMES
from tests.bench import crowd
from tests.bot.mobs.sheets.builders import as_csv, one_text_in_every_cell, repeated_skills
from tests.standin.payloads import Person
from tests.standin.people import connected, highlighted, query, until

RESULTS, ENTRANTS, CHAMPIONSHIPS = 10_000, 1000, 3
_BIG_GUNS = b"""
game = "rolling-road"
[guns.storm]
name = "Storm"
range = 72
strength = 4
ap = 5
shots = 8
rapid_fire = true
[squads.boyz]
points = 1
gait = "bike"
wounds = 1
fewest = 30
most = 30
guns = ["storm", "storm", "storm"]
[squads.marines]
points = 1
gait = "bike"
wounds = 1
fewest = 30
most = 30
guns = ["storm", "storm", "storm"]
[forces.orks]
units = [{ sheet = "boyz", models = 30 }, { sheet = "boyz", models = 30 }, { sheet = "boyz", models = 30 }]
[forces.marines]
units = [{ sheet = "marines", models = 30 }, { sheet = "marines", models = 30 }, { sheet = "marines", models = 30 }]
"""
_DOTTED = "".join(f"k{n}{'.a' * 990} = 1\n" for n in range(100)).encode()
_SHARED_TEXT = one_text_in_every_cell()


class Nuisance:
    def __init__(self, stand_in, path, guild_id):
        self.stand_in, self.path, self.guild_id = stand_in, path, guild_id
        self.people = [guild_id + 10 + number for number in range(8)]
        self.rng = random.Random(1)
        self.championships = iter(range(CHAMPIONSHIPS))
        self.road = None
        self.heard = {}
        """By case and command, the first answer: proof that each case reached what it aims at."""

    async def command(self, who, name, /, **options):
        exchange = await self.stand_in.slash(
            self.guild_id, self.people[who], self.guild_id + 1, name, **options
        )
        reply = await exchange.reply(120)
        self.heard.setdefault(asyncio.current_task().get_name(), {}).setdefault(name, reply["content"][:100])
        return reply

    async def confirm(self, who, message):
        if button := highlighted(message):
            exchange = await self.stand_in.tap(self.guild_id, self.people[who], message, button["custom_id"])
            return await exchange.reply(120)
        return message

    async def prepare(self):
        """What is too long to do by hand is written to the database."""
        await crowd.open_ladder(self.stand_in, self.guild_id, self.people)
        await self.command(0, "campaign create", kind="mobs", name="Mobs")
        for who in range(len(self.people)):
            await self.command(who, "campaign join", campaign="Mobs")
        for number in range(CHAMPIONSHIPS):
            await self.command(0, "campaign create", kind="championship", name=f"Cup {number}")
            await self.command(0, "campaign join", campaign=f"Cup {number}")
        await until(lambda: not query(self.path, "SELECT 1 FROM outbox"))
        with connected(self.path) as db, db:
            self._fill(db)

    def _fill(self, db):
        # An upload of it is refused, but release 1 took it.
        pack = {key: table for key, table in tomllib.loads(_BIG_GUNS.decode()).items() if key != "game"}
        db.execute(
            "INSERT INTO packs VALUES (NULL, ?, 'stored', 'rolling-road', ?)",
            (self.guild_id, json.dumps(pack)),
        )
        mine = "SELECT id FROM campaigns WHERE guild_id = ? AND kind = ?"
        ((ladder,),) = query(db, mine, self.guild_id, "ladder")
        players = [row["id"] for row in query(db, "SELECT id FROM players WHERE campaign_id = ?", ladder)]
        for number in range(1, RESULTS + 1):
            pair = self.rng.sample(players, 2)
            body = Played(
                players=pair, winners=pair[:1], at=int(time.time()) - 3600 * (RESULTS + 48 - number)
            )
            db.execute(
                "INSERT INTO campaign_history (campaign_id, number, body, voided) VALUES (?, ?, ?, 0)",
                (ladder, number, body.model_dump_json()),
            )
        # As an upgrade leaves it.
        db.execute(
            "INSERT INTO timers VALUES ('campaign-replay', ?, ?, 0, NULL)", (str(ladder), self.guild_id)
        )
        for (cup,) in query(db, mine, self.guild_id, "championship"):
            first = dict(query(db, "SELECT * FROM players WHERE campaign_id = ?", cup)[0])
            for number in range(1, ENTRANTS):
                row = first | {"id": None, "user_id": self.guild_id + 100 + number, "name": f"Ork {number}"}
                db.execute(f"INSERT INTO players VALUES ({', '.join('?' * len(row))})", list(row.values()))

    async def repeat(self, counts, end):
        """Every case at once, each again as soon as it has been answered."""

        async def again(case):
            asyncio.current_task().set_name(case.__name__)
            while time.perf_counter() < end:
                if await case() is False:
                    return
                counts[case.__name__] += 1
                await asyncio.sleep(1)

        cases = (
            *(self.big_guns, self.shared_text, self.crowded_card, self.repeated_skills, self.dotted_keys),
            *(self.long_ladder, self.big_championship, self.new_game),
        )
        await asyncio.gather(*map(again, cases))

    async def big_guns(self):
        """The pack is uploaded, and Rolling Road is played under the stored one."""
        if not (self.road and crowd.owing(self.path, self.road)):
            await self.command(0, "pack add", file=self.stand_in.upload("guns.toml", _BIG_GUNS))
            self.road = await crowd.start_game(
                self.stand_in, self.path, self.guild_id, self.people[:2], "rolling-road"
            )
            sql = "SELECT body FROM contents JOIN games ON content_hash = hash WHERE games.id = ?"
            assert '"Storm"' in query(self.path, sql, self.road)[0]["body"]
        await crowd.answer(self.stand_in, self.path, self.rng, crowd.owing(self.path, self.road), [])
        await until(
            lambda: not query(self.path, "SELECT 1 FROM outbox WHERE lane = ?", f"game:{self.road}"), 120
        )

    async def _import(self, who, name, data):
        return await self.command(who, "mob import", file=self.stand_in.upload(name, data), campaign="Mobs")

    async def shared_text(self):
        await self._import(2, "mob.xlsx", _SHARED_TEXT)

    async def repeated_skills(self):
        await self._import(3, "mob.csv", repeated_skills())

    async def crowded_card(self):
        skills = ", ".join(skill.name for skill in list(GAMES["mobs"].stock().skills.values())[:40])
        hates = ", ".join(f"Enemy number {number}" for number in range(40))
        rows = [["Boy", f"Boy {number}", skills, hates, 400] for number in range(24)]
        rows[0][0] = "Nob"
        await self.confirm(
            4, await self._import(4, "mob.csv", as_csv([["Type", "Name", "Skills", "Hates", "XP"], *rows]))
        )
        await self.command(4, "mob show", campaign="Mobs")

    async def dotted_keys(self):
        await self.command(5, "pack add", file=self.stand_in.upload("dots.toml", _DOTTED))

    async def long_ladder(self):
        winner, loser = map(Person, self.rng.sample(self.people[:6], 2))
        await self.command(6, "ladder report", winner=winner, loser=loser)
        await self.confirm(6, await self.command(6, "ladder void", result=self.rng.randint(1, RESULTS)))

    async def big_championship(self):
        if (number := next(self.championships, None)) is None:
            return False
        await self.command(7, "campaign start", campaign=f"Cup {number}")
        await asyncio.sleep(10)
        return True

    async def new_game(self):
        await self.command(7, "game new", mode="brawl")
