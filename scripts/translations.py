"""Brings each .po file up to date with the code, and compiles it. See docs/developing.md."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.client import COGS
from bot.platform.i18n import LOCALES
from referee.languages import LANGUAGES
from referee.options import DECLARED, GAME_OPTIONS


def command_texts() -> Iterator[str]:
    for top in (command for cog in COGS for command in cog.__cog_app_commands__):
        for command in (top, *getattr(top, "commands", ())):
            yield command.description
            for option in command.parameters if isinstance(command, app_commands.Command) else ():
                yield option.description
                yield from (choice.name for choice in option.choices if option.name != "language")


def marked(path: Path) -> Iterator[tuple[str | tuple[str, ...], list[str]]]:
    """Each message, and any comment above it. Before Python 3.12, Babel skips f-strings."""
    source = path.read_text("utf-8")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "n_"):
            texts = tuple(str(arg.value) for arg in node.args if isinstance(arg, ast.Constant))
            _, _, comment = source.splitlines()[node.lineno - 2].partition("# Translators: ")
            if texts:
                yield texts if len(texts) > 1 else texts[0], [comment] if comment else []


def template() -> Catalog:
    catalogue = Catalog()
    for path in sorted(LOCALES.parents[1].rglob("*.py")):
        for message, comments in marked(path):
            catalogue.add(message, auto_comments=comments)
    for text in command_texts():
        catalogue.add(text, auto_comments=["In a command: 100 characters at most."])
    for name in GAME_OPTIONS:
        catalogue.add(DECLARED[name].label, auto_comments=["The label of an option in a form."])
    return catalogue


def read(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    if not path.exists():
        return Catalog(code, header_comment="# Made by a model. No native speaker has reviewed it.")
    return read_po(io.BytesIO(path.read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    with Path(LOCALES, f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, sort_output=True, ignore_obsolete=True)
    (LOCALES / f"{code}.mo").write_bytes(compiled(read(code)))


def main() -> None:
    wanted = template()
    for code in LANGUAGES.keys() - {"en"}:
        catalogue = read(code)
        catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        save(code, catalogue)


if __name__ == "__main__":
    main()
