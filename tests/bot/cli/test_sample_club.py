"""The demo's club and its page's parts, without a browser."""

from datetime import UTC, datetime

import pytest

from bot.app import build
from bot.cli.demo import club, slash
from bot.cli.demo.markup import to_html
from rules.core.model import RefusedError
from tests.inline_workers import InlineWorkers


@pytest.fixture(autouse=True)
def _no_processes(monkeypatch):
    def build_inline(settings):
        bot = build(settings)
        bot.host.workers = InlineWorkers()
        return bot

    monkeypatch.setattr(club, "build", build_inline)


async def test_a_mode_goes_straight_to_the_visitors_turn_and_commands_are_typed_as_in_discord():
    async with club.sample_club("rolling-road") as sample:
        you, channel = sample.you, sample.channel
        turn = (await you.posts())[-1]
        assert you.places[turn.place].is_thread
        assert you.member.mention in turn.text
        assert turn.highlighted

        assert "/game new pit-race " in [hint[0] for hint in await slash.hints(you, channel, "/game new pit")]
        for line, why in (
            ("/nonsense", "no command"),
            ("/roll", "needs dice"),
            ("/game new mode: brawl opponent: Nobody", "Gazrukk"),
            ("/mob import", "needs a file"),
        ):
            with pytest.raises(RefusedError, match=why):
                await slash.run(you, channel, line)


def test_a_message_stays_text_on_the_page():
    text = "**<img src=x onerror=go()>** <@7> [here](javascript:go())\n```<b>```"
    html = to_html(text, {"7": "<i>"}, datetime.now(UTC))
    assert "<strong>&lt;img" in html
    assert "@&lt;i&gt;" in html
    assert not any(tag in html for tag in ("<img", "<i>", "<b>", "<a "))
