"""Configuration, from the environment or `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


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

    @field_validator("speedboss_database")
    @classmethod
    def _home(cls, path: Path) -> Path:
        return path.expanduser()
