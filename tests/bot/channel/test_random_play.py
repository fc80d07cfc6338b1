"""Seeded random play through the real bot, with restarts and failing requests thrown in."""

import random

import pytest

from bot.features.standings.store import Standings
from referee.words import word_tiers
from tests.bot.club import labels

OPTIONS = {
    "timer": [0, 10, 200],
    "dictionary": [False, True],
    "computers": [0, 0, 1],
    "twist": ["none", "longer", "last-two", "banned", "required"],
    "thread": [False, False, True],
}
EXTRAS = [
    {},
    {"lives": 3},
    {"lives": 3},
    {"rounds": 3},
    {"mode": "blitz", "timer": 20},
    {"mode": "party", "timer": 20, "dictionary": True},
    {"mode": "teams", "lives": 2, "computers": 1},
    {"theme": "food", "lives": 2},
    {"language": "ru", "lives": 2},
]
COMMANDS = ["status", "leavegame", "joingame", "challenge", "challenge", "hint"]


async def do_something(club, rng):
    person, tables = rng.choice(club.people), list(club.bot.registry.by_channel.values())
    if not tables:
        options = {name: rng.choice(values) for name, values in OPTIONS.items()}
        await club.start(rng.randint(1, 4), **options | rng.choice(EXTRAS))
        return
    table = rng.choice(tables)
    game = table.play
    channel = next(
        c for c in [club.channel, *club.channel.threads] if c.id == table.record.channel_id
    )
    asked = [table.record.user_in(seat) for seat in game.asked]
    on_turn = next((p for p in club.people if p.id in asked), person)
    legal = next(game.unused_on(word_tiers.familiar(game.options), game.demand), "zzz")
    buttons = [(post, label) for post in club.posts(channel)[-4:] for label in labels(post)]
    match rng.randrange(26):
        case 0 | 1:
            await on_turn.send(
                channel, rng.choice(["ox", legal + legal, "hm?", "so what now", "nice"])
            )
        case 2:
            await person.send(channel, legal)
        case 3 | 4 | 5:
            await club.wait(rng.choice([0.3, 2, 2, 11, 125]))
        case 6 | 7 if buttons:
            post, label = rng.choice(buttons)
            await person.click(post, label=label)
        case 8:
            await person.slash(channel, rng.choice(COMMANDS))
        case 11 | 12:
            await on_turn.send(channel, legal + legal)
            await person.slash(channel, rng.choice(COMMANDS))
        case 13:
            await on_turn.edit(await on_turn.send(channel, legal + legal[-1]), legal)
        case 14:
            await on_turn.slash(channel, "play", word=legal)
        case 15:
            await person.slash(channel, "stopgame", vote=True)
        case 9:
            club.env.inject_error("*", "/channels/*", status=503, times=rng.randint(1, 2))
        case 10:
            async with club.downtime():
                await on_turn.send(channel, rng.choice([legal, "ox", "is it down"]))
        case _:
            await on_turn.send(channel, legal)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_every_game_ends_once_and_counts_once(club, seed):
    rng = random.Random(seed)
    for _ in range(120):
        await do_something(club, rng)
    await club.wait(3 * 3600)

    assert not club.bot.registry.tables
    ids = club.store.db.execute("SELECT id FROM games").fetchall()
    records = [club.store.games.load(game_id) for (game_id,) in ids]
    channels = {channel.id: channel for channel in [club.channel, *club.channel.threads]}
    for record in records:
        for place in {record.channel_id, record.home_id} - {None}:
            buttons = [
                p.components[0].children[0] for p in club.posts(channels[place]) if p.components
            ]
            assert sum(button.custom_id == f"wc:rematch:{record.id}" for button in buttons) == 1
    for person in club.people:
        played = sum(person.id in record.users for record in records)
        assert Standings(club.store.db).of(club.guild.id, person.id).games == played
