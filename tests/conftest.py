import logging
import os
import random
import secrets

import discord
import pytest
import simcord


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    """No test may find a developer's token or database, in the environment or in `.env`."""
    for name in [name for name in os.environ if name.upper() in ("DISCORD_TOKEN", "SPEEDBOSS_SHARDS")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SPEEDBOSS_DATABASE", str(tmp_path / "speedboss.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def logged_errors():
    """A test that expects errors takes them out of this list."""

    class Keep(logging.Handler):
        def emit(self, record):
            errors.append(self.format(record))

    errors = []
    handler = Keep(logging.ERROR)
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors, "\n".join(errors)


@pytest.fixture
async def env(logged_errors, monkeypatch):
    """simcord's plugin gives its virtual clock to any test that has this fixture."""
    # Imported here, so that the rules' tests run without the bot.
    from bot.games.actions.lobby import visibility
    from tests.club import DAY, new_bot

    # Tests let lobbies stand for days, and each look at one costs a round of the simulator.
    monkeypatch.setattr(visibility, "LONGEST_UNSEEN", DAY)
    # Games get the same seeds in every run.
    monkeypatch.setattr(secrets, "token_bytes", random.Random(1).randbytes)
    env = simcord.Env(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=30)
    await env.start()
    yield env
    # A use case that a test calls directly starts work that simcord does not know of.
    await env.bot.tasks.finish(30)
    await env.shutdown()
    await env.bot.host.close()
    env._raise_errors_since(env._errors_acknowledged)


@pytest.fixture
async def club(env):
    from tests.club import Club

    club = Club(env)
    await env.settle()
    return club


@pytest.fixture(autouse=True)
def patient_commands(monkeypatch):
    """On a busy machine, a command would answer in public or in private by chance."""
    monkeypatch.setattr("bot.runtime.waits._MOMENT", 1)
