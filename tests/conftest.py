import logging
import os

import pytest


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
async def club(logged_errors):
    # Imported here, so that the rules' tests run without the bot.
    import discord
    import simcord

    from tests.club import Club, new_bot

    async with simcord.run(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=60) as env:
        try:
            yield Club(env)
        finally:
            await env.bot.sweep.sleep()
            await env.bot.host.close()
