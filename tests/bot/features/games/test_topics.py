import pytest

from tests.bot.club import a_slur, labels, menu_of, pick, private, text_of

TOPIC = "footballers"
NAMES = ("Lionel Messi", "ian wright", "Trent Alexander-Arnold", "De Bruyne", "Eto'o")


async def say(club, *names):
    for name in names:
        await club.wait(6)
        await club.on_turn().send(club.channel, name)


async def challenge(club, person):
    return (await club.slash(person, "challenge")).response


async def turn_down(club, *people):
    question = await challenge(club, people[0])
    for person in people:
        await person.click(question, label="Turn it down")


def said(club):
    return [move.typed or move.word for move in club.game.words_said]


@pytest.mark.parametrize("mode", ["classic", "knockout", "points", "teams"])
async def test_names_link_by_their_ends_and_are_shown_as_typed(club, ann, mode):
    card = await club.start(topic=TOPIC, mode=mode)
    assert "**Topic:** footballers" in text_of(card.message)
    await say(club, *NAMES[:2])
    await club.restart()
    await say(club, *NAMES[2:])
    assert said(club) == list(NAMES)
    assert "**Eto'o** (5)" in club.last.content
    status = (await club.slash(ann, "status")).response
    assert "**Topic:** footballers" in text_of(status)
    assert "Hint" not in labels(status.message)


async def test_names_from_an_outage_count_as_they_would_have(club, ann, ben):
    await club.start(topic=TOPIC)
    async with club.downtime():
        for person, text in [(ann, "Lionel Messi"), (ben, "i need a second"), (ben, "ian wright")]:
            await person.send(club.channel, text)
    assert said(club) == list(NAMES[:2])


@pytest.mark.parametrize("chat", [True, False])
async def test_a_sentence_on_the_right_letter_is_chat(club, chat):
    await club.start(topic=TOPIC, chat=chat)
    await say(club, "Lionel Messi")
    with club.silence():
        await say(club, "i don't know any", "is that allowed?", "i don't know any")
    await say(club, "ian wright")
    assert said(club) == list(NAMES[:2])


@pytest.mark.parametrize("chat", [True, False])
async def test_a_name_on_the_wrong_link_is_a_mistake_only_if_its_author_insists(club, chat):
    await club.start(topic=TOPIC, chat=chat)
    await say(club, "Lionel Messi", "Harry Kane")
    assert "the same word again will count as a mistake" in club.last.content
    await say(club, "harry kane")
    assert "is out at **word 2**: “harry kane” does not start with **I**" in club.ending.content


async def test_a_repeated_name_is_a_mistake_however_it_is_spelled(club):
    await club.start(topic=TOPIC)
    await say(club, "Luka Modrić", "Cristian Chivu", "Umut Bozok", "Kemal", "luka-modric")
    assert "“luka-modric” was already said as word 1" in club.ending.content


async def test_a_title_that_reads_as_a_sentence_can_be_sent_by_play(club, ann, ben):
    await club.start(topic="films")
    await say(club, "Back to the Future")
    assert "If it is one name, send it with" in club.last.content
    await club.slash(ann, "play", word="Back to the Future")
    assert said(club) == ["Back to the Future"]
    await club.slash(ben, "play", word="Top Gun")
    assert "is out at **word 2**" in club.ending.content


@pytest.mark.parametrize(
    ("first", "kept"),
    [("wait", "Wayne Rooney"), ("wobbly internet", "Wayne Rooney"), ("wes brown", "wes brown")],
)
async def test_a_remark_that_counted_can_be_replaced_but_a_name_cannot(club, ben, first, kept):
    await club.start(topic=TOPIC)
    await say(club, "Luke Shaw", first)
    await ben.send(club.channel, "Wayne Rooney")
    assert said(club) == ["Luke Shaw", kept]


async def test_a_slur_or_a_blocked_word_inside_a_name_is_refused(club, ann):
    await club.slash(club.mod, "words block", word="kane")
    await club.start(topic=TOPIC)
    for name in ("Harry Kane", "Harry-Kane", f"Harry {a_slur().title()}"):
        await say(club, name)
        assert "blocked" in club.last.content
        assert "blocked" in private(await club.slash(ann, "play", word=name))
    assert said(club) == []


