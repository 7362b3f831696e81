"""What earlier releases stored still opens, and what they offered still works."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bot.app import WIRING
from bot.dice import actions as rolls
from bot.games.actions import records, replays
from bot.games.actions.loaded import load
from bot.people import store as people
from bot.runtime.database import Database
from bot.runtime.host import Host
from bot.servers.actions import content, pack_changes
from rules.core.engine.export import verify
from rules.mobs.rating import rating
from rules.registry import GAMES, MAIN_GAME
from tests.bot.mobs.sheets.test_sheets import read
from tests.inline_workers import InlineWorkers
from tests.released import campaigns, promises
from tests.released.make import GUILD, HERE, PEOPLE, play_on

RELEASES = [1, 2]


@pytest.fixture
async def host(release, tmp_path):
    path = tmp_path / "released.db"
    path.write_bytes(gzip.decompress((HERE / f"database-{release}.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        (saved_at,) = db.execute("SELECT max(created_at) FROM games").fetchone()
    host = Host(Database(path, lambda: saved_at, WIRING), InlineWorkers())
    await host.db.open()
    await pack_changes.NewStock().opened(host)
    yield host
    await host.close()


@pytest.mark.parametrize("release", RELEASES)
async def test_stored_games_play_on_to_their_end(host):
    db, kinds, played = host.db.read, set(), set()
    assert "duel" in (await content.for_server(db, GUILD, MAIN_GAME)).scenarios
    assert (await people.get(db, PEOPLE[0])).time_zone == "Europe/Paris"
    for game_id, game in await db.all("SELECT id, game FROM games WHERE status = 'playing'"):
        kinds.add((await load(host, db, game_id)).state.owed()[0].kind)
        played.add(game)
        ended = await play_on(host, game_id)
        assert ended.state.outcome
        assert len(await ended.events(db)) == ended.row.events
        assert verify(await records.export(host, ended))[0] == ended.state.drawn
        if ended.game.board:
            frames = [await replays.frame(db, ended, step) for step in await replays.steps(db, ended)]
            assert len(replays.scenes(ended.game, ended.view(None), frames)) > 1
    assert kinds == {"choose", "split", "steer", "place", "plan"}
    assert len(played) >= 5
    after = await campaigns.seen(db)
    assert [after[kind]["Ann"]["games"] for kind in ("ladder", "linear", "season")] == [2, 1, 2]


@pytest.mark.parametrize("release", RELEASES)
async def test_stored_campaigns_read_as_they_did(host, release):
    assert await campaigns.seen(host.db.read) == json.loads((HERE / f"campaigns-{release}.json").read_text())


@pytest.mark.parametrize("release", RELEASES[1:])
async def test_a_saved_roll_is_kept(host):
    assert await rolls.meant(host.db.read, PEOPLE[0], "axe") == "2d6+3 # axe"


@pytest.mark.parametrize("release", RELEASES)
def test_an_exported_mob_imports(release):
    mob = read((HERE / f"mob-{release}.csv").read_bytes())
    was = json.loads((HERE / f"campaigns-{release}.json").read_text())["mobs"]["Ann"]["mob"]
    assert [rating(mob).total, *(warrior.name for warrior in mob.warriors)] == was


@pytest.mark.parametrize("release", RELEASES)
def test_an_export_verifies_and_loads(release):
    text = gzip.decompress((HERE / f"export-{release}.json.gz").read_bytes())
    record = json.loads(text)
    game = GAMES[record["game"]]
    assert verify(text)[0] == game.load(json.dumps(record["snapshot"])).drawn > 0
    assert "duel" in game.content_type.model_validate(record["content"]).scenarios


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_released_has_changed_incompatibly(release):
    released, now = json.loads((HERE / f"promises-{release}.json").read_text()), promises.today()
    assert not promises.broken(released["offered"], now["offered"])
    assert not promises.broken(released["campaigns"], now["campaigns"])
    for key, was in released["games"].items():
        upgraded = ("state", "step") if now["games"][key]["format"] > was["format"] else ()
        faults = promises.broken(was["shapes"], now["games"][key]["shapes"])
        assert not [fault for fault in faults if not fault.startswith(upgraded)]


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        ({"step<go>": "object"}, "step<go>.far is gone"),
        ({"step<go>": "object", "step<go>.far": "string"}, "step<go>.far was integer and is string"),
        ({"step<go>": "object", "step<go>.far": "integer required"}, "step<go>.far is newly required"),
    ],
)
def test_the_guard_sees_a_break(now, fault):
    assert promises.broken({"step<go>": "object", "step<go>.far": "integer"}, now) == [fault]
