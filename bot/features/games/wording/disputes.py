"""Challenges, votes and offers to stop."""

from bot.channel.wording.words import in_game_language, shown
from bot.features.games.engine import stop_votes
from bot.features.games.engine.record import GameRecord
from bot.features.games.wording.players import who
from bot.platform.buttons import Button
from bot.platform.content import Content
from bot.platform.i18n import N_, _
from bot.platform.names import listing
from bot.times import countdown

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
    question = _(
        "Stop here, with no winner and no rating? Waiting for {names}.", names=_awaited(record)
    )
    when = countdown(stop_votes.lapses_at(record))
    return Content(
        f"🤝 {question} " + _("The offer lapses with the next word, or {when}.", when=when),
        [record.user_in(seat) for seat in _undecided(record)],
        buttons=[agree_button(record)],
    )


@in_game_language
def lapsed(record: GameRecord) -> Content:
    return Content("🤝 " + _("The offer to stop has lapsed."))


@in_game_language
def agreed(record: GameRecord) -> Content:
    return Content("🤝 " + _("The offer to stop was accepted."))


def counted(record: GameRecord) -> Content:
    return Content(_("Your vote is counted. Waiting for {names}.", names=_awaited(record)))


def agree_button(record: GameRecord) -> Button:
    return Button(_("Agree to stop"), "agree", (record.id,))


def _undecided(record: GameRecord) -> list[int]:
    """If all who had yet to agree have left, one more press from anyone else settles it."""
    people = record.play.people_playing()
    return [seat for seat in people if seat not in record.play.stop_votes] or people


def _awaited(record: GameRecord) -> str:
    return listing(who(record, seat) for seat in _undecided(record))
