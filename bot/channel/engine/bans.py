"""Who may not play in a server."""

import hashlib
from dataclasses import dataclass, field


@dataclass(eq=False)
class Bans:
    """A server's bans. They are hashes and not ids, because a ban outlives /forgetme."""

    guild_id: int = 0
    fingerprints: set[bytes] = field(default_factory=set)

    def __contains__(self, user_id: int) -> bool:
        return bool(self.fingerprints) and self.fingerprint(user_id) in self.fingerprints

    def fingerprint(self, user_id: int) -> bytes:
        return hashlib.sha256(f"{self.guild_id}:{user_id}".encode()).digest()
