"""The ids and objects that the stand-in sends."""

TOKEN = "standin.t0ken.never-logged"
BOT = 900_000_000_000_000_001
GUILD = 800_000_000_000_000_001
FIRST_CHANNEL = 700_000_000_000_000_000
WELCOME = FIRST_CHANNEL - 1000
DISCORD_EPOCH_MS = 1_420_070_400_000
ALL_BUT_ADMINISTRATOR = str((1 << 50) - 1 - 8)
STAMP = "2026-01-01T00:00:00+00:00"


def user(user_id):
    name = f"user{user_id % 1000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT,
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": STAMP, "flags": 0}


def install(*scopes):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": "0"}}


def channel(channel_id, guild_id, parent_id=None):
    ids = {"id": str(channel_id), "guild_id": str(guild_id), "name": "games"}
    if not parent_id:
        return ids | {"type": 0, "position": 0, "permission_overwrites": []}
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
    counts = {"message_count": 0, "member_count": 1, "thread_metadata": about}
    return ids | counts | {"type": 11, "parent_id": str(parent_id), "owner_id": str(BOT)}


def as_registered(command, number, is_localised):
    """Discord adds ids, gives permissions as text, and leaves out what is false or unasked."""

    def tidied(part):
        if isinstance(part, list):
            return [tidied(each) for each in part]
        if not isinstance(part, dict):
            return part
        kept = {k: v for k, v in part.items() if is_localised or not k.endswith("_localizations")}
        return {k: tidied(v) for k, v in kept.items() if v is not False and v != []}

    permissions = command["default_member_permissions"]
    return tidied(command) | {
        "id": str(number),
        "application_id": str(BOT),
        "version": "1",
        "default_member_permissions": permissions and str(permissions),
    }
