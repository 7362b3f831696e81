"""After /me delete, nothing that the bot keeps or hands out names that person."""

import json
import os
import sqlite3
import zlib
from contextlib import closing

import discord

from bot.runtime import database_file
from tests.bot.campaigns.league import League
from tests.bot.mobs.mob_league import MobLeague
from tests.club import DAY, answer_to, privately

NAME, AS_GUEST = "Zephyrine", "Zeffy"


async def file_from(result):
    return await answer_to(result).attachments[0].read()


async def offer_seat(club, game, member):
    await club.tap(member, answer_to(await member.slash(game.thread, "game swap")), "Offer my seat")


async def a_life_in_every_role(club, her):
    await her.slash(club.channel, "settings", time_zone="Pacific/Chatham", quiet_hours="1-3")
    # A guest, who is linked to her account, and then a ranked player.
    ladder = await League.started(club, club.ann, club.bob)
    await ladder.ask(club.admin, "campaign guest", name=AS_GUEST)
    await ladder.run(club.admin, "campaign report", winner=AS_GUEST, loser=club.bob.mention)
    await ladder.ask(club.admin, "campaign guest", name=AS_GUEST, player=her)
    won = await club.game(her, club.bob)
    await won.to_first_move()
    await club.tap(club.bob, answer_to(await club.bob.slash(won.thread, "game resign")), "Resign")
    await ladder.report(her, club.ann)
    # A player in mid-game, whose name is in the posted story.
    playing = await club.game(her, club.cat)
    await playing.to_first_move()
    # A substitute, who leaves one seat empty and hands another on.
    left, handed_on = await club.game(club.cat, club.dan), await club.game(club.cat, club.dan)
    for game in (left, handed_on):
        await offer_seat(club, game, club.cat)
        await club.tap(her, answer_to(await her.slash(game.thread, "turn")), "Take the seat")
        await game.step(her)
        await offer_seat(club, game, her)
    await club.tap(club.ann, answer_to(await club.ann.slash(handed_on.thread, "turn")), "Take the seat")
    # An organiser.
    await her.slash(left.thread, "gm extend")
    await ladder.report(club.ann, club.bob, by=her)
    ended = await club.game(club.cat, club.dan)
    await her.slash(ended.thread, "gm end")
    # A deputy, with a mob that has fought, and a team.
    mobs = await MobLeague.ready(club, her, club.ann)
    await mobs.do(club.admin, "deputy", person=her)
    await mobs.do(her, "note", text="A private joke")
    post_game = await mobs.played(her, club.ann)
    await club.tap(her, answer_to(await her.slash(club.channel, "team")))
    await club.lobby(her, club.dan)
    await her.slash(club.channel, "away", until="tomorrow")
    return [won, playing, left, handed_on, ended, post_game], [ladder, mobs]


def every_cell(path):
    with closing(sqlite3.connect(path)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            rows = db.execute(f"SELECT * FROM {table}")
            for row in rows:
                for (column, *_), cell in zip(rows.description, row, strict=True):
                    text = zlib.decompress(cell) if cell and column == "before" else str(cell).encode()
                    yield f"{table}.{column}", text


async def everything_kept(club, games, leagues):
    path = club.host.db.path
    found = [(file.name, file.read_bytes()) for file in path.parent.glob(f"{path.name}*")]
    found += every_cell(path)
    for game in games:
        found.append(("game export", await file_from(await club.admin.slash(game.thread, "game export"))))
        found.append(("recap", privately(await club.admin.slash(game.thread, "game recap")).encode()))
    for league in leagues:
        for attachment in answer_to(await league.run(club.admin, "campaign export")).attachments:
            found.append((f"{league.kind} export", await attachment.read()))
    for member in (club.ann, club.bob, club.admin):
        found.append(("a rival's data", await file_from(await member.user.slash("me export"))))
    found.append(("log", privately(await club.admin.slash(club.channel, "gm log")).encode()))
    return found


async def test_no_table_file_or_export_names_someone_who_was_everything_and_deleted_it(club):
    her = club.member(
        NAME, club.guild.create_role("Stewards", permissions=discord.Permissions(manage_guild=True))
    )
    games, leagues = await a_life_in_every_role(club, her)
    hers = json.loads(await file_from(await her.user.slash("me export")))
    assert sorted(game["status"] for game in hers["games"]) == [
        "left",
        "left",
        "lobby",
        "over",
        "over",
        "playing",
    ]
    traces = [
        *map(str.encode, (NAME, AS_GUEST, str(her.id), "Chatham", "private joke")),
        her.id.to_bytes(8, "big"),
    ]

    async def places():
        kept = await everything_kept(club, games, leagues)
        return {(place, trace) for place, data in kept for trace in traces if trace in data}

    assert len(await places()) > 20
    await club.tap(her, answer_to(await her.slash(club.channel, "me delete")), "Delete my data")
    assert await places() == set()


async def test_the_copy_from_before_an_upgrade_expires(club):
    db = club.host.db
    copy, backup = (db.path.with_name(f"{db.path.name}.{end}") for end in ("before-2", "before-holiday"))
    for target in (copy, backup):
        database_file.copy(db.path, target)
        os.utime(target, (db.now(), db.now()))
    await club.env.advance_time(13 * DAY)
    assert copy.exists()
    await club.env.advance_time(2 * DAY + 1)
    assert (copy.exists(), backup.exists()) == (False, True)
