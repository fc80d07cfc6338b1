"""`wordchain judge --players` reads whatever it is given, or says why it cannot."""

import io
import subprocess
import sys

import pytest

from bot.cli import main


@pytest.fixture
def judge(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(piped, *arguments):
        data = piped.encode() if isinstance(piped, str) else piped
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(["judge", *arguments])
        out, err = capsys.readouterr()
        assert (status, bool(out)) == ((2, False) if err else (0, True))
        return (out or err).strip()

    return run


def test_a_real_pipe_is_read():
    command = [sys.executable, "-m", "bot", "judge", "--players", "3"]
    assert subprocess.check_output(command, input="gate earth tower\n", text=True) == "[3, 3]\n"


@pytest.mark.parametrize(
    "text",
    [
        "gate\nearth\n\ntower",
        "\ufeffGate \r\nEARTH\r\ntower\r\n",
        "gate, earth,\ntower.",
        "gate;earth\ttower",
        "gate\u00a0earth -> tower",
        '"gate earth tower" \r\n',  # as cmd.exe echoes it
        "gate earth tower\r\n".encode("utf-16"),
        "1. gate\n2. earth\n3. tower\n",
        "1) gate 2) earth 3) tower",
        "1,gate\n2,earth\n3,tower",
        "- gate\n* earth\n• tower",
        "# Friday's game\n\nAnn: gate\nPlayer 2: earth\n3. Cy Young: tower!",
        "Our words:\n“gate” - ‘earth’ — tower…",
        "Word\r\ngate\r\nearth\r\ntower\r\n",
        "gate => earth > tower",
        "gate | earth / tower",
        "gate. earth. tower.",
        "gate-earth-tower",
        "sep=;\nword\ngate\nearth\ntower",
        "a. gate\nb) earth\niii. tower",
        "Ann: gate, Ben: earth, Cy: tower",
        "[12:01] Ann: gate\n[12:02] Ben: earth\n[12:02] Cy: tower",
        "Ann — Today at 9:15 PM\ngate\nBen — 01/02/2027 9:16\nearth\nCy — 9:16\ntower",
        "```text\ngate\nearth\ntower\n```",
        '["gate", "earth", "tower"]',
        '\ufeff [["gate", "earth", "tower"], 3]',
    ],
)
def test_words_count_the_same_from_a_pipe_or_a_file(judge, tmp_path, text):
    (tmp_path / "words").write_bytes(text.encode() if isinstance(text, str) else text)
    assert judge(text, "--players", "3") == "[3, 3]"
    assert judge(text, "--players", "3", "-") == "[3, 3]"
    assert judge("", "--players", "3", "words") == "[3, 3]"


def test_words_on_the_command_line_may_share_an_argument(judge, tmp_path):
    (tmp_path / "gate").mkdir()
    assert judge("", "--players", "3", "gate earth,tower") == "[3, 3]"
    assert judge("", "--players", "3", "gate") == "[]"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("vi", "học sinh\nsinh viên\nhoa hồng\n"),
        ("vi", "học sinh, sinh viên, hoa hồng"),
        ("vi", "học sinh sinh viên hoa hồng\n"),
        ("vi", "học sinh-sinh viên-hoa hồng"),
        ("ja", "りんご・ゴリラ・すいか"),
        ("ko", "사과-과자-기차"),
        ("zh", "一、老师\n二、师傅\n三、苹果"),
        ("ru", "сыр, Ростов-на-Дону, кошка"),
        ("de", "Sonne E-Mail Haus"),
        ("ja", "りんご、ゴリラ\u3000すいか"),
    ],
)
def test_each_language_is_split_into_its_own_moves(judge, language, text):
    assert judge(text, "--players", "2", "--language", language) == "[1, 3]"


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        ("", "--players 3", "empty"),
        (" ,\n", "--players 3", "empty"),
        ("gate earth tower", "", "need --players"),
        ("tower rose", "", "need --players"),
        ("1. gate\n2. earth", "", "need --players"),
        ("gate\n3arth", "--players 3", "line 2 has '3arth'"),
        ("gate\nearth 2", "--players 3", "line 2 has '2'"),
        ("Friday night\n\ngate\nearth", "--players 3", "line 1 has several words"),
        ("player,word\nAnn,gate\nBen,earth", "--players 3", "looks like a table"),
        ("Ann - gate\nBen - earth", "--players 3", "looks like a table"),
        ("Ann: gate\nBen: ???\nCy: tower", "--players 3", "line 2 has no word after 'Ben:'"),
        ("polar bear, rabbit, tiger", "--players 3", "several words together, 'polar bear'"),
        ("Word chain\ngate, earth", "--players 3", "line 1 has several words"),
        ("арбуз зонт", "--players 3", "give --language"),
        ("", "--players 3 games/friday", "No such file"),
        ("ski\nice cream\nmat", "--players 3", "line 2 has several words"),
        ('[["gate"], 2]', "--players 3", "has 2 players, but --players says 3"),
        ('{"words": ["gate", "tower"]}', "--players 3", "a list of words"),
        (b"caf\xe9 tower", "--players 3", "not UTF-8"),
        ("", "--players 3 absent.txt", "absent.txt"),
        ("học sinh viên", "--players 2 --language vi", "put commas between"),
        ("học sinh\nviên\nhoa", "--players 2 --language vi", "word 2 must be"),
    ],
)
def test_input_that_cannot_be_judged_is_never_an_all_clear(judge, text, arguments, cause):
    assert cause in judge(text, *arguments.split())


def test_a_first_word_that_looks_like_a_heading_counts_if_the_next_one_links(judge):
    assert judge("word\ndog\ncat", "--players", "3") == "[3, 3]"


@pytest.mark.parametrize(
    ("language", "text", "sentence"),
    [
        (
            "en",
            "gate Earth tower",
            'Player 1 slipped at word 3: "tower" does not start with "h", '
            'as it must after "Earth".',
        ),
        ("en", "halo ox", 'Player 2 slipped at word 2: "ox" has fewer than 3 letters.'),
        ("en", "emu use EMU", 'Player 1 slipped at word 3: "EMU" was already said as word 1.'),
        ("ja", "すいか かばん", 'Player 2 slipped at word 2: "かばん" ends in "ん".'),
        (
            "ko",
            "노력 사과",
            'Player 2 slipped at word 2: "사과" does not start with "력" or "역", '
            'as it must after "노력".',
        ),
        ("en", "gate earth", "Nobody slipped in 2 words."),
        ("en", '[["gate"], 2]', "Nobody slipped in 1 word."),
    ],
)
def test_explain_says_who_slipped_where_and_why(judge, language, text, sentence):
    assert judge(text, "--explain", "--players", "2", "--language", language) == sentence


def test_it_does_not_wait_at_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert main(["judge", "--players", "3"]) == 2
    assert "some words" in capsys.readouterr().err
