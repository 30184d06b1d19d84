"""The tracker's Odds tab, and the advice for whoever is up."""

import re

import novus_widgets as nw
from novus_widgets.novus.tactics.in_a_fight import advice
from tests.campaigns import SECRET, edited_campaign
from tests.driver import Driver
from tests.novus.encounter.table import ASH, CUR, FIGHTERS


def begun(dice="9 9 6 6 3 3"):
    return Driver(nw.GMPage(FIGHTERS)).set("Initiative/Use real dice/Dice", dice)


def test_the_chance_comes_on_request_with_its_margin_and_goes_with_the_next_step():
    page = Driver(nw.GMPage([FIGHTERS[0], FIGHTERS[2]])).set("Tracker", "Odds")
    assert "Roll initiative first" in page.text and "±" not in page.text
    chance, margin = re.search(
        r"([\d.]+)%.*?± ?([\d.]+)", page.press("The party's chance").text
    ).groups()
    assert abs(float(chance) - 50) <= float(margin) + 0.5  # twins
    assert "±" not in page.set("Hurt 2", "90").text


def test_the_advice_is_for_the_fight_as_it_stands():
    page = begun().set(f"Hurt {ASH}", "92").set(f"Hurt {CUR}", "40").set(f"Hurt {CUR}", "prone")
    asked = advice(page.widget.value, CUR, "win")
    assert (asked.attacker.hits, asked.defender.hits, asked.foe_conditions.prone) == (8, 60, True)
    assert asked.best.name in page.set("Tracker", "Odds").press("Advise").text


def test_a_foe_whose_turn_is_over_cannot_answer():
    waiting = begun()
    assert advice(waiting.widget.value, CUR, "safety").plain.taken > 0
    done = Driver(nw.EncounterTracker(FIGHTERS[::-1])).set(
        "Initiative/Use real dice/Dice", "9 9 6 6 3 3"
    )
    options = advice(done.press("End").widget.value, 1, "safety").options
    assert {(each.taken, each.fall_chance) for each in options} == {(0, 0)}


def test_the_gms_page_opens_on_the_campaign(tmp_path, monkeypatch):
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(edited_campaign(tmp_path / "ours")))
    names = [each.name for each in nw.GMPage().value.fighters]
    assert names[:2] == ["Ysolde", "Brannoc"] and f"{SECRET} the Lich" in names
