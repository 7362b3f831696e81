import random
import secrets

import pytest

from bot.render.cards import roster
from tests.bot.campaigns.conftest import _blank_pictures, _daily_heartbeat  # noqa: F401


@pytest.fixture(autouse=True)
def _same_recruits(monkeypatch):
    """Starting XP is the same in every run, as the games' seeds are."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(2).randrange)


@pytest.fixture(autouse=True)
def _blank_cards(request, monkeypatch):
    """Drawing is slow, and only the tests of what people see look at it."""
    if request.path.name != "test_seeing.py":
        monkeypatch.setattr(roster, "draw_card", lambda _: b"picture")
        monkeypatch.setattr(roster, "draw_sheet", lambda _: b"sheet")
