"""`python -m tests.wire.launch PORT MODULE ARGS...` runs a module against a loopback Discord."""

import runpy
import sys

import discord
import yarl

_, port, module, *arguments = sys.argv
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__")
