"""What to tell a host when Discord cannot be used. Starting and `doctor` say the same."""

import ssl

import aiohttp
import discord

from bot.cli.first_run import PORTAL
from bot.platform.failures import Failure, failure_of

USUAL_BAN = 300
# One refusal can be a fault of Discord's, so the token is tried again after this many seconds.
CONFIRM_AFTER = 4
UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)
NEW_TOKEN = f"Open {PORTAL}, choose your application, then Bot, then Reset Token."
INTENT = (
    f"Open {PORTAL}, choose your application, then Bot. "
    "Switch on Message Content Intent, save, and start the bot again."
)


def is_certificate_trouble(error: BaseException) -> bool:
    return isinstance(error, aiohttp.ClientConnectorCertificateError | ssl.SSLCertVerificationError)


def seconds_banned(error: BaseException) -> float:
    """How long to wait if the answer came from Cloudflare and not from Discord, and otherwise 0."""
    if not isinstance(error, discord.HTTPException):
        return 0
    headers = error.response.headers
    is_blocked = error.status == 403 and failure_of(error) is Failure.PASSING
    if not (is_blocked or (error.status == 429 and "Via" not in headers)):
        return 0
    told = headers.get("Retry-After", "")
    return max(int(told), 1) if told.isdecimal() else USUAL_BAN


def unreachable(error: BaseException) -> str:
    if is_certificate_trouble(error):
        return (
            "Discord's certificate could not be checked. On macOS, open the Python folder in "
            'Applications and run "Install Certificates.command". Elsewhere, check the date of '
            "this computer, its ca-certificates, and any proxy or antivirus that inspects traffic."
        )
    if seconds_banned(error):
        return (
            "Cloudflare, which guards Discord, has banned this computer's address for a while. "
            "Some program on that address sent too many bad requests, which on shared hosting may "
            "be a neighbour's. Do not keep restarting; if it lasts, ask for another address."
        )
    if isinstance(error, discord.HTTPException):
        if failure_of(error) is not Failure.PASSING:
            return f"Discord refused a request: {error}. Look at the application in {PORTAL}."
        return f"Discord is having trouble (status {error.status}). See https://discordstatus.com."
    if isinstance(error, aiohttp.ClientHttpProxyError | aiohttp.ClientProxyConnectionError):
        # Such an error's own text can hold the proxy's password.
        how = f"status {error.status}" if hasattr(error, "status") else "no connection"
        return f"Could not reach Discord through the proxy ({how}). Check HTTPS_PROXY."
    return (
        f"Could not reach Discord ({str(error) or type(error).__name__}). "
        "Check this computer's internet connection and firewall."
    )
