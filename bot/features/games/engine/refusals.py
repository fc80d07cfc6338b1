"""Why a command or a button of a game can be turned down."""

from bot.platform.i18n import N_, n_

ALREADY_STARTED = N_("That game has already started. `/status` shows where it is now.")
JOIN_LATE = N_("That game has already started. `/joingame` takes a seat in it.")
USE_LEAVEGAME = N_("That game has already started. Its players can leave it with `/leavegame`.")
STARTS_WHEN_FULL = N_("You already have a seat. The game starts when the lobby is full.")
STARTS_WHEN_PRESSED = N_(
    "You already have a seat. The game starts when player 1 presses **Start now**."
)
STARTS_WHEN_ALL_HERE = N_("You already have a seat. The game starts when everyone is here.")
STARTS_WHEN_DUE = N_("You already have a seat. I will call you when it is time to play.")
CALL_IS_OVER = N_("That roll call is over. `/status` shows the lobby.")
NO_TEAMS = N_("This game is not played in teams any more.")
EMPTY_TEAM = N_("That would leave your team empty. Someone else has to join it first.")
NO_OTHER_TEAM = N_(
    "Teams need at least two players. Wait for a friend, or add a computer under **Options**."
)
NOT_THE_STARTER = N_("Only player 1 can start the game or change it.")
NOT_THE_HOST = N_("Only player 1 or a moderator can close this lobby.")
CANNOT_STOP = N_("Only someone still playing, or with Manage Messages, can stop this game.")
TEAM_PLAYS_ON = N_("Your team is still playing, so only another moderator can stop this game.")
FOR_THE_OTHER_TEAM = N_("Only the other team can press that.")
OWN_TURN = N_("It is your turn: say a word, or use `/leavegame`.")
OWN_WORD = N_("The other players decide on your word. You can also try another one.")
ALREADY_CHECKED = N_("Every word of this game is checked as it is played.")
ALREADY_PLAYING = N_("You are already playing in this game.")
TURNED_DOWN = N_("The table has turned that word down.")
STILL_HERE = N_("They have answered since, so they are still here.")
CAME_LATE = N_("You joined late: use `/leavegame`, or ask with `/stopgame vote:True`.")
FULL = N_("There is no seat left.")
NO_HINTS_LEFT = N_("You have used your hints for this game.")
NO_RETURN = N_("You have had your seat in this game. Join the rematch!")
NOT_HERE_YET = N_("Say that you are here first.")
NOT_YOUR_TURN = N_("That is for the player on turn.")
ALREADY_ANSWERED = N_("You have had your go in this round. The next one is coming.")
NOTHING_TO_CHALLENGE = N_("There is no word to challenge just now.")
OWN_CHALLENGE = N_("Only the other players can challenge your word.")
BLOCKED_TOPIC = N_("That topic holds a word that is blocked here.")
ALREADY_VOTED = N_("Your vote is already counted.")


NO_THREAD_HERE = N_(
    "I can only open a thread from a text channel. Leave out `thread` to play here."
)


ALONE = N_("Nobody else has joined yet. Wait for a friend, or play alone.")


def too_early_to_free(seconds: int) -> str:
    return n_(
        "They have {n} more second to answer. After that you can free their seats.",
        "They have {n} more seconds to answer. After that you can free their seats.",
        seconds,
    )
