"""The demo page in a real browser."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import date

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.cli.daily_command import daily
from tests.wire.host import environment

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")]


PHONE = {"viewport": {"width": 360, "height": 640}}


class Demo:
    def __init__(self, page):
        self.page = page
        self.box = page.get_by_label("Message")

    def sees(self, text, seconds=20):
        message = self.page.locator("article", has_text=text).last
        expect(message).to_be_in_viewport(timeout=seconds * 1000)
        return message

    def tab(self, name):
        tab = self.page.locator("nav").get_by_role("button", name=name).last
        tab.click()
        expect(tab).to_have_attribute("aria-pressed", "true")

    def say(self, text):
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def press(self, label):
        self.page.get_by_role("log").get_by_role("button", name=label, exact=True).last.click()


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
            Demo(page).tab("Red")
            yield Demo(page)
        finally:
            bot.terminate()


@pytest.mark.parametrize("view", [{}, PHONE], ids=["desk", "phone"])
def test_a_game_between_two_people(tmp_path, view):
    with open_demo(tmp_path, **view) as demo:
        expect(demo.page.get_by_text("/startgame players:2", exact=True)).to_be_in_viewport()
        demo.say("/startgame players:2")
        demo.sees("waiting for 1 more player")
        demo.sees("1. Red")
        demo.tab("Green")
        demo.press("Join")
        demo.sees("start with any word")
        for position, word in enumerate(["stone", "emu", "urn", "nest", "tree"], 1):
            demo.tab("Red" if position % 2 else "Green")
            demo.say(word)
            demo.sees(f"{word} ({position})")
        demo.tab("Green")
        demo.say("EMU")
        verdict = "Player 2 @Green is out at word 6: “emu” was already said as word 2."
        expect(demo.page.get_by_role("log")).to_contain_text(verdict)
        picture = demo.sees("Longest").get_by_role("img")
        expect(picture).to_have_js_property("naturalWidth", 760)
        expect(picture).to_be_in_viewport(ratio=0.99)
        demo.say("/stats")
        demo.sees("Usual mistake")
        demo.page.reload()
        demo.sees("Usual mistake")
        assert demo.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_refusals_and_typos_are_answered_and_leave_the_box_free(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/status")
        demo.sees("There is no game")
        demo.say("<img src=x> **hi**")
        demo.sees("<img src=x> hi")
        demo.say("/startgame players:many")
        expect(demo.page.get_by_role("alert")).to_contain_text("no value for players")
        expect(demo.box).to_have_value("/startgame players:many")
        expect(demo.box).to_be_focused()


def test_computers_and_clocks_run_by_themselves_even_in_a_thread(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.say("/startgame players:2 computers:1 timer:10 thread:True")
        demo.sees("start with any word")
        demo.say("gate")
        demo.say("while it thinks")
        prompt = demo.sees("(2) · @Red, your letter")
        expect(prompt).to_contain_text(re.compile(r"10 s, ends in ([6-9]|10) s"))
        demo.sees("while it thinks")
        expect(demo.box).to_be_focused()
        demo.sees("is out at word 3: time ran out")
        demo.tab("# word-chain")
        demo.sees("ended after 2 words")


def test_the_endless_channel(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.tab("# endless")
        demo.say("apple")
        demo.sees("apple ✅")
        demo.tab("Green")
        demo.say("ox")
        demo.sees("@Green broke the chain at word 2")


def test_a_moderator_can_pick_a_role_and_move_a_chain_in_and_out(tmp_path):
    (file := tmp_path / "used.txt").write_text("lemon\nnest\n")
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        demo.tab("# endless")
        page.keyboard.type("/endless roles leader:")
        page.get_by_role("button", name="leader:Leader").click()
        page.keyboard.press("Enter")
        demo.sees("most karma: @Leader")
        demo.say("apple")
        expect(page.get_by_role("button", name="Red · Leader")).to_be_visible()
        page.locator("#file").set_input_files(file)
        expect(demo.box).to_have_value("/endless import")
        page.keyboard.press("Enter")
        demo.sees("imported list of 2 words")
        demo.say("/endless export")
        with page.expect_download() as download:
            page.get_by_role("link", name="words.csv").click()
        assert download.value.path().read_text("utf-8-sig") == "position,word\n1,lemon\n2,nest\n"
        demo.box.fill("/endless restore chain:")
        page.get_by_role("button", name="apple · stopped").click()
        page.keyboard.press("Enter")
        demo.press("Replace it")
        demo.sees("restored at 1 word")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_daily_puzzle_with_its_box(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/daily")
        day = re.search(r"\d{4}-\d\d-\d\d", demo.sees("Start with any stop").inner_text())[0]
        assert abs(date.fromisoformat(day) - date.today()).days <= 1
        first, *rest = json.loads(daily(day, "en", solve=True))["route"]
        demo.say(f"/daily word:{first}")
        demo.sees("The next word starts with")
        demo.press("Add words")
        demo.page.get_by_role("dialog").get_by_role("textbox").fill(", ".join(rest))
        demo.page.keyboard.press("Enter")
        demo.sees("You made par!")
        demo.press("Share")
        demo.tab("Green")
        demo.sees("Red · ")
        demo.say("/leaderboard by:daily")
        demo.sees("1. Red")


def test_help_leads_to_a_lobby_whose_options_are_set_in_a_form(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        demo.say("/help")
        page.get_by_label("More help").select_option(label="Options")
        demo.sees("Press Options in a lobby")
        demo.press("/startgame")
        page.keyboard.press("Enter")
        demo.sees("anyone can join")
        demo.press("Options")
        page.get_by_role("combobox", name="Mode").select_option("points")
        page.get_by_role("checkbox", name="Dictionary ·").check()
        page.get_by_role("button", name="Submit").click()
        expect(demo.sees("Points, 5 rounds")).to_contain_text("Dictionary words only")
