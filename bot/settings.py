"""Configuration, from the environment or `.env`."""

import re
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

# Between double quotes, `.env` takes the `\n` of `C:\new` for a line break. No path holds one.
_ESCAPES = {ord(control): f"\\{letter}" for control, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    speedboss_database: Path = Field(default_factory=lambda: user_data_path("speedboss") / "speedboss.db")
    speedboss_shards: int = Field(default=1, ge=1)

    @field_validator("discord_token", "speedboss_database", "speedboss_shards", mode="before")
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """Docker's env files and Windows' `set` keep quotes, and some editors curl them."""
        quoted = isinstance(value, str) and re.fullmatch(r"""\s*["'“‘](.*)["'”’]\s*""", value)
        return quoted[1] if quoted else value

    @field_validator("speedboss_database")
    @classmethod
    def _home(cls, path: Path) -> Path:
        return Path(str(path).rstrip().translate(_ESCAPES).lstrip()).expanduser()
