"""Why a command or a button can be turned down, in both a game and an endless chain."""

from bot.platform.i18n import N_

CATCHING_UP = N_("I am catching up on this channel after being away. Try again in a moment.")
OLD_GAME = N_("That game is over. Start a new one with `/startgame`.")
OLD_TURN = N_("That turn is over. `/status` shows where the game is now.")
NOT_SEATED = N_("You are not playing in this game. `/status` shows who is.")
BLOCKED = N_("That word has been blocked in this server.")
MOVED_ON = N_("Play has moved on, so that stands.")
TOO_LATE_TO_PARDON = N_("That was over a minute ago, so it stands.")
OWN_PARDON = N_("Only someone else who has played here, and is not out, can press that.")
BANNED = N_("A moderator has banned you from this server's games and chains.")
NOT_A_WORD = N_("That is not one word, so it is no move.")
NO_HINT = N_("I cannot think of a word either. That used none of your hints.")
NO_HINT_ON_A_TOPIC = N_("I know nothing about your topic, so I have no hints.")
NOT_STARTED = N_("The game has not started yet.")
NO_DIGITS = N_("A move has no digits, so spell the number out.")
