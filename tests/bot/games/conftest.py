import pytest

from bot.games.screens import pictures


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing is most of the cost of a test that never looks."""
    monkeypatch.setattr(pictures, "draw_board", lambda *_: b"picture")
