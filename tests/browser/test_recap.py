"""The players' page of a recap, on a phone."""

import pytest

from tests.novus.encounter.table import ASH, CUR, FIGHTERS
from tests.recap.fights import Script


@pytest.mark.parametrize(("scheme", "paper"), [("light", 255), ("dark", 18)])
def test_it_fits_a_phone_in_its_colors_and_asks_for_nothing(phone, scheme, paper):
    fight = Script([each.replace(name=each.name * 26) for each in FIGHTERS])
    page = fight.initiative().hit(ASH, CUR, "6 6", "strong-attack").recap.players_page()
    phone.emulate_media(color_scheme=scheme)
    phone.set_content(page)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    color = phone.evaluate("getComputedStyle(document.body).backgroundColor")
    assert color == f"rgb({paper}, {paper}, {paper})"
    assert (phone.errors, phone.outside) == ([], [])
