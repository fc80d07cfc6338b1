"""Settings: the environment wins, then `.env` in the working folder, then the saved token."""

import os
import re
from pathlib import Path

import platformdirs
from dotenv import dotenv_values, set_key

from bot.errors import SetupError

APP = "wordchain"
DISCORDS_LIMIT = 50


def saved_settings() -> Path:
    return platformdirs.user_config_path(APP, appauthor=False) / "settings.env"


def token() -> str | None:
    found = _setting("DISCORD_TOKEN")
    return clean_token(*found) if found else None


def required_token() -> str:
    if found := token():
        return found
    raise SetupError("DISCORD_TOKEN is not set. Run `wordchain` and paste it, or put it in .env.")


def clean_token(text: str, source: str) -> str:
    if "\x16" in text:
        raise SetupError(
            "Ctrl+V did not paste the token in this console.\n"
            "Start the bot again, and paste with a right click."
        )
    bare = text.strip().strip("\"'“”‘’<>").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[\w.-]+", bare, re.ASCII):
        raise SetupError(
            f"The token in {source} has spaces or other characters that no token has.\n"
            "Copy it again from the Bot page of Discord's developer portal."
        )
    return bare


def database_path() -> Path:
    found = _setting("WORDCHAIN_DB")
    if not found:
        return platformdirs.user_data_path(APP, appauthor=False) / "wordchain.db"
    path, source = found
    if not path.isprintable():
        raise SetupError(
            f"WORDCHAIN_DB in {source} has a control character in it. "
            "Inside double quotes a backslash is an escape: leave the quotes out."
        )
    return Path(path).expanduser()


def requests_per_second() -> int:
    text, source = _setting("WORDCHAIN_REQUESTS_PER_SECOND") or (str(DISCORDS_LIMIT), "")
    if not re.fullmatch(r"0*[1-9]\d*", text, re.ASCII):
        raise SetupError(
            f"WORDCHAIN_REQUESTS_PER_SECOND in {source} must be a whole number from 1 up, in "
            f"digits only. Leave it empty for Discord's usual {DISCORDS_LIMIT}."
        )
    return int(text.lstrip("0")[:15])  # any more digits mean no limit just as well


def save_token(text: str) -> Path:
    """An empty text clears the saved token."""
    path = saved_settings()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        set_key(path, "DISCORD_TOKEN", text)
    except OSError as error:
        raise SetupError(f"Could not save the token in {path}: {error.strerror}.") from None
    return path


def token_is_the_saved_one() -> bool:
    found = _setting("DISCORD_TOKEN")
    return found is not None and found[1] == str(saved_settings())


def _setting(name: str) -> tuple[str, str] | None:
    """A value, and where it was found. An empty value counts as not set."""
    if value := os.environ.get(name, "").strip():
        return value, "the environment"
    for path in (Path(".env"), saved_settings()):
        if value := _read(path).get(name, "").strip():
            return value, str(path)
    return None


def _read(path: Path) -> dict[str, str]:
    try:
        values = dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"Could not read {path}: {error.strerror}.") from None
    return {name.upper(): value for name, value in values.items() if value}
