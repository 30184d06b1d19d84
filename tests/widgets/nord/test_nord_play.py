from urllib.parse import urlencode

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.app.campaign.players_copy import players_copy
from novus_widgets.app.cli import main
from novus_widgets.whatif.links import question_query
from tests.campaigns import edit
from tests.driver import Driver, Storage
from tests.table.nord_room import block


def opened(tab="Me", storage=None):
    return Driver(nw.PlayPage(game="Nord"), storage).set("Play page", tab)


def test_wounds_and_spells_are_back_after_a_reload(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    storage = Storage()
    opened(storage=storage).press("Hurt").set("Play page", "Spells").set("Spell level", 3)
    page = opened(storage=storage)
    assert "40 / 45" in page.text
    assert page.set("Play page", "Spells").control("Spell level").value == 3
    assert page.press("Undo").control("Spell level").value == 1


def test_a_shared_sheet_becomes_ones_own_with_a_tap(monkeypatch):
    shared = nord.Character(name="Xoán", hit_points=12)
    monkeypatch.setenv("QUERY_STRING", urlencode(question_query(shared)))
    page = Driver(nw.PlayPage())
    assert page.widget.question == shared and "Boons" not in page.text
    assert "12 / 12" in page.press("Make it my character").text
    assert Driver(nw.NordSheet(remember=True)).widget.value == shared


def test_a_nord_campaign_brings_its_options_and_characters(tmp_path, monkeypatch):
    assert main(["new", str(tmp_path / "game"), "--game", "nord"]) == 0
    edit(tmp_path / "game/campaign.toml", 'magic_tie = "beat"', 'magic_tie = "meet"')
    edit(tmp_path / "game/Iria.nord.json", '"Iria"', '"Sabela"')
    with players_copy(tmp_path / "game") as copy:
        monkeypatch.setenv("NOVUS_CAMPAIGN", str(copy))
        page = Driver(nw.PlayPage()).set("Who are you?", "Sabela")
    assert "Sabela: Medium" in page.text
    page.set("Play page", "Spells").set("Target's save score", 15)
    assert "Cast +5 · 55%" in page.text  # +5 meets 15 on 10 or more


def test_unticking_for_an_ally_gives_back_ones_own_ac():
    for sheet in (None, nw.NordSheet()):
        page = Driver(nw.explore(nord.Parry(ac=17), sheet=sheet))
        page.set("for_ally", True).set("Ally's AC", 12).set("for_ally", False)
        assert page.widget.value.ac == 17


def test_a_dead_character_can_be_brought_back():
    page = opened().set("Damage or healing", 70).press("Hurt")
    assert "1 / 45" in page.press("Bring back to life").text


def test_pasting_ones_own_character_again_keeps_the_wounds():
    page = opened().press("Hurt").set("Stat block", block("Iria", hp=50))
    assert "45 / 50" in page.press("Put it on the sheet").text


def test_a_condition_that_came_on_the_sheet_can_be_ended(monkeypatch):
    shared = nord.Character(name="Xoán", conditions=["shaken"])
    monkeypatch.setenv("QUERY_STRING", urlencode(question_query(shared)))
    page = Driver(nw.PlayPage()).press("Make it my character")
    assert page.control("Shaken").value
    assert not page.set("Shaken", False).control("Shaken").value
