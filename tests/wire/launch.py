"""`python -m tests.wire.launch PORT MODULE ARGS...` runs a module against a loopback Discord."""

import runpy
import signal
import sys
import time
import warnings
from datetime import timedelta

import discord
import yarl

_, port, module, *arguments = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


def step_the_system_clock(seconds):
    """For this process alone."""
    real_time, real_now = time.time, discord.utils.utcnow
    time.time = lambda: real_time() + seconds
    discord.utils.utcnow = lambda: real_now() + timedelta(seconds=seconds)


signal.signal(signal.SIGUSR1, lambda *_: step_the_system_clock(7200))
signal.signal(signal.SIGUSR2, lambda *_: step_the_system_clock(-7200))
warnings.filterwarnings("error", category=DeprecationWarning, module=r"(bot|referee)\b")
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__")
