"""Reads a slash command that was typed as text."""

import re
from typing import Any

import discord
from discord import app_commands

Command = app_commands.Command[Any, ..., Any]
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def usage(command: Command) -> dict[str, Any]:
    options = [
        {"name": option.name, "choices": [choice.value for choice in option.choices]}
        | {"type": option.type.name, "isCompleted": option.autocomplete}
        | ({"choices": ["True", "False"]} if option.type.name == "boolean" else {})
        for option in command.parameters
    ]
    return {"name": command.qualified_name, "help": command.description, "options": options}


def parse(
    text: str, commands: list[Command], named: dict[str, Any]
) -> tuple[Command, dict[str, Any]]:
    """`named` holds the people, roles and #channels by lower-case name, and a file as `attached`.

    A ValueError says what is wrong.
    """
    head, *pairs = re.split(r"\s+(\w+)\s*:", " ".join(text.removeprefix("/").split()))
    command = next(
        (c for c in commands if f"{head.lower()} ".startswith(f"{c.qualified_name} ")), None
    )
    if not command:
        raise ValueError(f"There is no command /{head}. Type / to see them all.")
    given = dict(zip(map(str.lower, pairs[::2]), map(str.strip, pairs[1::2]), strict=True))
    if bare := head[len(command.qualified_name) :].strip():
        given[next((option.name for option in command.parameters), bare)] = bare
    values = {}
    for file in (
        o for o in command.parameters if o.type is discord.AppCommandOptionType.attachment
    ):
        if "attached" in named:
            given[file.name] = "attached"
        elif file.required or file.name in given:
            raise ValueError(f"/{command.qualified_name} needs a file. Press 📎 to attach one.")
    for name, value in given.items():
        if not (option := command.get_parameter(name)):
            raise ValueError(f"/{command.qualified_name} has no option {name}.")
        try:
            values[name] = _value(option, value, named)
        except (KeyError, ValueError):
            raise ValueError(f"“{value}” is no value for {name}: {option.description}.") from None
    if missing := [o.name for o in command.parameters if o.required and o.name not in values]:
        raise ValueError(f"/{command.qualified_name} needs {missing[0]}.")
    return command, values


def _value(option: app_commands.Parameter, text: str, named: dict[str, Any]) -> Any:
    match option.type:
        case discord.AppCommandOptionType.integer:
            least, most = option.min_value, option.max_value
            if least is not None and most is not None and not least <= int(text) <= most:
                raise ValueError(text)
            return int(text)
        case discord.AppCommandOptionType.boolean:
            return _BOOLEANS[text.lower()]
        case discord.AppCommandOptionType.string:
            choices = {str(choice.value).lower(): choice.value for choice in option.choices}
            return choices[text.lower()] if choices else text
        case discord.AppCommandOptionType.channel:
            return named["#" + text.lower().removeprefix("#")]
    return named[text.lower().removeprefix("@")]
