import pytest

from bot.campaigns.screens import bracket_post, standings_post
from bot.games.screens import pictures
from bot.runtime import sweep
from tests.club import DAY


@pytest.fixture(autouse=True)
def _daily_heartbeat(monkeypatch):
    """Seasons last months, and a beat every half hour would be most of what these tests do."""
    monkeypatch.setattr(sweep, "HEARTBEAT", DAY)


@pytest.fixture(autouse=True)
def _blank_pictures(request, monkeypatch):
    """Drawing is slow, and only the tests of what people see look at it."""
    if request.path.name == "test_seeing.py":
        return
    monkeypatch.setattr(standings_post, "draw_standings", lambda *_: b"picture")
    monkeypatch.setattr(bracket_post, "draw_bracket", lambda *_: b"picture")
    monkeypatch.setattr(pictures, "draw_board", lambda *_: b"picture")
