"""What holds for the ratings of any table, whatever its ties and its earlier meetings."""

from itertools import permutations

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.features.standings.ratings import changes_for
from bot.features.standings.scoring import Standing

standings = st.builds(Standing, rating=st.integers(-500, 3000), sigma=st.floats(1, 8.4))


@st.composite
def tables(draw):
    """The places, and how often each pair has met."""
    places = dict(enumerate(draw(st.lists(st.integers(1, 6), min_size=2, max_size=10)), 1))
    evenings = draw(st.lists(st.sets(st.sampled_from(list(places)), min_size=2), max_size=8))
    return places, lambda one, other: sum({one, other} <= players for players in evenings)


def points(table, by_seat):
    places, meetings = table
    changes = changes_for(places, by_seat, meetings)
    return {seat: changes[seat].points if changes else 0 for seat in places}


@seed(1)
@settings(max_examples=150, deadline=None)
@given(tables(), st.just(Standing()) | standings)
def test_from_equal_ratings_a_better_place_never_gains_less(table, standing):
    places = table[0]
    gains = points(table, dict.fromkeys(places, standing))
    for one, other in permutations(places, 2):
        assert places[one] > places[other] or gains[one] >= gains[other]


@seed(1)
@settings(max_examples=150, deadline=None)
@given(tables(), st.data())
def test_from_any_ratings_last_place_never_gains_and_first_never_loses(table, data):
    places = table[0]
    gains = points(table, {seat: data.draw(st.just(Standing()) | standings) for seat in places})
    for seat, place in places.items():
        assert place < max(places.values()) or gains[seat] <= 0
        assert place > min(places.values()) or gains[seat] >= 0


def test_two_winners_a_third_and_a_last():
    places = {1: 1, 2: 1, 3: 3, 4: 4}
    gains = points((places, lambda one, other: 0), dict.fromkeys(places, Standing()))
    assert gains == {1: 70, 2: 70, 3: -35, 4: -105}
