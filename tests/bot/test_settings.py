from pathlib import Path

import pytest

from bot.settings import Settings

PATH = r"C:\bots\new\tables\speedboss.db"


@pytest.mark.parametrize(
    "typed", [PATH, f'"{PATH}"', f"'{PATH}'", f"“{PATH}”", '"' + PATH.replace("\\", "\\\\") + '"']
)
def test_a_windows_path_is_that_path_however_it_is_quoted(typed, tmp_path, monkeypatch):
    monkeypatch.delenv("SPEEDBOSS_DATABASE", raising=False)
    (tmp_path / "settings").write_text(f"SPEEDBOSS_DATABASE={typed}\nDISCORD_TOKEN=“abc”\n", encoding="utf-8")
    settings = Settings(_env_file=tmp_path / "settings")
    assert (settings.speedboss_database, settings.discord_token.get_secret_value()) == (Path(PATH), "abc")
