"""Settings: the environment wins, then `.env` in the working folder, then the saved token."""

import os
import re
import urllib.parse
from contextlib import suppress
from pathlib import Path

import platformdirs
from dotenv import dotenv_values, set_key

from bot.errors import SetupError

APP = "wordchain"
DISCORDS_LIMIT = 50
LONGEST_LINK = 300
REJECTED = "REJECTED_TOKEN"
_WRAPPERS = "\"'“”‘’<>"
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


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
    bare = text.strip().strip(_WRAPPERS).removeprefix("Bot ").strip()
    if not re.fullmatch(r"[\w.-]+", bare, re.ASCII):
        raise SetupError(
            f"The token in {source} has spaces or other characters that no token has.\n"
            "Copy it again from the Bot page of Discord's developer portal."
        )
    return bare


def database_path() -> Path:
    from bot.db.database import check_links  # Most commands need no database.

    check_links(path := _chosen_database())
    return path


def _chosen_database() -> Path:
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
    return _number("WORDCHAIN_REQUESTS_PER_SECOND", least=1, default=DISCORDS_LIMIT)


def backups() -> int:
    from bot.db.copies import USUAL_DAYS  # Most commands need no database.

    return _number("WORDCHAIN_BACKUPS", least=0, default=USUAL_DAYS)


def metrics_address() -> tuple[str, int] | None:
    if not (found := _setting("WORDCHAIN_METRICS_PORT")) or found[0].lower() in _OFF:
        return None
    parts = re.fullmatch(r"(?:([\w.-]+):|\[([\da-fA-F:.]+)\]:)?(\d{1,5})", found[0], re.ASCII)
    if not (parts and 0 < int(parts[3]) < 2**16):
        raise SetupError(
            f"WORDCHAIN_METRICS_PORT in {found[1]} must be a port from 1 to 65535, such as 9100, "
            "or an address and a port, such as 0.0.0.0:9100. Leave it empty for no metrics."
        )
    return parts[1] or parts[2] or "127.0.0.1", int(parts[3])


def proxy() -> str | None:
    """discord.py ignores HTTPS_PROXY, unlike most programs, so it has to be told."""
    from urllib.request import proxy_bypass  # It is slow to load, and most commands are offline.

    text, source = _setting("HTTPS_PROXY") or _setting("https_proxy") or ("", "")
    if not text or proxy_bypass("discord.com"):
        return None
    address = text if "://" in text else f"http://{text}"
    with suppress(ValueError):
        parts = urllib.parse.urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address
    raise SetupError(f"HTTPS_PROXY in {source} must be an address such as http://proxy:3128.")


def wants_message_content() -> bool:
    text, source = _setting("WORDCHAIN_MESSAGE_CONTENT") or ("on", "")
    if text.lower() not in _ON + _OFF:
        raise SetupError(f"WORDCHAIN_MESSAGE_CONTENT in {source} must be on or off.")
    return text.lower() in _ON


def privacy_url() -> str:
    text, source = _setting("WORDCHAIN_PRIVACY_URL") or ("", "")
    url = text.strip(_WRAPPERS)
    if text and not (re.fullmatch(r"(?i)https?://[^\s<>/][^\s<>]*", url) and _is_short_line(url)):
        raise SetupError(
            f"WORDCHAIN_PRIVACY_URL in {source} must be a web address that starts with https://, "
            f"with no spaces and at most {LONGEST_LINK} characters."
        )
    return url


def contact() -> str:
    text, source = _setting("WORDCHAIN_CONTACT") or ("", "")
    if not _is_short_line(text):
        raise SetupError(
            f"WORDCHAIN_CONTACT in {source} must be one line of at most {LONGEST_LINK} characters, "
            "such as a web address or an email address."
        )
    return text if " " in text else text.strip(_WRAPPERS)


def save_token(text: str, name: str = "DISCORD_TOKEN") -> Path:
    path = saved_settings()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        set_key(path, name, text)
    except OSError as error:
        raise SetupError(f"Could not save the token in {path}: {error.strerror}.") from None
    return path


def set_token_aside(text: str) -> Path:
    """The next start then asks for a token, and the host can still get this one back."""
    save_token(text, REJECTED)
    return save_token("")


def token_is_the_saved_one() -> bool:
    found = _setting("DISCORD_TOKEN")
    return found is not None and found[1] == str(saved_settings())


def _number(name: str, *, least: int, default: int) -> int:
    text, source = _setting(name) or (str(default), "")
    text = "0" if text.lower() in _OFF else text
    # Any more digits mean no limit just as well.
    number = int(text.lstrip("0")[:15] or 0) if text.isascii() and text.isdigit() else -1
    if number < least:
        raise SetupError(
            f"{name} in {source} must be a whole number from {least} up, in digits only. "
            f"Leave it empty for the usual {default}."
        )
    return number


def _is_short_line(text: str) -> bool:
    return len(text) <= LONGEST_LINK and text.isprintable()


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
