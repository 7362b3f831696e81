import json
import sqlite3
import sys
from contextlib import closing
from importlib import metadata

import pytest
from PIL import Image

from bot.cli import hosting, main
from bot.runtime import database_file
from rules.registry import GAMES
from tests.club import privately


@pytest.fixture
def speedboss(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["speedboss", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run", "DISCORD_TOKEN is not set"),
        ("roll 2d", "^"),
        ("roll d6 --times 0", "--times"),
        ("sim chess", "no mode"),
        ("sim brawl --players 5", "2 to 4 players"),
        ("sim brawl --autopilots steady,clever", "Autopilots are"),
        ("demo chess", "no mode"),
        ("sim post-game", "no mode"),
        ("sim Rolling_Road --players 3", "takes 2 players"),
        ("verify missing.json", "missing.json"),
        ("backup copy.db", "no database"),
        ("odds attack --shots 99 --armour 1", "--shots"),
    ],
)
def test_bad_input_exits_2_with_the_cause(speedboss, arguments, cause):
    code, out, err = speedboss(*arguments.split())
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("command", ["sim", "demo"])
def test_help_names_every_mode(speedboss, command):
    modes = [mode.key for game in GAMES.values() for mode in game.modes(game.stock()) if mode.listed]
    assert ",".join(modes) in "".join(speedboss(command, "--help")[1].split())


def test_the_demo_without_its_extra_says_how_to_get_it(speedboss, monkeypatch):
    monkeypatch.setattr(hosting, "find_spec", lambda name: None)
    code, _, err = speedboss("demo")
    assert code == 2
    assert 'pip install ".[demo]"' in err


def test_a_dotenv_saved_on_windows_is_read(speedboss, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfspeedboss_shards = none\r\nDISCORD_TOKEN=\r\n")
    code, _, err = speedboss("doctor")
    assert code == 2
    assert err.startswith("SPEEDBOSS_SHARDS")


def test_a_roll_needs_no_quotes_and_a_mistyped_option_is_no_comment(speedboss):
    assert speedboss("roll", "2d6", "-", "3", "--seed", 1) == speedboss("roll", "2d6-3", "--seed", 1)
    assert speedboss("roll", "2d6", "--sed", 1)[0] == 2


def test_a_seeded_roll_repeats(speedboss):
    arguments = ("roll", "2D6 + 3", "--seed", 4, "--times", 50, "--json")
    rolled = json.loads(speedboss(*arguments)[1])
    assert rolled == json.loads(speedboss(*arguments)[1])
    assert len(rolled["totals"]) == 50
    assert {8, 10, 12} <= set(rolled["totals"]) <= set(range(5, 16))


def test_odds_are_fractions(speedboss):
    _, out, _ = speedboss("odds", "attack", "--shots", 3, "--armour", 2, "--rerolls", 1, "--json")
    assert json.loads(out) == {"distribution": {"0": "11/32", "1": "21/64", "2": "1/4", "3": "5/64"}}


def test_sim_prints_a_line_a_game_and_a_seed_gives_the_same_game(speedboss):
    _, out, err = speedboss(
        "sim", "brawl", "--games", 2, "--seed", 7, "--autopilots", "steady,random", "--json"
    )
    games = [json.loads(line) for line in out.splitlines()]
    assert [list(game) for game in games] == [["seed", "rounds", "winners", "moves", "waits"]] * 2
    assert "Playing" in err
    assert (
        json.loads(speedboss("sim", "brawl", "--seed", 8, "--autopilots", "steady,random", "--json")[1])
        == games[1]
    )


def test_sim_writes_pictures_and_an_export_that_fails_once_a_die_is_changed(speedboss, tmp_path):
    played = json.loads(speedboss("sim", "brawl", "--out", "out", "--json")[1])
    assert [Image.open(path).format for path in tmp_path.glob("out/*.png")] == ["PNG"] * played["rounds"]
    (path,) = tmp_path.glob("out/*.json")
    assert speedboss("verify", path)[0] == 0
    record = json.loads(path.read_bytes())
    rolls = [roll for event in record["events"] for roll in event["rolls"]]

    def verdict():
        path.write_text(json.dumps(record))
        code, _, err = speedboss("verify", path)
        assert code == 1
        return err

    last = rolls[-1]["draws"].pop()
    assert "but the file holds" in verdict()
    rolls[-1]["draws"].append(last | {"value": last["value"] % last["sides"] + 1})
    assert "but the seed gives" in verdict()
    rolls[3]["draws"].pop()
    assert "is missing" in verdict()
    record["seed"] = "0" * 64
    assert "The seed is not" in verdict()


def test_doctor_names_a_damaged_database(speedboss, tmp_path):
    database_file.migrate(tmp_path / "speedboss.db")
    assert speedboss("doctor")[0] == 0
    (tmp_path / "speedboss.db").write_bytes(b"not a database" * 100)
    code, out, _ = speedboss("doctor")
    assert code == 1
    assert "FAIL Database" in out


def test_doctor_names_a_folder_given_as_the_database(speedboss, tmp_path):
    (tmp_path / "speedboss.db").mkdir()
    code, out, _ = speedboss("doctor")
    assert code == 1
    assert "is a folder" in out


def test_a_backup_replaces_an_earlier_one_and_nothing_else(speedboss, tmp_path):
    database_file.migrate(tmp_path / "speedboss.db")
    (tmp_path / "notes.txt").write_text("Keep me")
    (tmp_path / "empty").touch()
    for name in ("notes.txt", "speedboss.db", "speedboss.db-wal", "speedboss.db.lock", ".", "no/copy.db"):
        assert speedboss("backup", name)[0] == 2, name
    assert (tmp_path / "notes.txt").read_text() == "Keep me"
    assert [speedboss("backup", name)[0] for name in ("copy.db", "copy.db", "empty")] == [0, 0, 0]


def test_a_picture_is_refused_in_one_message(speedboss, tmp_path, caplog):
    (tmp_path / "board.png").write_bytes(b"\x89PNG\r\n\x81\x8d")
    assert speedboss("verify", "board.png") == (2, "", "This is not a Speedboss export: it is not text.\n")
    assert speedboss("pack", "check", "board.png")[0] == 2
    assert not caplog.records


def test_the_version_is_the_installed_one(speedboss, monkeypatch):
    monkeypatch.setattr(metadata, "version", {"speedboss": "9.8.7"}.get)
    assert speedboss("--version") == (0, "Speedboss 9.8.7\n", "")


async def test_a_backup_of_a_live_database_restores_and_plays_on(club, speedboss, tmp_path, monkeypatch):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    assert speedboss("backup", "copy.db")[0] == 0
    with closing(sqlite3.connect(tmp_path / "speedboss.db")) as original, original:
        original.execute("DELETE FROM seats")

    monkeypatch.setenv("SPEEDBOSS_DATABASE", str(tmp_path / "copy.db"))
    await club.restart()
    assert "Locked in" in privately(await club.ann.slash(game.thread, "turn"))
    await game.to_first_move()
    assert "move a vehicle" in game.last.content
