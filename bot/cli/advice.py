"""What to tell a host when Discord cannot be used. Starting and `doctor` say the same."""

import ssl

import aiohttp
import discord

from bot.cli.first_run import PORTAL

UNREACHABLE = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)
NEW_TOKEN = f"Open {PORTAL}, choose your application, then Bot, then Reset Token."
INTENT = (
    f"Open {PORTAL}, choose your application, then Bot. "
    "Switch on Message Content Intent, save, and start the bot again."
)


def is_certificate_trouble(error: BaseException) -> bool:
    return isinstance(error, aiohttp.ClientConnectorCertificateError | ssl.SSLCertVerificationError)


def unreachable(error: BaseException) -> str:
    if is_certificate_trouble(error):
        return (
            "Discord's certificate could not be checked. On macOS, open the Python folder in "
            'Applications and run "Install Certificates.command". Elsewhere, check the date of '
            "this computer, its ca-certificates, and any proxy or antivirus that inspects traffic."
        )
    if isinstance(error, discord.HTTPException):
        return f"Discord is having trouble (status {error.status}). See https://discordstatus.com."
    return (
        f"Could not reach Discord ({str(error) or type(error).__name__}). "
        "Check this computer's internet connection and firewall."
    )
