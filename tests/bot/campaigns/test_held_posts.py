"""A results channel that is deleted, or loses a permission."""

from bot.campaigns.actions import held_posts
from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, answer_to


async def test_posts_wait_for_a_channel_that_refuses_them_and_no_clock_runs(club, monkeypatch):
    monkeypatch.setattr(held_posts, "BETWEEN_TRIES", DAY)
    results = club.guild.create_text_channel("results")
    await club.admin.slash(club.channel, "setup", results_channel=results)
    league = League(club, [club.ann, club.bob, club.cat, club.dan], "swiss")
    await club.admin.slash(club.channel, "campaign create", kind="swiss")
    league.id, league.name = 1, "Swiss tournament"
    await league.set({"round-days": "3"})
    for member in league.members:
        await league.ask(member, "campaign join")
    club.env.inject_error("POST", f"/channels/{results.id}/messages", status=403, code=50013, times=None)
    await league.ask(club.admin, "campaign start")
    await league.report(*(await league.fixtures())[0])
    await club.env.advance_time(3 * DAY + HOUR)
    assert "campaign posts are waiting" in await league.log()
    desk = answer_to(await league.run(club.admin, "campaign desk"))
    assert f"I can't post in {results.mention}, so 3 posts must wait" in desk.content
    assert "⏰" not in desk.content
    assert not await league.results()

    club.env.backend.faults.clear()
    await club.tap(club.admin, desk, "Try the channel again")
    assert [len(league.said(words, results)) for words in ("🗓️", "· standings", "reports:")] == [1, 1, 1]
    assert await league.ask(club.admin, "campaign desk") == "Nothing is disputed or overdue."
    await club.env.advance_time(2 * DAY + HOUR)
    assert len(await league.results()) == 1


async def test_what_a_deleted_channel_missed_goes_to_the_next_one(club):
    old, new = (club.guild.create_text_channel(name) for name in ("old", "new"))
    league = await League.started(club)
    await league.enter(club.ann, club.bob)
    await club.admin.slash(club.channel, "setup", results_channel=old)
    await club.env.bot.get_channel(old.id).delete()
    await league.insist(club.admin, "ladder close")
    await club.env.advance_time(HOUR)
    await club.admin.slash(club.channel, "setup", results_channel=new)
    await club.env.advance_time(HOUR)
    assert len(league.said("· standings", new)) == 1
    assert [one for one in league.said("🏆", new) if one.content.startswith("🏆")]
