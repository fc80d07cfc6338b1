"""The demo page in a real browser."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.wire.host import environment

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


class Demo:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    def settle(self):
        """The page ignores Enter until its last action has been answered."""
        self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
        )

    def sees(self, text, seconds=20):
        expect(self.channel).to_contain_text(text, timeout=seconds * 1000)
        self.settle()

    def view_as(self, name):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            self.page.select_option("#viewer-picker", label=name)
        self.settle()

    def say(self, text):
        self.page.fill("#channel-composer-input", text)
        self.page.keyboard.press("Enter")

    def press(self, label):
        self.channel.get_by_role("button", name=label, exact=True).last.click()

    def slash(self, name, **options):
        self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.page.locator(".command-entry", has_text=f"/{name}").first.click()
        for option, value in options.items():
            if option != "players":
                self.page.locator(".command-ghost").click()
                self.page.get_by_role("option", name=option).first.click()
            self.page.keyboard.type(str(value))
            if not isinstance(value, int) or isinstance(value, bool):
                self.page.get_by_role("option", name=str(value)).first.click()
        self.page.click("#send-message")


@contextmanager
def open_demo(home, **view):
    command = [sys.executable, "-m", "bot", "demo"]
    with (
        subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE, text=True) as bot,
        sync_playwright() as playwright,
    ):
        try:
            url = next(line.split()[1] for line in bot.stdout if "http://127.0.0.1" in line)
            page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page(**view)
            page.goto(url)
            Demo(page).settle()
            yield Demo(page)
        finally:
            bot.terminate()


def test_a_game_between_two_people(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.slash("startgame", players=2)
        demo.sees("waiting for 1 more player")
        demo.sees("1. @Red")
        demo.view_as("Green")
        demo.press("Join")
        demo.sees("start with any word")
        for position, word in enumerate(["stone", "emu", "urn", "nest", "tree"], 1):
            demo.view_as("Red" if position % 2 else "Green")
            demo.say(word)
            demo.sees(f"{word} ({position})")
        demo.view_as("Green")
        demo.say("EMU")
        demo.sees("Player 2 @Green is out at word 6: “emu” was already said as word 2.")


def test_computers_and_clocks_run_by_themselves_even_in_a_thread(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.slash("startgame", players=2, computers=1, timer=10, thread=True)
        demo.sees("start with any word")
        demo.say("gate")
        demo.sees("(2) · @Red, your letter")
        demo.sees("is out at word 3: time ran out")
