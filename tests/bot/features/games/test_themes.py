import pytest

from referee.languages import LANGUAGES
from tests.bot.club import a_slur, labels, private
from tests.bot.features.games.test_local_rules import say, solo

# An animal, a food, a city and a stranger.
WORDS = {
    "en": "guinea pig,ice cream,New York,world",
    "vi": "hươu cao cổ,bánh mì,Hà Nội,học sinh",
    "ja": "うさぎ,寿司,東京,つくえ",
    "ko": "고양이,김치,부산,학교",
    "zh": "熊猫,饺子,北京,学生",
    "id": "kupu-kupu,nasi goreng,Jakarta,meja",
    "tr": "kutup ayısı,baklava,İstanbul,masa",
    "ru": "белый медведь,пельмени,Ростов-на-Дону,стол",
    "uk": "ведмідь,вареники,Київ,стіл",
    "es": "oso polar,paella,Buenos Aires,mesa",
    "de": "Eisbär,Brezel,München,Tisch",
    "fr": "ours polaire,pomme de terre,Le Havre,table",
    "pt": "urso polar,pão de queijo,São Paulo,mesa",
    "it": "orso polare,pizza,La Spezia,tavolo",
}


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_language_has_every_theme(club, ann, code):
    animal, food, city, stranger = WORDS[code].split(",")
    for theme, word in {"animals": animal, "food": food, "cities": city, "places": city}.items():
        await solo(club, code, theme=theme, computers=1)
        await say(club, stranger)
        assert club.last.content.startswith("📖")
        await say(club, word)
        assert word.lower() in club.last.content.lower()
        await club.wait(2)
        assert club.game.chain.length == 2
        assert club.game.is_real(club.game.chain.last)
        await club.slash(ann, "stopgame")


async def test_a_name_of_several_words_is_one_move_however_it_is_typed(club):
    await solo(club, "en", theme="places")
    await say(club, "St. Louis,Sri Lanka!,Abu Dhabi,India,ABU-DHABI")
    assert "was already said as word 3" in club.ending.content


async def test_a_listed_name_with_the_wrong_link_is_a_mistake(club):
    await solo(club, "en", theme="animals")
    await say(club, "tiger,polar bear")
    assert "“polar bear” does not start with **R**" in club.ending.content


async def test_other_phrases_stay_chat_under_a_theme(club):
    await solo(club, "en", theme="animals")
    await say(club, "tiger")
    with club.silence():
        await say(club, "good one,really not sure about that")
    await say(club, "ruby tiger")
    assert "</play:" in club.last.content
    assert club.game.position == 2


async def test_the_table_can_allow_a_name_that_came_by_play(club, ann, ben):
    await club.start(theme="animals")
    await club.slash(ann, "play", word="ruby tiger")
    assert "“ruby tiger” is not on my list of animals" in club.last.content
    await ben.click(club.last, label=labels(club.last)[0])
    assert "**ruby tiger** (1)" in club.last.content


async def test_a_slur_inside_a_name_is_not_repeated(club, ann):
    await solo(club, "en", theme="animals")
    assert "blocked" in private(await club.slash(ann, "play", word=f"big {a_slur()}"))


async def test_without_a_theme_two_words_are_no_move(club):
    await solo(club, "en")
    await say(club, "polar bear")
    assert club.game.position == 1


@pytest.mark.parametrize(("theme", "sense"), [("animals", "bird"), ("food", "fruit")])
async def test_define_prefers_the_themes_sense(club, ann, theme, sense):
    await solo(club, "en", theme=theme)
    await club.slash(ann, "define", word="kiwi")
    assert sense in club.last.content.splitlines()[0]


async def test_nobody_is_asked_for_a_letter_that_only_obscure_names_have(club):
    await solo(club, "en", theme="animals")
    await say(club, "fox,xerus,skunk,koala,ant,tiger,rat,toad,duck,kiwi,ibex,x-ray tetra,ape,elk")
    await say(club, "kangaroo,oryx")
    assert "start with any word" in club.last.content


@pytest.mark.parametrize(
    ("code", "theme", "words"),
    [
        ("en", "animals", "tiger,goat"),
        ("fr", "animals", "lapin,chouette"),
        ("zh", "idioms", "一心一意,不可思议"),
        ("en", "places", "Paris,to go"),
        ("en", "places", "Paris,o man"),
        ("en", "places", "Delhi,I ran"),
    ],
)
async def test_chat_that_happens_to_be_on_the_theme_costs_nothing(club, code, theme, words):
    await solo(club, code, theme=theme)
    await say(club, words)
    assert (club.game.position, club.game.ended) == (2, None)


@pytest.mark.parametrize(
    ("code", "blocked", "name"),
    [("en", "banana", "big ba-nana"), ("vi", "học sinh", "con học sinh")],
)
async def test_a_blocked_word_is_found_inside_a_name(club, ann, code, blocked, name):
    await solo(club, code, theme="animals")
    await club.slash(club.mod, "words block", word=blocked)
    assert "blocked" in private(await club.slash(ann, "play", word=name))


async def test_nobody_is_blamed_for_following_a_name_that_did_not_count(club, ann, ben, cat):
    await club.slash(club.mod, "endless start", theme="cities")
    await club.burst((ann, "Paris"))
    await club.wait(6)
    await club.burst((ben, "St. Tropez"), (cat, "Zurich"))
    assert club.game.chain.length == 1


async def test_a_place_is_no_slur_for_being_one_in_english(club):
    await solo(club, "es", theme="places")
    await say(club, "Lesbos")
    assert club.game.chain.length == 1
