import json
from html import unescape

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import KINDS, from_data, to_data
from novus_widgets.core.value import parts_of
from novus_widgets.novus import Fighter, FromStats
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.views.registry import static_html

ASH = FromStats(name="Ash", weapon="dagger", armor="chain", strength=16, ranks=12, helm=True)
ORC = FromStats(name="Orc", weapon="mace", armor="soft-leather", strength=13, ranks=4, hits=20)
HOUSE = HouseRules(
    changes=[
        ("weapons.dagger.rating", 9),
        ("armor.chain.rating", 3),
        ("weapons.katana.name", "Katana"),
        ("weapons.katana.rating", 12),
        ("weapons.katana.weapon_kind", "slashing"),
    ]
)


def battle(one, two):
    return novus.Battle(party=[one], foes=[two], fights=100).replace(foes__Orc__count=2)


QUESTIONS = {
    "attack": lambda one, two: novus.Attack(attacker=one, defender=two),
    "aimed": lambda one, two: novus.Attack(
        attacker=two, defender=one, called_shot="head", foe_dodges=True, foe_blocks=True
    ),
    "several": lambda one, two: novus.MultipleAttacks(
        attack=novus.Attack(attacker=one, defender=two), others=[two.replace(name="Orc 2")]
    ),
    "boons": lambda one, two: novus.BoonChoice(attack=novus.Attack(attacker=one, defender=two)),
    "tactics": lambda one, two: novus.Tactics(attacker=two, defender=one),
    "best play": lambda one, two: novus.Tactics(attacker=one, defender=two, goal="win"),
    "plan": lambda one, two: novus.RoundPlan(fighter=one, steps=["melee-attack"]),
    "duel": lambda one, two: novus.Duel(first=one, second=two),
    "battle": battle,
    "day": lambda one, two: novus.Day(battles=[battle(one, two)] * 2),
}


@pytest.mark.parametrize("make", QUESTIONS.values(), ids=QUESTIONS)
def test_a_question_says_the_same_of_stats_as_of_their_totals(make):
    asked, totals = make(ASH, ORC), make(ASH.fighter, ORC.fighter)
    assert ASH in dict(parts_of(asked)).values()
    assert asked.figures() == totals.figures()
    assert static_html(asked) == static_html(totals)
    assert from_data(json.loads(json.dumps(to_data(asked)))) == asked
    assert nw.from_link(nw.to_link(asked, repo="a/b")) == asked
    assert asked.describe() in unescape(nw.explore(asked)._repr_mimebundle_()[0]["text/html"])
    if hasattr(asked, "roll"):
        for seed in range(40):
            assert static_html(asked.roll(seed=seed)) == static_html(totals.roll(seed=seed))


def test_no_question_has_a_field_for_fighters_alone():
    import_all("novus_widgets.novus")
    fields = [str(f.annotation) for kind in KINDS.values() for f in kind.model_fields.values()]
    takers = [each for each in fields if "fighter.Fighter" in each]
    assert takers
    assert all("FromStats" in each for each in takers)


def test_a_repr_can_be_run():
    duel = novus.Duel(first=ASH.replace(skills={"Stealth": 3}), second=ORC)
    assert eval(repr(duel), {"Duel": novus.Duel, "FromStats": FromStats}) == duel


def test_gear_is_swept_into_a_heat_map():
    duel = novus.Duel(first=ASH, second=ORC)
    frame = nw.sweep(
        duel, first__weapon=["dagger", "greatsword"], first__armor=["clothes", "plate"]
    )
    by_hand = Fighter(
        hits=46, attack_bonus=14, defense=17, base_damage=12, armor=13, strength_bonus=2, ranks=12
    )
    assert frame["chance"].iloc[-1] == duel.replace(first=by_hand).chance
    heat = nw.plot(frame).data[0]
    assert (heat.type, heat.x, heat.y) == (
        "heatmap",
        ("dagger", "greatsword"),
        ("clothes", "plate"),
    )


