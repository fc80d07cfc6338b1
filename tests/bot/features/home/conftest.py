import pytest

from tests.bot.features.home.mornings import Calendar


@pytest.fixture
async def days(club):
    """It is noon on Wednesday 13 January in Los Angeles, and the post comes at nine."""
    days = Calendar(club)
    await days.go_to(2027, 1, 13, 12)
    await days.set_up()
    days.serve(40)
    return days
