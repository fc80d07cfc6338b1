"""Challenges, votes and offers to stop."""

from bot.channel.wording.words import in_game_language, shown
from bot.features.games.engine.actions import offer_lapses_at
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import who
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import listing

UPHELD = N_("It is not in my dictionary, so it is withdrawn.")


@in_game_language
def stands(record: GameRecord, word: str) -> Content:
    text = _(
        "Challenged: **{word}** stands. The challenge costs nothing.", word=shown(record.play, word)
    )
    return Content(f"📖 {text}")


@in_game_language
def allowed(record: GameRecord, word: str) -> Content:
    return Content("📖 " + _("The table allowed “{word}”.", word=shown(record.play, word)))


@in_game_language
def offer(record: GameRecord) -> Content:
    game = record.play
    others = [seat for seat in game.people_playing() if seat not in game.stop_votes]
    names = listing(who(record, seat) for seat in others)
    question = _("Stop here, with no winner and no rating? Waiting for {names}.", names=names)
    when = f"<t:{round(offer_lapses_at(record))}:R>"
    return Content(
        f"🤝 {question} " + _("The offer lapses with the next word, or {when}.", when=when),
        [record.user_in(seat) for seat in others if len(game.stop_votes) == 1],
        buttons=[Button(_("Agree to stop"), "agree", (record.id,))],
    )
