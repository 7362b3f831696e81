"""Ladders side by side, and games that the bot does not run."""

import re
from collections import Counter
from random import Random

import discord

from tests.bot.campaigns.league import League
from tests.club import DAY, answer_to, buttons, menus, privately

OURS = re.compile(
    r"\bPlay\b(?! anyone)|\bmobs?\b|Brawl|[Ss]cenario|about \d+ days|[Rr]eal table|As printed|resign|[Ww]agon"
)


class OneOfSeveral(League):
    is_one_of_several = True


started = OneOfSeveral.started


def model(order, results):
    order, wins, losses = list(order), Counter(), Counter()
    for winner, loser in results:
        wins[winner], losses[loser] = wins[winner] + 1, losses[loser] + 1
        at = order.index(winner)
        to = order.index(loser) if order.index(loser) < at else max(at - 1, 0)
        order[at], order[to] = order[to], order[at]
    return [(member, f"{wins[member]}W {losses[member]}L") for member in order]


async def test_two_ladders_one_for_chess_end_as_the_model_says(club):
    ours = await started(club, settings={"repeat-wins": "off", "early-resigning": "off"})
    chess = await started(club, game="Chess")
    await chess.set({"repeat-wins": "off"})
    starts, played, rng = {one: await one.order() for one in (ours, chess)}, {ours: [], chess: []}, Random(3)
    for league in [ours, chess, chess] * 2:
        winner, loser = rng.sample(league.members, 2)
        if league is chess:
            challenge = await chess.challenge(loser, winner)
            await club.tap(winner, challenge)
            await chess.fill_in(loser, chess.now(challenge), winner=winner, score="1-0")
            await club.tap(winner, chess.said("reports:")[-1], "Confirm")
        else:
            await club.tap(loser, await ours.report(winner, loser), "Confirm")
        played[league].append((winner, loser))
    await ours.resign(await club.game(club.ann, club.bob), club.ann)
    played[ours].append((club.bob, club.ann))
    for league in (ours, chess):
        expected = model(starts[league], played[league])
        assert [(member, await league.record(member)) for member in await league.order()] == expected
        champion = next(member for member, record in expected if record != "0W 0L")
        assert f"{champion.name} takes the title" in await league.insist(club.admin, "ladder close")


async def test_an_unclear_command_asks_which_and_a_clear_one_does_not(club):
    await started(club, club.ann, club.bob, club.cat, game="brawl")
    await started(club, club.ann, club.bob, club.dan, game="Chess")
    assert "ladder already" in privately(await club.admin.slash(club.channel, "ladder create", game=" CHESS"))
    slip = await club.admin.slash(club.channel, "ladder create", game="speed freaks")
    assert "Did you mean **Speed Freeks**?" in privately(slip)

    async def said(member, command, **options):
        return answer_to(await member.slash(club.channel, f"ladder {command}", **options)).content

    which = "Say which ladder with the `ladder` option: Chess ladder, The Big Brawl ladder."
    assert await said(club.ann, "report", winner=club.ann, loser=club.bob) == which
    assert {await said(club.admin, command) for command in ("show", "void", "close", "join")} == {which}
    assert "Chess ladder" in await said(club.ann, "challenge", opponent=club.dan)
    assert "Brawl ladder" in await said(club.ann, "report", winner=club.ann, loser=club.bob, mode="brawl")
    assert "Chess ladder" in await said(club.ann, "show", ladder="chess")
    assert "You are in **Chess" in await said(club.cat, "join")
    assert "only for The Big Brawl" in await said(
        club.ann, "challenge", opponent=club.cat, mode="smash", ladder="The Big Brawl"
    )
    offered = await club.ann.autocomplete(club.channel, "ladder show", "ladder", "che")
    assert [choice["value"] for choice in offered] == ["Chess ladder"]


async def test_a_game_counts_on_the_one_ladder_that_its_lobby_names(club):
    every, brawls = await started(club), await started(club, game="brawl")
    assert "counts in **Ladder**" in every.now(await club.lobby(club.cat, club.dan, mode="smash")).content
    lobby = await club.lobby()
    assert "counts in **The Big Brawl ladder**" in every.now(lobby).content
    panel = answer_to(await club.tap(club.ann, lobby, "Options"))
    await club.set(club.ann, panel, "ladder", str(every.id))
    assert "counts in **Ladder**" in every.now(lobby).content
    assert "must agree" in answer_to(await club.tap(club.ann, lobby, "Options")).content
    await club.set(club.ann, panel, "ladder", str(brawls.id))
    lobby = await club.lobby(club.bob, club.cat)
    await brawls.resign(await club.start(lobby, club.bob, club.cat), club.bob)
    assert "duplicate of result 1 of The Big Brawl ladder" in (await every.report(club.cat, club.bob)).content
    await club.env.advance_time(3 * DAY)
    assert [len(await league.results()) for league in (every, brawls)] == [0, 1]


async def test_an_outside_game_shows_nothing_of_ours(club):
    ladder = await League.started(club, game="Chess", mobs=True)
    assert await club.ann.autocomplete(club.channel, "ladder challenge", "mode", "") == []
    await club.tap(club.bob, await ladder.challenge(club.ann, club.bob))
    cup = await League.started(club, club.ann, club.bob, kind="championship", game="Go")
    (bill,) = cup.said("🗓️")
    assert list(buttons(bill)) == ["Report"]
    private = [
        answer_to(await league.run(member, f"campaign {command}"))
        for league in (ladder, cup)
        for member, command in [(club.ann, "show"), (club.ann, "fixtures"), (club.admin, "settings")]
    ]
    assert "nothing left to report" in privately(await club.tap(club.cat, bill))
    await cup.fill_in(club.admin, bill, winner=club.bob, score="12-7")
    assert cup.said("Bob beat Ann, 12–7")
    private.append(answer_to(await club.bob.slash(club.channel, "profile")))
    for message in [*club.channel.history(), *private]:
        options = [option.label for menu in menus(message) for option in menu.options]
        assert not OURS.findall(" ".join([message.content, *buttons(message), *options])), message.content
    sheet = await answer_to(await cup.run(club.ann, "campaign export")).attachments[1].read()
    assert ("scenario" in sheet.decode(), "12–7" in sheet.decode()) == (False, True)
    assert "Not ranked: no ladder here is for this mode" in ladder.now(await club.lobby()).content


async def test_a_score_is_kept_corrected_and_tells_two_games_apart(club):
    league = await League.started(club)
    assert "such as `12-7`" in (await league.report(club.ann, club.bob, score="loads")).content
    first = await league.report(club.ann, club.bob, score="12-7")
    assert "confirming it" in (await league.report(club.ann, club.bob, by=club.bob, score="7-12")).content
    assert "Ann beat Bob, 12–7." in league.now(first).content
    await league.ask(club.admin, "campaign correct", result=1, winner="Ann", score="12-8")
    assert "Ann beat Bob, 12–8." in league.now(first).content
    await league.ask(club.admin, "campaign correct", result=1, winner="Bob")
    assert "Bob beat Ann." in league.now(first).content


async def test_nobody_is_challenged_in_a_channel_that_they_cannot_see(club):
    league = await League.started(club)
    channel = club.env.bot.get_channel(club.channel.id)
    hidden = await channel.guild.fetch_member(club.bob.id)
    await channel.set_permissions(hidden, overwrite=discord.PermissionOverwrite(view_channel=False))
    await club.env.settle()
    assert (await league.challenge(club.ann, club.bob)).ephemeral
    assert not await league.fixtures()
