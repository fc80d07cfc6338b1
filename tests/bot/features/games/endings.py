"""Shorthand for the tests of endings and recaps."""

import re

from referee.word_lists import word_list

RATED = "gate earth hat top"


def line_with(message, text):
    return "\n".join(line for line in message.content.splitlines() if text in line)


def suggested(club):
    return re.findall(r"could have said \*\*(.+?)\*\*", club.ending.content)


def everyday(start, language="en"):
    return list(word_list(f"{language}-everyday").starting(start))


async def crowd(club, size):
    club.people += [club.member(f"guest{n}") for n in range(len(club.people), size)]
    await club.env.settle()


async def say(club, *turns):
    for person, word in turns:
        await club.wait(6)
        await person.send(club.channel, word)


async def block(club, words, **options):
    await club.slash(club.mod, "words block", word=words, **options)
    await club.wait(5)


async def answer_round(club, people):
    """Each answers with an everyday word, and the first with the best. Gives the words."""
    game, number = club.game, club.game.round
    words = {len(word): word for word in everyday(game.link) if game.would_count(word)}
    ranked = sorted(words.values(), key=lambda w: game.mode.points_for(game, w, is_vouched_for=0))
    chosen = [ranked[-1], *ranked[: len(people) - 1]][: len(people)]
    for person, word in zip(people, chosen, strict=True):
        await person.slash(club.channel, "play", word=word)
    while game.round == number and not game.ended:
        await club.wait(5)
    return chosen