def test_it_follows_the_rules_of_its_question():
    duel = novus.Duel(first=ASH, second=ORC, rules=HOUSE)
    assert (duel.first.base_damage, duel.first.fighter.armor) == (11, 4)
    assert duel.replace(rules="standard") == novus.Duel(first=ASH, second=ORC)
    assert novus.Duel(first=ASH).replace(rules__weapons__dagger__rating=7).first.base_damage == 9
    assert novus.Duel(first=ASH).replace(rules=HOUSE, first__weapon="katana").first.hits == 46
    assert duel.replace(first__weapon="katana").first.base_damage == 14
    assert battle(ASH, ORC).replace(rules=HOUSE).party[0].base_damage == 11
    several = novus.MultipleAttacks(attack=novus.Attack(attacker=ASH, rules=HOUSE), others=[ASH])
    assert several.others[0].fighter.armor == 4
    with pytest.raises(nw.InputError, match=r"first\.weapon: 'katana' is not in the table"):
        duel.replace(first__weapon="katana").replace(rules="standard")


def test_a_question_without_rules_takes_those_of_its_fighter():
    samurai = FromStats(weapon="katana", rules=HOUSE)
    assert novus.Duel(first=samurai, second=ASH).rules == HOUSE
    assert novus.Battle(party=[samurai]).rules == HOUSE
    with pytest.raises(nw.InputError, match="different rules"):
        novus.Duel(first=samurai, second=ASH.replace(rules="first-edition-dice"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"first__armor": 4}, "first.armor: a FromStats wears armor by name"),
        ({"second__armor": "chain"}, "second.armor: a Fighter holds totals"),
        ({"second__weapon": "dagger"}, "second.weapon: a Fighter holds totals"),
        ({"first__listed_weapon": "mace"}, "calls this `weapon`"),
        ({"first__rules__weapons__dagger__rating": 9}, "follows its question's rules"),
        ({"first__hits": "many"}, "first.hits: must be a whole number"),
        ({"first__hits_left": 99}, "at most the full 46"),
        ({"first__overrides": [("armor", 3)]}, "cannot hold 'armor'"),
        ({"first": novus.Check()}, "must be a Fighter or a FromStats"),
    ],
)
def test_a_path_never_means_something_else(change, message):
    with pytest.raises(nw.InputError, match=message):
        novus.Duel(first=ASH).replace(**change)


def test_a_total_that_is_given_stays_while_the_rest_is_worked_out():
    solved = nw.solve(novus.Duel(first=ASH, second=ORC), "first.attack_bonus", chance=0.5).first
    assert solved.attack_bonus < 14
    armed = solved.replace(weapon="Battle axe")
    assert (armed.attack_bonus, armed.base_damage) == (solved.attack_bonus, 12)
    assert solved.replace(attack_bonus=None) == ASH


def test_a_comparison_names_what_differs():
    duel = novus.Duel(first=ASH)
    compared = nw.compare(duel.replace(first__hits=9), duel.replace(first__hits=19))
    assert compared.entries[0].name == "Ash duels Bryn (first overrides hits: 9)"


def test_paths_reach_a_mixed_side():
    mixed = novus.Battle(party=[Fighter(name="Bryn"), ASH])
    assert mixed.replace(party__Ash__weapon="mace").party[1].base_damage == 10
    assert mixed.replace(party__hits=30).at("party.hits") == 30
    with pytest.raises(nw.InputError, match="by name"):
        mixed.replace(party__armor=4)


def test_rosters_and_trackers_take_the_totals():
    listed = [ASH.replace(side="party"), ORC.replace(side="foes")]
    assert nw.Roster(listed).value == tuple(each.fighter for each in listed)
    for widget in (nw.EncounterTracker, nw.GMPage):
        assert widget(listed, rules=HOUSE).value.fighters[0].sheet.base_damage == 11


def test_best_split_takes_them_too():
    assert novus.best_split(ASH, ORC).bonuses == novus.best_split(ASH.fighter, ORC.fighter).bonuses
