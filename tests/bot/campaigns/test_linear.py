"""Four battles, each shaping the next."""

import pytest

from tests.bot.campaigns.league import League
from tests.club import answer_to, privately


@pytest.mark.rule("SF-CAMP-1", "SF-CAMP-LINEAR-1", "SF-CAMP-LINEAR-5")
async def test_highlighted_buttons_play_a_linear_campaign_from_first_battle_to_title(club):
    league = await League.started(club, club.ann, club.bob, kind="linear")
    fought, rosters = [], None
    while not league.said("takes the title") + league.said("share the title"):
        game = await league.play(club.ann, club.bob)
        mobs = (await game.loaded()).state.mobs
        if rosters:
            for mob, kept in zip(mobs, rosters, strict=True):
                assert mob.roster == kept or mob.carry_overs == ["free-job"]
        await (game.finish() if len(fought) == 1 else league.resign(game, game.players[len(fought) % 2]))
        loaded = await game.loaded()
        rosters = loaded.state.outcome.rosters
        fought.append(loaded)

    race, smash, _, brawl = fought
    assert [loaded.row.mode for loaded in fought] == ["big-race", "smash", "horizon", "brawl"]
    assert any(ride.jobs for ride in race.state.outcome.rosters[race.state.outcome.winners[0]])
    assert all(any(ride.jobs for ride in roster) for roster in smash.state.outcome.rosters)
    (attacker,) = [seat for seat, mob in enumerate(smash.state.mobs) if mob.carry_overs == ["attacker"]]
    assert attacker in race.state.outcome.winners
    verdict = game.last.content.rpartition("has ended.")[2]
    assert "**Speedboss**" in verdict
    for seat in brawl.seats:
        assert (seat.name in verdict) == (seat.seat in brawl.state.outcome.winners)


@pytest.mark.rule("SF-CAMP-LINEAR-2", "SF-CAMP-LINEAR-3", "SF-CAMP-LINEAR-4")
@pytest.mark.parametrize(
    ("winners", "told", "carried"),
    [
        ("AA", "gets a free kustom job", "free-job"),
        ("AB", "has only 8 dice", "short-pool"),
        ("AAB", "starts with a damage card", "battered"),
    ],
)
async def test_real_tables_carry_over_into_a_battle_here(club, winners, told, carried):
    league = await League.started(club, club.ann, club.bob, kind="linear")
    for winner in winners:
        await league.enter(*[club.ann, club.bob][:: 1 if winner == "A" else -1])
    assert "Ann attacks" in league.said("Battle 2")[0].content
    assert f"{club.ann.name} {told}" in league.said("🗓️")[-1].content
    loaded = await (await league.play(club.ann, club.bob)).loaded()
    brought = {seat.user_id: loaded.state.mobs[seat.seat].carry_overs for seat in loaded.seats}
    assert brought == {club.ann.id: [carried], club.bob.id: []}


async def test_battles_are_fought_in_order_and_leaving_gives_up_the_title(club):
    league = await League.started(club, club.ann, club.bob, kind="linear")
    assert "takes nobody new" in await league.ask(club.cat, "campaign join")
    listing = answer_to(await league.run(club.ann, "campaign fixtures"))
    assert "Battle 1 comes first" in privately(await club.tap(club.ann, listing, "Battle 2: play Bob"))
    await league.enter(club.ann, club.bob)
    await league.insist(club.ann, "campaign leave")
    assert f"{club.bob.name} takes the title of **Speedboss**" in league.said("🏆")[-1].content
