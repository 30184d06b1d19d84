"""Costly work waits behind a button."""

from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.whatif.links import question_query
from novus_widgets.widgets import costly
from tests.driver import Driver
from tests.heaviest import HEAVIEST
from tests.test_cost import COSTLY


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_question_opens_without_being_worked_out(name, monkeypatch):
    question = HEAVIEST[name]()
    monkeypatch.setattr(
        "novus_widgets.core.progress.CachedWork.__call__", lambda *_: pytest.fail("It was begun.")
    )
    assert "some seconds" in Driver(nw.explore(question)).text


def test_a_link_to_a_long_battle_waits_too(monkeypatch):
    battle = novus.Battle(fights=100_000).replace(party__0__hits=10_000, foes__0__hits=10_000)
    monkeypatch.setenv("QUERY_STRING", urlencode(question_query(battle)))
    monkeypatch.setattr(novus.Battle, "run", lambda *_: pytest.fail("It was begun."))
    assert Driver(nw.PlayPage()).control("Simulate")


def test_the_button_shows_progress_and_then_the_answer_until_the_question_changes(monkeypatch):
    monkeypatch.setattr(novus.Battle, "is_costly", True)
    monkeypatch.setattr(costly, "REDRAW_SECONDS", 0)
    battle, seen = Driver(nw.explore(novus.Battle(fights=200, seed=77))), []
    assert "that the party wins" not in battle.text
    battle.widget.observe(lambda _: seen.append(battle.text), "_screen")
    battle.press("Simulate")
    assert any("Simulating: 100% done" in text for text in seen)
    assert "that the party wins" in battle.text and "Simulating" not in battle.text
    assert "that the party wins" not in battle.set("Seed", 78).text
    assert "that the party wins" in battle.set("Seed", 77).text
