"""The demo page in a real browser."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.cli.daily_command import daily
from referee.word_lists import word_list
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

    def is_playing(self, name):
        expect(self.box).to_have_attribute("placeholder", f"Message as {name}")

    def join(self, friend):
        self.page.get_by_role("button", name=f"{friend} can join").click()
        expect(self.page.get_by_role("button", name=f"{friend} can join")).to_have_count(0)

    def choose(self, game):
        self.page.get_by_role("log").get_by_role("combobox").last.click()
        self.page.get_by_role("option", name=game).last.click()

    def act(self, **action):
        """What the demo answers to a request that a page which is behind might make."""
        asked = {"person": "Ann", "channel": ""} | action
        return self.page.request.post(f"{self.page.url}act", data=asked).json()

    def state(self):
        return self.page.request.get(f"{self.page.url}state?person=Ann&channel=").json()

    def now(self, zone="UTC"):
        return datetime.fromtimestamp(self.state()["now"], ZoneInfo(zone))

    def skip(self, label):
        with self.page.expect_response("**/act"):
            self.page.get_by_role("button", name=label).dblclick()
        expect(self.page.get_by_role("button", name=label)).to_be_enabled()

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
            Demo(page).tab("Ann")
            yield Demo(page)
        finally:
            bot.terminate()


@pytest.mark.parametrize("view", [{}, PHONE], ids=["desk", "phone"])
def test_a_game_between_two_people(tmp_path, view):
    with open_demo(tmp_path, **view) as demo:
        expect(demo.page.locator("#welcome code").first).to_be_in_viewport()
        demo.say("/startgame players:2")
        demo.sees("waiting for 1 more player")
        demo.sees("1. Ann")
        demo.tab("Ben")
        demo.press("Join")
        demo.sees("start with any word")
        for position, word in enumerate(["stone", "emu", "urn", "nest", "tree"], 1):
            demo.is_playing("Ann" if position % 2 else "Ben")
            demo.say(word)
            demo.sees(f"{word} ({position})")
        demo.say("EMU")
        verdict = "Player 2 @Ben is out at word 6: “emu” was already said as word 2."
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
        for person, text, problem in [
            ("Ann", "/startgame players:99", "“99” is no value for players: How many seats"),
            ("Ann", "/startgame mode:chess", "“chess” is no value for mode"),
            ("Ann", "/play", "/play needs word."),
            ("Ann", "/settings home:Ben", "“Ben” is no value for home"),
            ("Ben", "/endless stop", "Only Ann, the moderator, has /endless stop."),
        ]:
            assert demo.act(action="send", person=person, text=text)["problem"].startswith(problem)


def test_computers_and_clocks_run_by_themselves_even_in_a_thread(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.say("/startgame players:2 computers:1 timer:10 thread:True")
        demo.sees("start with any word")
        demo.say("gate")
        demo.say("while it thinks")
        prompt = demo.sees("(2) · @Ann, your letter")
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
        demo.is_playing("Ben")
        demo.say("ox")
        demo.sees("@Ben broke the chain at word 2")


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
        expect(page.get_by_role("button", name="Ann · Leader")).to_be_visible()
        demo.tab("Ann")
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
        day = re.search(r"\d{4}-\d\d-\d\d", demo.sees("Link these five words").inner_text())[0]
        assert abs(date.fromisoformat(day) - date.today()).days <= 1
        first, *rest = json.loads(daily(day, "en", solve=True))["route"]
        demo.say(f"/daily word:{first}")
        demo.sees("The next word starts with")
        demo.press("Add words")
        demo.page.get_by_role("dialog").get_by_role("textbox").fill(", ".join(rest))
        demo.page.keyboard.press("Enter")
        demo.sees("You made par!")
        demo.press("Share")
        demo.tab("Ben")
        demo.sees("Ann · ")
        demo.say("/leaderboard by:daily")
        demo.sees("1. Ann")


def test_help_leads_to_a_lobby_whose_options_are_set_in_a_form(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        demo.say("/help")
        page.get_by_label("More help").select_option(label="Options")
        demo.sees("Options in a lobby has the common ones")
        demo.press("/startgame")
        page.keyboard.press("Enter")
        demo.sees("anyone can join")
        demo.press("Options")
        page.get_by_role("combobox", name="Twist").select_option("longer")
        page.get_by_role("checkbox", name="Dictionary ·").check()
        page.get_by_role("button", name="Submit").click()
        expect(demo.sees("the minimum length rises")).to_contain_text("Dictionary words only")


def test_a_press_or_a_form_that_is_repeated_or_stale_shows_no_error(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        demo.say("/startgame")
        demo.join("Ben")
        card = demo.state()["messages"][-1]
        (*buttons, options), (menu,) = ([c["custom_id"] for c in row] for row in card["rows"])
        demo.act(action="press", message=card["id"], control=options)
        page.get_by_role("button", name="Start now").dblclick()
        demo.sees("start with any word")
        for stale in [
            *({"action": "press", "message": card["id"], "control": each} for each in buttons),
            {"action": "press", "message": card["id"], "control": menu, "picked": "blitz"},
            {"action": "press", "message": "1", "control": options},
            {"action": "join", "friends": ["Cleo"]},
            {"action": "submit", "person": "Ben", "answers": {}},
        ]:
            assert demo.act(**stale) == {}
        out_of_date = {"problem": "That form is out of date, so it was not sent."}
        assert demo.act(action="submit", answers={"gone": []}) == out_of_date
        expect(page.locator("#problem")).to_be_empty()
        expect(page.locator("article.private")).to_have_count(0)


def test_one_person_plays_a_whole_table_without_switching_by_hand(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/startgame")
        demo.choose("Teams")
        demo.join("All")
        demo.is_playing("Ann")
        demo.press("Start now")
        demo.sees("any word")
        # They are typed with no wait for the answers.
        for word in ["gate", "earth", "hat", "top", "pen", "net", "tea"]:
            demo.say(word)
        demo.sees("tea (7)")
        speakers = [each["author"] for each in demo.state()["messages"] if not each["isBot"]]
        assert speakers == ["Ann", "Ben", "Cleo", "Dan", "Eve", "Finn", "Ann"]


def test_in_a_party_the_page_goes_to_whoever_has_not_answered(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/startgame mode:party")
        demo.join("Ben")
        demo.join("Dan")
        demo.press("Start now")
        letter = re.search(r"letter is (\w)", demo.sees("your letter is").inner_text())[1].lower()
        words = word_list("en-frequent-1").starting(letter)
        demo.say(f"{letter}qzx")
        demo.sees(f"{letter}qzx")
        for name in ("Ann", "Ben"):
            demo.is_playing(name)
            demo.say(next(word for word in words if len(word) > 4))
        demo.is_playing("Dan")


def test_nobody_is_switched_away_from_a_draft_or_from_a_person_picked_by_hand(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/startgame players:3")
        demo.join("All")
        demo.sees("start with any word")
        demo.box.fill("this is taking")
        demo.act(action="send", text="gate")
        demo.sees("gate (1)")
        demo.is_playing("Ann")
        demo.box.fill("")
        demo.is_playing("Ben")
        demo.tab("Finn")
        demo.act(action="send", person="Ben", text="earth")
        demo.sees("earth (2)")
        demo.say("/status")
        demo.sees("only Finn sees this")
        demo.say("that was a good one")
        expect(demo.sees("that was a good one")).to_contain_text("Finn")
        demo.is_playing("Cleo")


def test_a_message_says_whom_it_notifies_and_the_clocks_can_be_paused(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/startgame players:2")
        demo.join("Ben")
        demo.say("/stopgame vote:True")
        expect(demo.sees("Stop here")).to_contain_text("🔔 notifies Ben")
        pause = demo.page.get_by_role("button", name="Pause")
        pause.click()
        expect(pause).to_have_attribute("aria-pressed", "true")
        paused_at = demo.state()["now"]
        demo.page.wait_for_timeout(500)
        assert demo.state()["now"] == paused_at


def test_the_greeting_sets_up_a_home_where_each_next_morning_brings_a_post(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        demo.press("Set up")
        page.get_by_role("combobox", name="Home channel").select_option(label="# endless")
        page.get_by_role("textbox", name="Time zone").fill("new delhi")
        page.get_by_role("combobox", name="Hour").select_option("0")
        page.get_by_role("button", name="Submit").click()
        demo.sees("comes in #endless at 00:00")
        for posts in (1, 2):
            day = demo.now("Asia/Kolkata").date() + timedelta(days=1)
            demo.skip("Next morning")
            expect(demo.sees(f"Today's puzzle · {day}")).to_contain_text("Referee 00:00")
            expect(page.locator("article", has_text="Today's puzzle ·")).to_have_count(posts)
            expect(page.locator("h3").last).to_contain_text(f"{day.day} {day:%B %Y}")
            clock = re.compile(rf"{day:%a},? {day.day} \w+,? 00:01 Asia/Kolkata")
            expect(page.get_by_role("timer")).to_have_text(clock)
        demo.press("Play")
        demo.sees(f"Daily puzzle · {day}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_settings_completes_a_channel_and_a_city_and_the_form_shows_and_clears_them(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        page = demo.page
        page.keyboard.type("/settings home:")
        page.get_by_role("button", name="home:#word-chain").click()
        page.keyboard.type("timezone:san fr")
        page.get_by_role("button", name="San Francisco, California").click()
        demo.say("hour:7")
        demo.sees("comes in #word-chain at 07:00")
        expect(page.get_by_role("timer")).to_contain_text("America/Los Angeles")
        demo.press("Set up")
        home = page.get_by_role("combobox", name="Home channel")
        expect(home.locator(":checked")).to_have_text("# word-chain")
        home.select_option(label="None")
        page.get_by_role("button", name="Submit").click()
        demo.sees("There is no morning post")


def test_skipping_hours_stops_at_the_roll_call_of_a_planned_game(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.say("/startgame starts_in:90")
        demo.join("Ben")
        demo.skip("+1 hour")
        card = demo.page.locator("article", has_text="1. Ann")
        expect(card).to_contain_text(re.compile("in (29|30) minutes"))
        demo.skip("+1 hour")
        demo.sees("Time to play!")
        for name in ("Ann", "Ben"):
            demo.is_playing(name)
            demo.press("I'm here")
        demo.sees("start with any word")


def test_with_no_home_the_next_morning_is_at_nine_and_clocks_run_out_on_the_way(tmp_path):
    with open_demo(tmp_path, **PHONE) as demo:
        demo.page.get_by_role("button", name="Pause").click()
        demo.box.focus()
        demo.say("/startgame players:2 timer:60")
        demo.join("Ben")
        demo.sees("start with any word")
        demo.say("gate")
        demo.sees("gate (1)")
        tomorrow = demo.now().date() + timedelta(days=1)
        demo.skip("Next morning")
        expect(demo.page.get_by_role("log")).to_contain_text("time ran out")
        assert f"{demo.now() + timedelta(seconds=1):%F %R}" == f"{tomorrow} 09:01"


def test_times_small_text_and_spoilers_look_as_in_discord(tmp_path):
    with open_demo(tmp_path, **PHONE, timezone_id="America/Chicago") as demo:
        demo.say("/settings timezone:UTC+2")
        expect(demo.page.get_by_role("timer")).to_contain_text("UTC+2")
        styles = {
            "": "5 March 2030 at 01:02",
            ":t": "01:02",
            ":T": "01:02:03",
            ":d": "05/03/2030",
            ":D": "5 March 2030",
            ":f": "5 March 2030 at 01:02",
            ":F": re.compile("Tuesday,? 5 March 2030 at 01:02"),
            ":s": "05/03/2030, 01:02",
            ":S": "05/03/2030, 01:02:03",
        }
        moment = int(datetime.fromisoformat("2030-03-04T23:02:03Z").timestamp())
        now = int(demo.now().timestamp())
        times = [f"<t:{moment}{style}>" for style in styles]
        times += [f"<t:{now + hours * 3600}:R>" for hours in (5, -72)]
        demo.act(action="send", text=f"-# small **print**\n||par is 9|| {' '.join(times)}")
        message = demo.sees("small print")
        expect(message.locator("> time")).to_have_text(
            [*styles.values(), "in 5 hours", "3 days ago"]
        )
        expect(message.locator(".subtext")).to_have_text("small print")
        expect(message.get_by_text("par is 9")).to_be_hidden()
        message.get_by_title("Spoiler").click()
        expect(message.get_by_text("par is 9")).to_be_visible()
        demo.skip("+1 hour")
        expect(message).to_contain_text("in 4 hours")