async def test_a_word_that_is_blocked_later_is_masked_in_a_name_and_in_the_topic(club, ann):
    await club.start(topic="like Messi")
    await say(club, "Lionel Messi", "ian wright")
    await club.slash(club.mod, "words block", word="messi")
    assert "Messi" not in text_of((await club.slash(ann, "status")).response)
    await say(club, "zebra")
    assert "ian wright" in text_of(club.ending)
    await club.slash(club.mod, "words block", word="wright")
    await club.wait(5)
    assert "wright" not in text_of(club.ending)
    assert "blocked" in private(await ann.click(club.ending, label="Rematch"))


async def test_a_topic_stays_text(club):
    card = await club.start(topic="**a** @everyone\n<@1> [b](https://c.d) \u202e`/e`", thread=True)
    text = text_of(card.message)
    assert r"\*\*a\*\*" in text
    assert not any(each in text for each in ("@everyone", "<@1>", "](", "://", "\u202e", "`/e"))


@pytest.mark.parametrize(("language", "word"), [("en", "spurs"), ("zh", "足球")])
async def test_a_topic_with_a_blocked_word_or_a_slur_is_refused(club, ann, language, word):
    await club.slash(club.mod, "words block", word=word, language=language)
    for topic in ("Old_SPURS players" if language == "en" else "足球运动员", f"my {a_slur()}!"):
        answer = await club.slash(ann, "startgame", topic=topic, language=language)
        assert "That topic holds a word that is blocked" in private(answer)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dictionary": True}, "`dictionary`"),
        ({"theme": "animals"}, "`theme`"),
        ({"strict": True}, "`strict`"),
        ({"computers": 1}, "A computer knows nothing"),
    ],
)
async def test_what_needs_a_list_is_refused_if_typed_and_gives_way_if_a_default(
    club, ann, options, cause
):
    assert cause in private(await club.slash(ann, "startgame", topic=TOPIC, **options))
    await club.slash(club.mod, "settings", **options)
    await club.start(topic=TOPIC)
    await say(club, *NAMES[:2])
    assert said(club) == list(NAMES[:2])


async def test_locked_settings_allow_no_topic(club, ann):
    await club.slash(club.mod, "settings", locked=True)
    assert "fixes `topic`" in private(await club.slash(ann, "startgame", topic=TOPIC))


async def test_each_game_of_the_menu_keeps_the_topic(club, ann):
    card = (await club.slash(ann, "startgame", topic=TOPIC)).response
    for game in menu_of(card.message):
        answer = await pick(ann, card, game)
        if game == "With a computer":
            assert "A computer knows nothing" in private(answer)
        assert "**Topic:** footballers" in text_of(card.message)
        assert "Dictionary" not in text_of(card.message)
    assert club.game.options.mode == "points"


@pytest.mark.parametrize("next_game", ["Rematch", "Knockout"])
async def test_the_win_counts_unrated_and_the_next_game_keeps_the_topic(club, ann, next_game):
    await club.start(topic=TOPIC)
    await say(club, *NAMES, "zebra")
    ending = club.ending
    assert "Not rated: a topic is played on trust." in ending.content
    assert "could have said" not in ending.content
    figures = await club.stats(ann)
    assert (figures["Wins"], figures["Rating"]) == ("1", "Unrated")
    await club.restart()
    if next_game == "Rematch":
        await ann.click(ending, label=next_game)
    else:
        await pick(ann, ending, next_game)
    assert "**Topic:** footballers" in text_of(club.with_button("Join"))


async def test_there_are_no_hints(club, ann):
    await club.start(topic=TOPIC)
    assert "no hints" in private(await club.slash(ann, "hint"))


async def test_a_party_scores_names_and_any_may_follow_a_round_with_none(club, ann, ben, cat):
    await club.start(topic=TOPIC, mode="party")
    assert "start with any word" in club.last.content
    for person, text in [(cat, "let me think"), (cat, "Pelé"), (ann, "Redknapp"), (ben, "Xavi")]:
        await person.send(club.channel, text)
    assert "The best word was **Redknapp**" in club.last.content
    assert club.game.points == {1: 11, 2: 7, 3: 7}
    assert "taken on trust" in private(await club.slash(ben, "challenge"))
    await club.wait(25)
    assert "start with any word" in club.last.content
    await club.burst((ann, "Lionel Messi"), (ben, "Kaká"), (cat, "Zico"))
    assert "your letter is **I**" in club.last.content


