import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.house_rules.reading import parse_rules
from tests.driver import Driver
from tests.novus.test_house import OWN_RULES

RULES, _ = parse_rules(OWN_RULES, "house.toml")


@pytest.mark.parametrize("kind", [novus.Check, novus.Save, novus.Dodge])
def test_a_switch_puts_a_named_modifier_on_a_roll_and_takes_it_off(kind):
    page = Driver(nw.explore(kind(bonus=5, rules=RULES)))
    assert "Flanking" not in page.text
    assert page.set("Blessed +1", True).widget.value.total_bonus == 6
    assert page.set("Blessed +1", False).widget.value == kind(bonus=5, rules=RULES)


def test_an_edited_modifier_never_counts_twice():
    page = Driver(nw.explore(novus.Check(bonus=5, modifiers={"Blessed": 3}, rules=RULES)))
    assert page.control("Blessed +1").value is False
    assert page.set("Blessed +1", True).widget.value.total_bonus == 6


def test_an_attack_takes_them_on_its_roll_and_on_the_foes_def():
    sides = {"attacker": novus.Fighter(attack_bonus=7), "defender": novus.Fighter(defense=18)}
    page = Driver(nw.explore(novus.Attack(**sides, rules=RULES)))
    attack = page.set("Flanking +2", True).set("Cover +4", True).widget.value
    assert (attack.total_bonus, attack.target) == (9, 22)


def test_the_rules_tab_lists_the_house_cards_unasked():
    assert "Lucky coin" in Driver(nw.RuleSearch(rules=RULES)).text
    assert "Lucky coin" in Driver(nw.RuleSearch(rules=RULES, view="index")).text
