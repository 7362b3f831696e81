import pytest

from bot.chat import story


@pytest.fixture
def no_pictures(monkeypatch):
    """Drawing is most of the cost of a test that never looks."""
    monkeypatch.setattr(story, "draw_board", lambda *_: b"picture")