async def test_a_challenged_name_stands_if_nobody_votes(club, ben):
    await club.start(topic=TOPIC)
    await say(club, "Lionel Messi")
    question = await challenge(club, ben)
    assert "is “Lionel Messi” on the topic (footballers)?" in question.content
    await say(club, "ian wright")
    assert "turn is over" in private(await ben.click(question, label="Turn it down"))
    assert said(club) == list(NAMES[:2])


async def test_it_takes_most_of_the_others_to_withdraw_a_name(club, ann, ben, cat):
    await club.start(3, topic=TOPIC, mode="points")
    await say(club, "Taylor Swift")
    question = await challenge(club, ben)
    assert "other players" in private(await ann.click(question, label="Allow it"))
    await ben.click(question, label="Turn it down")
    assert "already counted" in private(await ben.click(question, label="Turn it down"))
    assert "1 more vote needed" in question.message.content
    await club.restart()
    await cat.click(question, label="Turn it down")
    assert "“Taylor Swift” is withdrawn, with no penalty" in club.last.content
    assert club.pinged(club.last) == {ann.id}
    assert club.game.points[1] == 0
    await say(club, "taylor swift")
    assert "The table turned down “Taylor Swift”" in club.last.content
    await say(club, "Lionel Messi")
    assert said(club) == ["Lionel Messi"]


async def test_a_name_that_the_table_allows_cannot_be_turned_down(club, ben, cat):
    await club.start(3, topic=TOPIC)
    await say(club, "Lionel Messi")
    first, second = await challenge(club, ben), await challenge(club, cat)
    await cat.click(first, label="Allow it")
    assert "The table allowed “Lionel Messi”" in first.message.content
    assert "has allowed" in private(await ben.click(second, label="Turn it down"))


async def test_only_the_other_team_decides(club, ann, ben, cat, dan):
    await club.start(4, topic=TOPIC, mode="teams")
    await say(club, "Taylor Swift")
    assert "other players" in private(await club.slash(cat, "challenge"))
    await turn_down(club, ben, dan)
    await say(club, "Lionel Messi")
    assert "one challenge in a turn" in private(await club.slash(dan, "challenge"))


async def test_one_player_cannot_turn_down_name_after_name(club, ben):
    await club.start(topic=TOPIC)
    for first, second, reply in [
        ("Alan Shearer", "Andy Cole", "Edu Silva"),
        ("Ashley Cole", "Adam Lallana", "Alex Costa"),
        ("Aaron Ramsey", "Ander Herrera", "Arda Guler"),
    ]:
        await say(club, first)
        await turn_down(club, ben)
        await say(club, second)
        assert "one challenge in a turn" in private(await club.slash(ben, "challenge"))
        await say(club, reply)
    await say(club, "Roy Keane")
    await club.restart()
    assert "and 3 in a game" in private(await club.slash(ben, "challenge"))
    assert len(said(club)) == 7


async def test_a_vote_adds_to_the_clock_once(club, ben):
    await club.start(topic=TOPIC, timer=10)
    await say(club, "Lionel Messi")
    for _ in range(3):
        await challenge(club, ben)
        await club.wait(9)
    assert not club.game.ended
    await club.wait(5)
    assert "time ran out" in club.ending.content


@pytest.mark.parametrize(
    ("language", "name"),
    [
        *(("en", name) for name in ("Tom & Jerry", "AC/DC", "Star Wars: Andor", "WALL·E")),
        ("zh", "里奥·梅西"),
    ],
)
async def test_a_name_may_have_marks_in_it(club, language, name):
    await club.start(topic="anything", language=language)
    await say(club, name)
    assert said(club) == [name] and f"**{name}**" in club.last.content


@pytest.mark.parametrize("text", ["yes/no", "note: i am away", "tiny.cc/abc", "Tom & Jerry?"])
async def test_marks_make_no_name_of_a_remark_or_a_link(club, text):
    await club.start(topic="anything")
    await say(club, text)
    assert not said(club)


@pytest.mark.parametrize(
    ("language", "names"),
    [("ko", ["마이클 잭슨", "엠마 왓슨", "손흥민"]), ("vi", ["Lionel Messi", "Quang Hải"])],
)
async def test_any_name_may_follow_one_that_no_word_can(club, language, names):
    await club.start(topic="people", language=language)
    await say(club, *names)
    assert said(club) == names
