import pytest

from bot.games.screens import story


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing is most of the cost of a test that never looks."""
    monkeypatch.setattr(story, "draw_board", lambda *_: b"picture")
