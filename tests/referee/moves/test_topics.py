import pytest

from referee.game.topic import TopicGame
from referee.moves.rulings import Outcome, classify, read_for
from referee.options import Options


def opening(code):
    game = TopicGame(Options(2, topic="anything", language=code))
    return game.after(game.start(2, 0))


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("en", "Lionel Messi|kevin de bruyne|Alexander-Arnold|Mr. Mime|mr. mime|Mbappé|iron man"),
        ("en", "N'Golo Kanté|edwin van der sar|Doctor Who|J. K. Rowling|LUKE SHAW|Roger Federer"),
        ("es", "Ángel Di María|sergio ramos|david de gea"),
        ("de", "Thomas Müller|marc-andré ter stegen"),
        ("ru", "Андрей Аршавин|лев яшин"),
        ("tr", "Arda Güler|hakan çalhanoğlu"),
        ("ko", "리오넬 메시|손흥민"),
        ("ja", "リオネル・メッシ|リオネル メッシ"),
        ("vi", "Nguyễn Quang Hải|lionel messi"),
    ],
)
def test_a_name_is_a_move_and_keeps_its_spelling(code, names):
    game = opening(code)
    for name in names.split("|"):
        reading = read_for(game, name)
        assert classify(game, reading).outcome is Outcome.MOVE, name
        assert (reading.typed or reading.word) == name


@pytest.mark.parametrize(
    ("code", "remarks"),
    [
        ("en", "let me think|I don't know any|no idea lol|is that allowed?|Thanks Ben|wish I knew"),
        ("en", "Messi is better|messi, obviously|Messi. Easy|soooo sleepy|YOUR TURN|Lionel Messi?"),
        ("en", "red green blue yellow pink|<@123> Messi|https://example.org/Lionel Messi"),
        ("es", "déjame pensar|no sé ninguno|te toca"),
        ("de", "Keine Ahnung|lass mich überlegen"),
        ("ru", "дай подумать|долго вспоминаю"),
        ("tr", "hiç bilmiyorum|futbolcu arıyorum"),
        ("ko", "잘 모르겠다|선수 떠올리네"),
        ("vi", "để tôi nghĩ|khó quá đi"),
    ],
)
def test_a_sentence_is_no_move_and_no_mistake(code, remarks):
    game = opening(code)
    for remark in remarks.split("|"):
        outcome = classify(game, read_for(game, remark)).outcome
        assert outcome in (Outcome.CHAT, Outcome.DOUBT), remark


@pytest.mark.parametrize(
    "text", ["**Lionel  Messi**! 🐐", "> Lionel Messi lol", "||Lionel Messi||"]
)
def test_a_name_is_shown_without_what_surrounds_it(text):
    assert read_for(opening("en"), text).typed == "Lionel Messi"
