"""The words for a simulated share."""

import pytest

from novus_widgets.dice.estimates import Share
from novus_widgets.views.estimates import wins_answer


@pytest.mark.parametrize(
    ("found", "headline", "detail"),
    [
        (0, "0 of 2,500", "fights won: the party's chance is below 0.2%"),
        (1, "1 of 2,500", "fights won: the party's chance is below 0.2%"),
        (1875, "75.0%\u00a0±\u00a01.7", "chance that the party wins (about 3 in 4)"),
        (2499, "2,499 of 2,500", "fights won: the party's chance is above 99.8%"),
    ],
)
def test_a_share_near_none_or_all_is_given_in_fights(found, headline, detail):
    answer = wins_answer(Share(found, 2500), "fights", "the party wins")
    assert (answer.headline, answer.detail) == (headline, detail)
