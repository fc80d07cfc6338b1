import pytest

from tests.bench.crowd import NEW_DEFAULTS, OLD_DEFAULTS, Crowd, play

CROWD = Crowd(slips=0.001, trolls_from=100)


@pytest.mark.slow
def test_saves_make_a_chain_outlive_a_crowd_with_trolls():
    old, new = (play(options, CROWD, 3000) for options in (OLD_DEFAULTS, NEW_DEFAULTS))
    assert new.median > 10 * old.median
    # The rest are the notes for races, mistakes and round numbers.
    assert new.requests_a_word < 1.15
