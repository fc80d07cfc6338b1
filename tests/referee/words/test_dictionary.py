import codecs

import pytest

from referee.word_lists import word_list
from referee.words.reading import Kind, read

EVERYDAY = "app admin wifi vlog maths monday january colour color realise cafe oclock zymurgy"
NAMES = "france nigeria vietnam peru tokyo nairobi kenyan germans swahili muslim zen sikh deepfake"
TIERS = [word_list(f"en-{name}") for name in ("everyday", "uncommon", "spare")]


@pytest.mark.parametrize("word", EVERYDAY.split() + NAMES.split())
def test_everyday_words_are_known(word):
    assert word in word_list()


@pytest.mark.parametrize("word", ["teh", "recieve", "definately", "asdf", "appl", "pple", "a"])
def test_typos_and_parts_of_words_are_not(word):
    assert word not in word_list()


def test_listing_and_looking_up_agree():
    words = list(word_list().starting(""))
    assert len(words) == len(set(words)) > 118_000
    assert all(word in word_list() for word in words[::97])
    assert list(word_list().starting("xy")) == [word for word in words if word.startswith("xy")]


def test_the_only_dictionary_words_read_as_chat_are_noises():
    chat = [word for word in word_list().starting("") if read(word).kind is not Kind.WORD]
    assert chat == ["hah", "hmm", "loll", "lolls", "oof"]


def test_computers_say_only_dictionary_words():
    assert {word for tier in TIERS for word in tier.starting("")} < {*word_list().starting("")}


def test_computers_have_no_obscenities():
    rude = codecs.decode("shpx shpxvat fuvggl ovgpurf juberf fyhggl qvpxurnq jnaxref", "rot13")
    for word in rude.split():
        assert word in word_list()
        assert not any(word in tier for tier in TIERS)
