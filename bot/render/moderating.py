"""Private answers to /moderate."""

from bot.render.phrases import mention


def removed(user_id: int) -> str:
    return f"{mention(user_id)} is out of this game."


def not_seated(user_id: int) -> str:
    return f"{mention(user_id)} has no seat here. `/moderate ban` keeps someone out of a chain."


def banned(user_id: int) -> str:
    return f"{mention(user_id)} is banned from this server's games and chains."


def unbanned(user_id: int, was_banned: bool) -> str:
    return f"{mention(user_id)} " + ("may play again." if was_banned else "was not banned.")


def reset(user_id: int) -> str:
    return f"The figures of {mention(user_id)} are cleared."
