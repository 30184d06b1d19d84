"""Conditions and armor's cap on Dexterity. Expected values are worked out from the rules."""

import pytest

from novus_widgets import nord
from novus_widgets.core.modifiers import total
from novus_widgets.nord.conditions import why_not
from novus_widgets.nord.tables import ACTIONS

# Attack +7, AC 18, CMB +7, CMD 17, saves 12, 13 and 10, and 1d8+2.
HERO = nord.Character(bab=4, strength=14, dexterity=16, constitution=14, armor=5, acrobatics=8)
USUAL = {"attack": 7, "ac": 18, "cmb": 7, "cmd": 17, "fortitude": 12, "reflex": 13, "will": 10}
SAVES = {"fortitude": -2, "reflex": -2, "will": -2}


def having(*conditions, **changes):
    return HERO.replace(conditions=conditions, **changes)


@pytest.mark.parametrize(
    ("conditions", "changes"),
    [
        ([], {}),
        (["blinded"], {"ac": -5, "cmd": -5}),
        (["dazzled"], {"attack": -1, "cmb": -1}),
        (["entangled"], {"attack": -4, "cmb": -4, "ac": -2, "cmd": -2, "reflex": -2}),
        (["fatigued"], dict.fromkeys(["attack", "cmb", "ac", "cmd", "reflex"], -1)),
        (["fatigued", "exhausted"], dict.fromkeys(["attack", "cmb", "ac", "cmd", "reflex"], -3)),
        (["grappled"], {"attack": -4, "cmb": -4, "ac": -2, "cmd": -2, "reflex": -2}),
        (["helpless"], {"attack": -8, "cmb": -8, "ac": -8, "cmd": -12, "reflex": -8}),
        (["prone"], {"attack": -4, "cmb": -4, "cmd": -4}),
        (["shaken", "frightened"], {"attack": -2, "cmb": -2, **SAVES}),
        (["shaken", "sickened"], {"attack": -4, "cmb": -4, **dict.fromkeys(SAVES, -4)}),
        (["stunned"], {"ac": -5, "cmd": -5}),
        (["flat-footed"], {"ac": -3, "cmd": -3}),
    ],
)
def test_a_condition_changes_the_figures_that_its_rule_names(conditions, changes):
    assert having(*conditions).figures() == {k: n + changes.get(k, 0) for k, n in USUAL.items()}


def test_armor_caps_the_dexterity_bonus_to_ac_and_nothing_else():
    free = nord.Character(dexterity=18, armor=9)
    plated = free.replace(max_dexterity=1)
    assert free.figures()["ac"] == 23
    assert plated.figures() == free.figures() | {"ac": 20}
    assert plated.dex_in_ac == 1


def test_the_prone_are_easier_to_strike_and_harder_to_shoot():
    assert [total(having("prone").ac_against(ranged)) for ranged in (False, True)] == [14, 22]
    assert total(having("prone", weapon={"grip": "crossbow"}).attack()) == 7


def test_being_grappled_spares_the_grapple_its_attack_penalty():
    assert [total(having("grappled").cmb(each)) for each in ("grapple", "trip")] == [5, 3]


def test_conditions_reach_damage_skills_and_speed():
    assert nord.Attack().using(having("sickened", "fatigued")).damage_dice == "1d8-1"
    assert nord.Dodge().using(having("shaken", "entangled")).acrobatics == 4
    assert nord.Distance().using(having("exhausted")).speed == 15


def test_the_blind_lose_half_of_their_hits():
    attack = nord.Attack(ac=18).using(having("blinded"))
    assert attack.chance == pytest.approx(0.25)
    assert attack.damage.mean == pytest.approx(0.5 * (0.5 + 0.05 * 0.5) * 6.5)
    assert attack.resolve([15, 50]).hits == 0
    assert attack.resolve([15, 51, 3]).damage == 5
    assert not nord.Maneuver(attacker=having("blinded")).resolve([15, 50]).success


@pytest.mark.parametrize(
    ("condition", "allowed", "forbidden"),
    [
        ("staggered", ["attack", "attack"], ["attack"] * 3),
        ("dazed", [], ["speak"]),
        ("nauseated", ["walk"], ["attack"]),
        ("nauseated", ["walk", "speak"], ["walk", "walk"]),
        ("fatigued", ["walk"], ["charge"]),
        ("grappled", ["attack"], ["step"]),
        ("prone", ["stand-up", "attack:ranged"], ["attack:ranged"]),
    ],
)
def test_a_condition_limits_the_turn(condition, allowed, forbidden):
    assert nord.Turn(character=having(condition), actions=allowed).legal
    assert not nord.Turn(character=having(condition), actions=forbidden).legal


def test_standing_up_ends_the_penalty_for_the_attacks_after_it():
    turn = nord.Turn(character=having("prone"), actions=["attack", "stand-up", "attack"])
    assert [strike.bonus for strike in turn.volley.strikes] == [3, 2]


@pytest.mark.parametrize("reaction", ["dodge", "parry", "counterspell"])
def test_whoever_is_denied_dexterity_has_none_of_the_new_reactions(reaction):
    assert (
        why_not(["blinded"], ACTIONS[reaction]).text == f"Anyone who is blinded cannot {reaction}."
    )
    assert why_not(["shaken"], ACTIONS[reaction]) is None


def test_a_missing_score_gives_no_modifier():
    ghost = HERO.replace(strength=None, constitution=None, conditions=["fatigued"])
    assert (ghost.strength_damage, ghost.figures()["fortitude"]) == (0, 10)


def test_without_dexterity_attacks_strength_counts_as_in_standard_pathfinder():
    figures = HERO.replace(options__dexterity_attacks=False).figures()
    assert figures == USUAL | {"attack": 6, "cmb": 6, "cmd": 19}
