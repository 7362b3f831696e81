"""Standings, profiles, exports, and where a server wants them."""

import csv
import io
import json

import discord
from PIL import Image

from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import PlayerRow
from tests.bot.campaigns.league import League, ranked
from tests.club import answer_to, buttons, privately


async def test_300_players_are_paged_with_my_own_rank_at_hand(club):
    league = await League.opened(club, club.ann, club.bob)
    async with club.host.db.write() as tx:
        for number in range(297):
            await campaigns.save_player(tx, PlayerRow(0, league.id, 10**18 + number, "W" * 32))
    await league.ask(club.admin, "ladder start")
    await league.ask(club.cat, "ladder join")
    (public,) = league.said("standings")
    assert len(ranked(public.content)) == 20
    assert "More ▶ (1/15)" in buttons(public)

    mine = answer_to(await club.tap(club.cat, public, "My rank"))
    assert mine.ephemeral
    assert f"**300** {club.cat.name}" in mine.content
    assert "rank **300** of 300" in await league.ask(club.cat, "ladder show")
    assert "**21** " in privately(await club.tap(club.cat, public, "More ▶ (1/15)"))
    assert Image.open(io.BytesIO(await mine.attachments[0].read())).format == "PNG"
    assert league.now(public).content == public.content


async def test_results_are_listed_newest_first_with_their_numbers(club):
    league = await League.started(club)
    for _ in range(9):
        await league.enter(club.ann, club.bob)
    await league.ask(club.admin, "ladder void", result=8)
    page = answer_to(await club.tap(club.cat, league.said("standings")[0], "Results"))
    assert page.content.splitlines()[2].startswith("**8** (void)")
    assert "**1** " in privately(await club.tap(club.cat, page, "More ▶ (1/2)"))


async def test_standings_and_results_export_as_csv_with_names_as_text(club):
    league = await League.started(club, club.ann, club.bob, kind="narrative")
    await league.ask(club.admin, "campaign guest", name="=SUM(A1)")
    await league.ask(club.admin, "campaign guest", name="Ждан")
    await league.run(club.admin, "campaign report", winner="=SUM(A1)", loser="Ann, Ждан", mode="brawl")
    await league.ask(club.admin, "campaign award", player="Bob", reason='+1, "style"', points=2)
    files = answer_to(await league.run(club.cat, "campaign export")).attachments
    standings, results = [
        list(csv.DictReader(io.StringIO((await one.read()).decode("utf-8-sig")))) for one in files
    ]
    assert [(row["rank"], row["name"], row["points"]) for row in standings[:2]] == [
        ("1", "'=SUM(A1)", "3"),
        ("2", "Bob", "2"),
    ]
    assert (results[0]["scenario"], results[0]["losers"]) == ("The Big Brawl", "Ann; Ждан")
    assert results[1]["reason"] == '\'+1, "style"'


async def test_a_profile_has_ranks_over_time_scenarios_and_head_to_head(club):
    league = await League.started(club)
    a, _, c, d = await league.order()
    await league.enter(d, c, mode="brawl")
    await league.enter(d, a, mode="horizon")
    await league.enter(c, d, mode="brawl")
    card = answer_to(await league.run(c, "profile", player=d))
    assert "Rank 4 of 4" in card.content
    assert "2 won, 0 shared, 1 lost" in card.content
    assert "Against you: 1–1" in card.content
    drawn = card.attachments[0].description
    assert all(part in drawn for part in ("4, 3, 1, 4", "The Big Brawl 1–1", "Horizon 1–0", f"{a.name} 1–0"))
    assert "has not played" in await league.ask(club.admin, "profile")


async def test_deleting_my_data_leaves_everyone_elses_standings_whole(club):
    league = await League.started(club)
    a, *_, d = await league.order()
    await league.enter(d, a)
    exported = json.loads(await answer_to(await league.run(d, "me export")).attachments[0].read())
    assert '"rank": 1' in json.dumps(exported["campaigns"])
    question = answer_to(await league.run(d, "me delete"))
    await club.tap(d, question, next(iter(buttons(question))))
    shown = await league.ask(a, "ladder show")
    assert f"**3** {a.name} ▼3 · 0W 1L" in shown
    assert d.name not in shown + await league.log() + league.said("standings")[0].content


async def test_setup_sends_games_results_and_the_log_to_their_channels(club):
    games, results, log = map(club.guild.create_text_channel, ("tables", "results", "log"))
    league = await League.started(club)
    marshal = club.member("Marshal", role := club.guild.create_role("Marshals"))
    chosen = {"games_channel": games, "results_channel": results, "log_channel": log, "organiser_role": role}
    assert (await league.ask(club.admin, "setup", **chosen)).count("✅") == 4

    a, b, c, d = await league.order()
    assert f"<#{results.id}>" in (await league.report(d, a, marshal)).content
    (standings,) = league.said("standings", results)
    assert ranked(standings.content)[0] == d.name
    assert league.said("result 1", results)
    assert league.said(f"{marshal.name} entered result 1", log)
    await league.challenge(b, c)
    assert league.said("challenges", games)

    assert "Manage Server" in await league.ask(marshal, "setup", seats_role=role)
    assert "wherever a game is asked for" in await league.ask(marshal, "setup", reset="games_channel")


async def test_setup_names_a_missing_permission_and_saves_nothing(club):
    closed = club.guild.create_text_channel(
        "closed", overwrites={club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    )
    league = League(club, [])
    assert "**Attach Files**" in await league.ask(
        club.admin, "setup", results_channel=closed, log_channel=club.channel
    )
    assert "Everyone has that role" in await league.ask(
        club.admin, "setup", organiser_role=club.guild.default_role
    )
    assert "✅" not in await league.ask(club.admin, "setup")


async def test_the_opt_in_role_hears_of_an_open_seat(club):
    role, league = club.guild.create_role("Subs", mentionable=True), League(club, [])
    await league.ask(club.admin, "setup", seats_role=role)
    assert "can't be the organiser role" in await league.ask(club.admin, "setup", organiser_role=role)
    await club.admin.slash((await club.game()).thread, "gm replace", seat="A")
    assert league.said(f"<@&{role.id}>")


async def test_deleted_standings_are_posted_again(club):
    league = await League.started(club)
    (standings,) = league.said("standings")
    await club.env.bot.get_channel(club.channel.id).get_partial_message(standings.id).delete()
    await league.enter(club.ann, club.bob)
    (again,) = league.said("standings")
    assert "1W" in again.content
