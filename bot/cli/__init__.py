"""The command line. Discord is imported only by the commands that need it, so `judge` is quick."""

import argparse
import io
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from bot import __version__
from bot.cli import config, first_run
from bot.cli.judge_command import EXAMPLE, judge
from bot.errors import SetupError
from referee.languages import LANGUAGES

NO_DEMO = 'The demo is not installed. Install again with [demo], as in: pip install ".[demo]"'


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SetupError(f"{self.prog}: {message}")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="wordchain",
        description="A word-chain referee for Discord. With no command it runs the bot, "
        "and first asks for a token if none is set.",
    )
    parser.add_argument("--version", action="version", version=f"wordchain {__version__}")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord")
    commands.add_parser("doctor", help="check the set-up, and say how to fix it")
    commands.add_parser("health", help="exit with 0 if the running bot is well, and else say why")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.add_argument("--force", action="store_true", help="overwrite FILE")
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="leave it out to list the bot's own"
    )
    commands.add_parser("adopt", help="hand the database over to a new Discord application")
    demo = commands.add_parser("demo", help="play in your browser, with no token and no Discord")
    demo.add_argument("--port", type=int, default=0, help="the loopback port (default: a free one)")
    judging = commands.add_parser("judge", help="print [player, position] of the first mistake")
    judging.add_argument("--players", type=int, help="how many play; needed for plain words")
    judging.add_argument(
        "--explain", action="store_true", help="say in a sentence who slipped, where and why"
    )
    judging.add_argument(
        "--language",
        default="en",
        help=f"one of {', '.join(LANGUAGES)} (default: en). A Vietnamese move holds a space. "
        'Put each one in quotes: "học sinh" "sinh viên"',
    )
    judging.add_argument(
        "input",
        nargs="*",
        help=f"a file holding {EXAMPLE} (default: standard input). With --players, give the "
        "words here, or in a file or a pipe, with spaces, commas or line breaks between them",
    )
    puzzle = commands.add_parser("daily", help="print a day's puzzle as JSON")
    puzzle.add_argument("--date", metavar="YYYY-MM-DD", help="the day (default: today, in UTC)")
    puzzle.add_argument("--language", default="en", help="a language's code (default: en)")
    puzzle.add_argument("--solve", action="store_true", help="add a route that makes par")
    return parser


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a server's name, in an old Windows console
    try:
        arguments = _parser().parse_args(argv)
        if arguments.command == "judge":
            _judge(arguments)
        elif arguments.command == "daily":
            _daily(arguments)
        elif arguments.command == "doctor":
            return _doctor()
        elif arguments.command == "health":
            return _health()
        elif arguments.command in ("backup", "restore", "adopt"):
            _look_after_database(arguments)
        elif arguments.command == "demo":
            _demo(arguments.port)
        else:
            _run(may_ask=arguments.command is None)
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    return 0


def _run(*, may_ask: bool) -> None:
    can_go_on = may_ask and (find_spec("simcord") or (sys.stdin and sys.stdin.isatty()))
    token = config.token() or (can_go_on and first_run.ask_for_token())
    if token:
        from bot.cli.run import run

        run(token, config.database_path(), config.requests_per_second())
    elif may_ask and find_spec("simcord"):
        _demo(port=0)
    else:
        raise SetupError(f"DISCORD_TOKEN is not set.\n{first_run.how_to_set_a_token()}")


def _judge(arguments: argparse.Namespace) -> None:
    print(judge(arguments.input, arguments.players, arguments.language, explain=arguments.explain))


def _daily(arguments: argparse.Namespace) -> None:
    from bot.cli.daily_command import daily

    text = daily(arguments.date, arguments.language, solve=arguments.solve)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8, whatever the system's code page.
    print(text)


def _doctor() -> int:
    from bot.cli.doctor import Doctor

    doctor = Doctor()
    doctor.examine()
    return int(doctor.has_failed)


def _health() -> int:
    from bot.cli.health import problems

    try:
        found = problems(config.database_path())
    except SetupError as error:  # Docker reserves status 2.
        found = [str(error)]
    print("\n".join(found) or "The bot is well.")
    return int(bool(found))


def _look_after_database(arguments: argparse.Namespace) -> None:
    from bot.cli.backups import adopt, backup, restore

    database = config.database_path()
    if arguments.command == "backup":
        print(backup(database, arguments.file, force=arguments.force))
    elif arguments.command == "restore":
        print(restore(database, arguments.file, config.backups()))
    else:
        print(adopt(database))


def _demo(port: int) -> None:
    if not find_spec("simcord"):
        raise SetupError(NO_DEMO)
    from bot.cli.demo import demo

    demo(port)
