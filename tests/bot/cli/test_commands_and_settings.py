import io
import subprocess
import sys

import pytest

from bot.cli import config, judge_command, main
from bot.errors import SetupError

GAME = '[["gate","earth","tower","rose"],3]'


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(config, "saved_settings", lambda: tmp_path / "config/settings.env")
    for name in ("DISCORD_TOKEN", "WORDCHAIN_DB"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def test_judge_reads_standard_input():
    output = subprocess.check_output([sys.executable, "-m", "bot", "judge"], input=GAME, text=True)
    assert output == "[3, 3]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_judge_reads_a_file_as_windows_saves_it(home, capsys, encoding):
    (home / "game.json").write_bytes(f"{GAME}\r\n".encode(encoding))
    assert main(["judge", "game.json"]) == 0
    assert capsys.readouterr().out == "[3, 3]\n"


@pytest.mark.parametrize(("words", "result"), [("gate earth tower", "[3, 3]"), ("gate", "[]")])
def test_judge_takes_words_as_arguments(capsys, words, result):
    assert main(["judge", "--players", "3", *words.split()]) == 0
    assert capsys.readouterr().out == f"{result}\n"


@pytest.mark.parametrize(
    ("arguments", "data", "cause"),
    [
        ([], b"", "empty"),
        ([], b'[["gate"], 3', "ends too early"),
        ([], "[[“gate”], 3]".encode(), "unexpected '“' at line 1, column 3"),
        ([], b'[["caf\xe9"], 3]', "not UTF-8"),
        ([], b'["gate", 3]', "a list of words and a number"),
        ([], b'{"words": []}', "a list of words and a number"),
        pytest.param([], b"[" * 100_000, "a list of words and a number", id="deep"),
        ([], b'[["gate"], 0]', "at least 1 player"),
        ([], b'[["gate"], 2.5]', "whole number"),
        ([], b'[["gate", "e\\nx"], 2]', "word 2 must be letters"),
        pytest.param([], b" " * (judge_command.MAX_BYTES + 1), "limit of 16 MB", id="huge"),
        (["absent.json"], b"", "No such file"),
        (["gate", "earth"], b"", "need --players"),
        (["--players", "three", "gate"], b"", "invalid int value"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(monkeypatch, capsys, arguments, data, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert main(["judge", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_the_environment_wins_then_dot_env_then_the_saved_token(home, monkeypatch):
    assert config.token() is None
    config.save_token("saved")
    (home / ".env").write_text("DISCORD_TOKEN=\n")
    assert config.token() == "saved"
    (home / ".env").write_text("DISCORD_TOKEN=local\n")
    assert config.token() == "local"
    monkeypatch.setenv("DISCORD_TOKEN", "exported")
    assert config.token() == "exported"


@pytest.mark.parametrize(
    "line",
    [
        "\ufeffDISCORD_TOKEN=a.b-c\r\n",
        'export DISCORD_TOKEN = "a.b-c"  # mine',
        "DISCORD_TOKEN=“a.b-c”",
        "DISCORD_TOKEN=Bot a.b-c ",
        "DISCORD_TOKEN=<a.b-c>",
        "discord_token=a.b-c\u00a0",
    ],
)
def test_a_token_as_people_save_it(home, line):
    (home / ".env").write_bytes(line.encode())
    assert config.token() == "a.b-c"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("DISCORD_TOKEN=secret".encode("utf-16"), "Save it again as UTF-8"),
        (b"DISCORD_TOKEN=sec ret", "has spaces"),
        (b'WORDCHAIN_DB="C:\\new\\games.db"', "leave the quotes out"),
    ],
)
def test_a_settings_file_that_cannot_work_names_the_cause(home, data, cause):
    (home / ".env").write_bytes(data)
    with pytest.raises(SetupError, match=cause) as error:
        config.token(), config.database_path()
    assert "sec" not in str(error.value)


def test_notepads_extra_extension_is_pointed_out(home, capsys):
    (home / ".env.txt").write_text("DISCORD_TOKEN=abc")
    assert main(["run"]) == 2
    assert "rename it to .env" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "limit"), [("", 50), (" 1200 ", 1200), ("9" * 5000, 10**15 - 1)])
def test_the_request_limit(monkeypatch, text, limit):
    monkeypatch.setenv("WORDCHAIN_REQUESTS_PER_SECOND", text)
    assert config.requests_per_second() == limit


@pytest.mark.parametrize("text", ["0", "-5", "fifty", "1,200", "2.5", "nan"])
def test_a_bad_request_limit_is_named(monkeypatch, capsys, text):
    monkeypatch.setenv("DISCORD_TOKEN", "abc")
    monkeypatch.setenv("WORDCHAIN_REQUESTS_PER_SECOND", text)
    monkeypatch.setattr("bot.cli.run.run", None)
    assert main(["run"]) == 2
    assert "WORDCHAIN_REQUESTS_PER_SECOND in the environment" in capsys.readouterr().err


def test_judge_in_another_language(capsys):
    assert main(["judge", "--language", "vi", "--players", "2", "học sinh", "hoa hồng"]) == 0
    assert capsys.readouterr().out == "[2, 2]\n"
    assert main(["judge", "--language", "xx"]) == 2
    assert "known: en, vi" in capsys.readouterr().err
