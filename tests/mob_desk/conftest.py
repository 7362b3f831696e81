import random
import secrets

import pytest


@pytest.fixture(autouse=True)
def _same_recruits(monkeypatch):
    """Starting XP is the same in every run, as the games' seeds are."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(2).randrange)
