import pytest

from novus_widgets import novus
from novus_widgets.novus.rules import HouseRules

HERO = novus.Fighter(
    name="Hero", attack_bonus=20, defense=17, base_damage=8, armor=3, strength_bonus=3, ranks=6,
    training="combat-training-1", weapon_kind="slashing", dexterity_save=7,
)  # fmt: skip
FOE = novus.Fighter(
    name="Foe", hits=25, attack_bonus=11, defense=16, base_damage=9, armor=8, arm_armor=1,
    leg_armor=3, weapon_kind="bashing",
)  # fmt: skip


def advice(goal="damage", hero=HERO, foe=FOE, **more):
    return novus.Tactics(attacker=hero, defender=foe, goal=goal, **more)


def unaimed(tactics):
    return {o.move.name: o.ap for o in tactics.leaders if not o.move.called_shot}


def test_what_fits_in_five_points():
    assert unaimed(advice()) == {
        "Plain attack": 4,
        "Fast Attack": 3,
        "2 attacks": 5,
        "3 attacks": 5,
        "Fast Attack and Dodge": 5,
        "Dodge": 2,
        "Block": 3,
        "Dodge and Block": 5,
    }
    assert {o.move.called_shot for o in advice().options} == {None, "arm", "leg", "head"}
    assert {o.to_defense for o in advice().options} == set(range(11))


def test_other_weapons_leave_other_room():
    archer = advice(hero=HERO.replace(weapon_kind="bow"))
    assert unaimed(archer) == {"Plain attack": 2, "Attack and Dodge": 4, "Dodge": 2}
    assert any("loaded" in note for note in archer.leaves_out)
    monk = unaimed(advice(hero=HERO.replace(weapon_kind="unarmed")))
    assert (monk["Attack and Dodge"], monk["Fast Attack and Block"]) == (5, 5)


@pytest.mark.parametrize("hero", [HERO, HERO.replace(weapon_kind="unarmed", martial_training=True)])
def test_each_option_agrees_with_the_attack_rules(hero):
    for option in advice("drop", hero).options[::5]:
        move = option.move
        reply = novus.Attack(
            attacker=FOE,
            defender=hero,
            foe_dodges="dodge" in move.guards,
            foe_blocks="block" in move.guards,
            foe_to_defense=option.to_defense,
        )
        assert (option.taken, option.foe_chance) == pytest.approx((reply.damage.mean, reply.chance))
        made = novus.Attack(
            attacker=hero,
            defender=FOE,
            called_shot=move.called_shot,
            fast=move.fast,
            to_defense=option.to_defense,
        )
        hits = made.chance
        if move.attacks > 1:
            made = novus.MultipleAttacks(attack=made, attacks=move.attacks, shares=option.bonuses)
            hits = made.mean_hits
        wanted = (made.damage.mean, hits, made.drop_chance) if move.attacks else (0, 0, 0)
        assert (option.dealt, option.hits, option.drop_chance) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("goal", "figure", "sign"),
    [
        ("damage", "dealt", -1),
        ("hits", "hits", -1),
        ("drop", "drop_chance", -1),
        ("safety", "taken", 1),
    ],
)
def test_options_are_ranked_for_the_goal(goal, figure, sign):
    tactics = advice(goal)
    column = sign * tactics.to_frame()[figure]
    assert column.diff().min() > -1e-8
    assert tactics.exact
    assert next(iter(tactics.figures().values())) == getattr(tactics.best, figure)


@pytest.mark.parametrize("goal", ["damage", "hits", "drop"])
def test_its_splits_are_the_best(goal):
    for option in advice(goal).leaders:
        if option.move.attacks > 1:
            spot = option.move.called_shot
            best = novus.best_split(HERO, FOE, option.move.attacks, goal, called_shot=spot)
            assert option.bonuses == best.bonuses


def test_it_says_why():
    plated = advice(foe=FOE.replace(armor=16, arm_armor=0))
    assert plated.best.name == "Called Shot to the arm"
    assert plated.why.startswith("Meeting AR 0 instead of 16")
    assert "chance to hit falls from 90% to" in advice("safety").why
    assert "extra rolls" in advice("hits").why
    assert "whole AB" in advice(foe=FOE.replace(armor=0)).why


def test_what_is_missing_from_a_sheet_is_said():
    assert advice().assumptions == ()
    assumed = " ".join(advice(hero=novus.Fighter(attack_bonus=9)).assumptions)
    assert all(word in assumed for word in ("weapon", "Combat Training", "Dex Save"))


def test_exact_to_forty_and_best_found_beyond():
    hero, foe = HERO.replace(training="combat-training-2"), FOE.replace(hits=300)
    assert advice("drop", hero.replace(attack_bonus=40), foe).exact
    assert not advice("drop", hero.replace(attack_bonus=100), foe).exact
    assert advice("damage", hero.replace(attack_bonus=100), foe).exact


@pytest.mark.parametrize("bonus", [-1000, -3, 0, 1000])
@pytest.mark.parametrize("goal", ["hits", "drop"])
def test_extreme_bonuses(bonus, goal):
    tactics = advice(goal, HERO.replace(attack_bonus=bonus))
    assert tactics.best.drop_chance >= tactics.plain.drop_chance - 1e-9 or goal == "hits"
    assert tactics.best.hits >= tactics.plain.hits - 1e-9 or goal == "drop"
    assert tactics.why


def test_house_rules_change_what_fits():
    def with_points(points):
        return advice(rules=HouseRules(changes=[("round.action_points", points)]))

    assert unaimed(with_points(6))["2 Fast Attacks and Dodge"] == 6
    assert with_points(1).best.name == "Do nothing"
