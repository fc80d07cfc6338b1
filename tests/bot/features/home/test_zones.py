"""From what people type to a time zone."""

from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.home.zones import LIST, Place, places_meant, zone_label, zones_matching
from referee.word_lists import word_list

IANA = set(files("tzdata").joinpath("zones").read_text().split()) - {"Factory"}
NAMES = {
    "Europe/Berlin": "Europe/Berlin|europe / berlin|berlin|Munich|München|MUENCHEN|Europe/Munich"
    "|Germany|Deutschland|Köln, Deutschland|Frankfurt|Kleinkleckersdorf, Germany|CET|cest",
    "America/Los_Angeles": "los angeles|Los_Angeles|america/los angeles|LA|San Francisco|PST"
    "|pacific time|California|Portland|Portland, US|portland oregon|Portland, OR, USA",
    "America/New_York": "new york|NYC|EST|Eastern Standard Time|Portland, Maine|Washington",
    "America/Chicago": "St. Louis|saint louis|Paris, Texas|Birmingham AL",
    "America/Denver": "MST",
    "America/Sao_Paulo": "São Paulo|sao paulo|Brasil",
    "America/Toronto": "London, Canada",
    "America/Nome": "Nome",
    "Europe/London": "London|London, UK|Birmingham|England",
    "Europe/Paris": "Paris|Paris, France",
    "Europe/Madrid": "Valencia, Spain|Zaragoza",
    "Europe/Kyiv": "Kyiv|Kiev|Київ|Львів",
    "Europe/Moscow": "Москва|Санкт-Петербург",
    "Europe/Istanbul": "İZMİR|Diyarbakır",
    "Asia/Kolkata": "Mumbai|Bombay|India|UTC+5:30|GMT +05:30|utc+0530",
    "Asia/Shanghai": "Beijing|北京|China",
    "Asia/Tokyo": "東京|大阪|Japan|日本|ｔｏｋｙｏ",
    "Asia/Seoul": "서울|부산",
    "Asia/Ho_Chi_Minh": "Hà Nội|Đà Nẵng",
    "UTC": "UTC| utc |UTC+0|GMT-0",
    "US/Pacific": "us/pacific",
    "Etc/GMT+5": "Etc/GMT+5",
}
CASES = [(text, zone) for zone, names in NAMES.items() for text in names.split("|")]


def zone_of(text):
    return next((place.zone for place in places_meant(text)), None)


def addresses(text):
    return [place.address for place in zones_matching(text)]


def test_a_name_gives_its_zone_and_is_the_first_completion():
    assert [(text, zone_of(text)) for text, _ in CASES] == CASES
    assert [(text, zones_matching(text)[0].zone) for text, _ in CASES] == CASES


@pytest.mark.parametrize(
    "text, hours",
    [("GMT+2", 2), ("UTC-8", -8), ("utc − 03:00", -3), ("+14", 14), ("UTC+9:30", 9.5)],
)
def test_an_offset_has_the_sign_that_people_mean_all_year(text, hours):
    zone = ZoneInfo(zone_of(text))
    assert {zone.utcoffset(datetime(2026, m, 1)) for m in (1, 7)} == {timedelta(hours=hours)}


def test_every_offset_that_is_taken_is_the_zones_own_in_winter():
    taken = 0
    for minutes in range(-15 * 60, 16 * 60, 15):
        text = f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}"
        if zone := zone_of(text):
            winter = min(ZoneInfo(zone).utcoffset(datetime(2026, m, 1)) for m in (1, 7))
            assert winter == timedelta(minutes=minutes)
            assert zone_of(zones_matching(text)[0].label) == zone
            taken += 1
    assert taken == 27 + 11


def test_an_offset_is_shown_as_it_was_typed():
    assert zone_label(zone_of("UTC+2")) == zones_matching("gmt+2")[0].label == "UTC+2"
    assert zone_label("Europe/Berlin") == "Europe/Berlin"


def test_junk_names_no_zone():
    junk = "| |.|,|()|🙂|\0|\ud800|Narnia|Mars/Olympus|America/Paris|../x|../Berlin|/etc/localtime"
    junk += "|Europe/../Europe/Berlin|localtime|posixrules|Factory|x (Factory)|tzdata.zi|Europe|#1"
    junk += "|UTC+15|UTC-13|UTC+2:17|Berlin, Narnia|" + "Berlin" + " " * 6000 + "|" + "us " * 33
    assert [text for text in junk.split("|") if zone_of(text)] == []


def test_a_doubtful_place_is_not_guessed():
    for text in ("USA", "Australia", "Russia", "Smallville, Georgia", "Perth, WA", "Houma, LA"):
        assert zone_of(text) is None
    assert {"America/New_York", "America/Los_Angeles"} < {p.zone for p in zones_matching("USA")}


def test_only_namesakes_of_a_like_size_are_in_doubt():
    for text in ("Valencia", "Hyderabad", "Cambridge", "Newcastle", "San Jose"):
        places = places_meant(text)
        assert len({place.zone for place in places}) == len(places) > 1
        assert all(places_meant(place.address) == [place] for place in places)
    for text in ("London", "Portland", "Birmingham", "Zaragoza", "Washington, United States"):
        assert len(places_meant(text)) == 1


def test_completions_come_largest_first_and_tell_namesakes_apart():
    assert [place.label for place in zones_matching("portland")] == [
        "Portland, Oregon, United States (America/Los_Angeles)",
        "Portland, Maine, United States (America/New_York)",
    ]
    assert addresses("portland, ma") == addresses("portland")
    assert addresses("ber")[0] == "Berlin, Germany"
    assert addresses("san fr")[0] == "San Francisco, California, United States"
    assert addresses("Моск")[0] == "Moscow, Russia"
    assert [place.label for place in zones_matching("europe/berl")] == ["Europe/Berlin"]
    assert len({place.zone for place in zones_matching("")}) > 20


def test_every_zone_loads_and_every_label_fits_and_gives_its_zone():
    listed = [entry.split("=") for entry in word_list(LIST).starting("#")]
    places = [Place(zone, address) for _, address, zone in listed]
    assert len(places) > 12_000
    for place in places + [Place(zone) for zone in IANA if "/" in zone]:
        assert place.zone in IANA
        assert len(place.label) <= 100
        assert zone_of(place.label) == place.zone


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=8) | st.text("abeglmnostu ,/()+-=#@*1", max_size=8))
def test_any_text_gives_only_real_zones(text):
    places = zones_matching(text)
    assert len({place.label for place in places}) == len(places) <= 25
    assert all(zone_of(place.label) == place.zone in IANA for place in places)
    assert zone_of(text) in {None, *(place.zone for place in places[:1])}
