import pytest

from bot.channel.engine.states import TRANSITIONS, Delivery, Feed, Turn, transition


@pytest.mark.parametrize("kind", [Feed, Turn, Delivery])
def test_every_state_can_be_reached_from_the_first(kind):
    reached = [next(iter(kind))]
    for state in reached:
        reached += [transition(state, new) for new in TRANSITIONS[state] if new not in reached]
    assert set(reached) == set(kind)


def test_a_second_send_cannot_begin_while_one_is_in_doubt():
    with pytest.raises(RuntimeError, match="IN_DOUBT to Delivery"):
        transition(Delivery.IN_DOUBT, Delivery.SENDING)
