"""A ladder by buttons alone."""

from bot.campaigns.screens.ladder_home import HOME
from bot.chat import layout
from bot.screens.screen import Screen
from tests.bot.campaigns.league import League, ranked
from tests.bot.chat import schema
from tests.club import answer_to, buttons, menus


async def test_a_ladder_is_opened_joined_played_and_read_with_no_command(club):
    channel = club.env.bot.get_channel(club.channel.id)
    hub = await channel.send(**layout.to_send(Screen("Hub", [[HOME.button("Ladder")]])))
    league = League(club, [club.ann, club.bob])

    async def home(member):
        panel = answer_to(await club.tap(member, hub, "Ladder"))
        assert panel.ephemeral
        return panel

    assert not buttons(await home(club.ann))
    await club.tap(club.admin, await home(club.admin))
    for member in league.members:
        assert "You are in" in answer_to(await club.tap(member, await home(member))).content
    assert "has started" in answer_to(await club.tap(club.admin, await home(club.admin), "Start")).content

    panel = await home(club.ann)
    challenge, report = menus(panel)
    await club.ann.select(panel, [challenge.options[0].value], custom_id=challenge.custom_id)
    assert league.pinged_by("challenges") == {club.bob.id}
    form = await club.ann.select(panel, [report.options[0].value], custom_id=report.custom_id)
    await club.ann.submit_modal(form, {"winner": [report.options[0].value], "score": "3 : 1"})
    assert "Bob beat Ann, 3–1" in league.said("reports:")[0].content
    await club.tap(club.bob, league.said("reports:")[0])
    assert ranked(answer_to(await club.tap(club.ann, panel, "Standings")).content) == ["Bob", "Ann"]

    asked = await club.tap(club.admin, await home(club.admin), "Another ladder")
    assert "**Chess ladder**" in answer_to(await club.admin.submit_modal(asked, {"game": "Chess"})).content
    assert "Join" in buttons(await league.choose(club.ann, await home(club.ann), "Chess ladder"))
    assert league.now(hub).content == "Hub"
    schema.check(club.env.http_requests)
