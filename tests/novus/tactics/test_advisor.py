from collections import defaultdict
from functools import cache
from itertools import permutations, product
from statistics import mean

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.views.novus.advisor import undominated_options
from tests.novus.tactics.brute_force import attacks_of, splits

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
        wanted = (made.damage.mean, hits) if move.attacks else (0, 0)
        assert (option.dealt, option.hits) == pytest.approx(wanted)
        assert option.drop_chance >= (made.drop_chance - 1e-12 if move.attacks else 0)


@pytest.mark.parametrize(
    ("goal", "figure", "sign"),
    [
        ("damage", "dealt", -1),
        ("hits", "hits", -1),
        ("drop", "drop_chance", -1),
        ("safety", "taken", 1),
        ("win", "win_chance", -1),
    ],
)
def test_options_are_ranked_for_the_goal(goal, figure, sign):
    tactics = advice(goal)
    column = sign * tactics.to_frame()[figure]
    assert column.diff().min() > -1e-8
    assert tactics.exact
    assert next(iter(tactics.figures().values())) == getattr(tactics.best, figure)


@pytest.mark.parametrize(
    ("goal", "own", "figure"),
    [
        ("damage", "dealt", "mean_damage"),
        ("hits", "hits", "mean_hits"),
        ("drop", "drop_chance", "drop_chance"),
    ],
)
def test_no_split_beats_the_one_it_gives(goal, own, figure):
    rules = HouseRules(changes=[("boons.death-strike.enabled", False)])
    several = [o for o in advice(goal, rules=rules).options if o.move.attacks > 1]
    for option in several[::9]:
        attack = novus.Attack(
            attacker=HERO, defender=FOE, called_shot=option.move.called_shot,
            to_defense=option.to_defense, rules=rules,
        )  # fmt: skip
        made = novus.MultipleAttacks(attack=attack, attacks=option.move.attacks)
        tried = [made.replace(shares=each) for each in splits(made.pool, made.attacks)]
        most = max(getattr(each, figure) for each in tried)
        # To drop the foe, points can be spent a little better than the damage policy does.
        assert most - 1e-9 <= getattr(option, own) <= most + (0.01 if goal == "drop" else 1e-9)


def drop_by_enumeration(attack, strike_cost=5):
    """Every purchase at every margin, by the rules as written, with no Lightning Attack."""
    own, foe, base = attack.attacker, attack.defender, attack.attacker.base_damage
    multipliers = [(0, 1, 0), (1, 1, max(own.strength_bonus, own.ranks, base))]
    multipliers += [(n, n, 0) for n in (2, 3, 4)]
    pierces = [(0, attack.armor), (2, attack.armor // 2), (3, attack.armor // 4), (4, 0)]
    con_bonus, least = (foe.constitution - 10) // 3, attack.book.combat.least_damage
    fails = cache(lambda earned: 1 - novus.Save(bonus=con_bonus + 5, tn=15 + 2 * earned).chance)

    def drops(dealt, points, spent):
        extra = max(dealt - 1, 0) // (con_bonus + 5) if attack.called_shot == "head" else 0
        if dealt >= foe.hits:
            return 1
        return fails(points + extra) if points + extra - spent >= strike_cost else 0

    def best(margin):
        return max(
            mean(
                drops(max((base + margin) * times + add + face - armor, least), margin // 10, cost)
                for face in die
            )
            for (a, times, add), (b, armor), (c, die) in product(
                multipliers, pierces, [(0, [0]), (2, range(1, 11))]
            )
            if (cost := a + b + c) <= margin // 10
        )

    return sum(attack.margin.chance_of(margin) * best(margin) for margin in range(130))


TOUGH = novus.Fighter(
    hits=80, defense=18, armor=6, head_armor=3, arm_armor=3, leg_armor=3, constitution=13
)


def test_a_head_shot_brings_death_strike_within_reach():
    tactics = advice("drop", novus.Fighter(attack_bonus=20, base_damage=12), TOUGH)
    assert tactics.best.name == "Called Shot to the head"
    assert "foe 12.4% of the time, against 2.4% with a plain" in tactics.why
    assert "extra Boon Points can buy Death Strike." in tactics.why


@pytest.mark.parametrize(("hits", "cost"), [(80, 5), (45, 5), (400, 5), (80, 1)])
@pytest.mark.parametrize("spot", [None, "head"])
def test_one_attack_spends_its_points_as_well_as_any_purchase(hits, cost, spot):
    rules = HouseRules(changes=[("boons.death-strike.cost", cost)])
    tactics = advice("drop", foe=TOUGH.replace(hits=hits), rules=rules)
    [option] = [o for o in tactics.leaders if o.move == Move(1, spot)]
    wanted = drop_by_enumeration(tactics.attack.replace(called_shot=spot), cost)
    assert option.drop_chance == pytest.approx(wanted, abs=1e-9)


def test_each_of_several_attacks_can_buy_death_strike():
    """With hits that no damage reaches, the foe must survive each blow on its own."""
    rules = HouseRules(changes=[("boons.death-strike.cost", 1)])
    tactics = advice("drop", foe=TOUGH.replace(hits=5000), rules=rules)
    [option] = [o for o in tactics.leaders if o.move == Move(2)]
    fails = [1 - novus.Save(bonus=6, tn=15 + 2 * points).chance for points in range(20)]
    margins = [tactics.attack.replace(share=n).margin for n in range(17)]
    each = [sum(m.between(10 * n, 10 * n + 9) * fails[n] for n in range(1, 20)) for m in margins]
    wanted = max(1 - (1 - each[n]) * (1 - each[16 - n]) for n in range(17))
    assert option.drop_chance == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize(
    "foe", [FOE, FOE.replace(attack_bonus=21, martial_training=True), FOE.replace(attack_bonus=19)]
)
def test_taken_is_the_most_that_any_reply_deals(foe):
    for option in advice("safety", foe=foe).options[::67]:
        guarded = {
            "foe_dodges": "dodge" in option.move.guards,
            "foe_blocks": "block" in option.move.guards,
            "foe_to_defense": option.to_defense,
        }
        most = max(
            attacks_of(foe, HERO, permutations, **guarded), key=lambda each: each.mean_damage
        )
        assert option.taken == pytest.approx(most.mean_damage)
        assert option.foe_chance == pytest.approx(most.chance, abs=1e-6)


def test_a_block_does_not_stop_a_foe_who_splits():
    tactics = advice(
        "safety", novus.Fighter(attack_bonus=28), novus.Fighter(attack_bonus=20, base_damage=8)
    )
    [block] = [each for each in tactics.options if each.name == "Block"]
    split = novus.MultipleAttacks(
        attack=tactics.attack.replace(
            attacker=tactics.defender, defender=tactics.attacker, foe_blocks=True
        ),
        shares=(0, 16),
    )
    assert (block.reply.name, block.taken) == (
        "2 attacks (+0, +16)",
        pytest.approx(split.mean_damage),
    )
    assert "Dodge" in tactics.best.name


def test_the_chance_to_fall_follows_the_order_of_attacks():
    hero, foe = (
        HERO.replace(hits=9, armor=0, initiative=3),
        FOE.replace(attack_bonus=20, defense=10, base_damage=40, hits=30),
    )
    tactics = advice("hits", hero, foe.replace(martial_training=True))
    option, reply = tactics.best, tactics.best.reply
    assert option.move.attacks > 1 and reply.move.attacks > 1
    mine = [tactics.attack.replace(share=each) for each in option.bonuses]
    turned = novus.Attack(attacker=foe, defender=hero)
    theirs = [turned.replace(share=each) for each in reply.bonuses]

    def falls(order):
        states, fallen = {(9, 30): 1.0}, 0.0
        for attack in order:
            damage, before, states = attack.damage_up_to(30), states, defaultdict(float)
            for ((own, other), chance), (n, p) in product(
                before.items(), zip(damage.outcomes, damage.chances, strict=True)
            ):
                left = (own, other - n) if attack.attacker == hero else (own - n, other)
                fallen += chance * p * (left[0] <= 0)
                if min(left) > 0:
                    states[left] += chance * p
        return fallen

    lead = novus.Duel(first=hero, second=foe).lead_chance
    leading = falls([mine[0], theirs[0], *mine[1:], *theirs[1:]])
    trailing = falls([theirs[0], mine[0], *theirs[1:], *mine[1:]])
    assert option.fall_chance == pytest.approx(lead * leading + (1 - lead) * trailing)


def test_it_says_why():
    plated = advice(foe=FOE.replace(armor=16, arm_armor=0))
    assert plated.best.name == "Called Shot to the arm"
    assert plated.why.endswith("The arm is harder to hit, but the blow meets AR 0 instead of 16.")
    assert "AR 2 (the arm's 1, doubled) instead of 16" in advice(foe=FOE.replace(armor=16)).why
    assert "chance to hit falls from 90% to" in advice("safety").why
    assert "extra attack rolls" in advice("hits").why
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


def test_a_pool_swollen_by_house_rules_gets_the_best_found():
    # Five shares of about 100 points: tens of thousands of splits, each over 2,000 hits.
    rules = HouseRules(changes=[("combat.fast_attack", 100), ("combat.points_per_attack", 1)])
    hero, foe = HERO.replace(attack_bonus=5, training="none"), FOE.replace(hits=2000, defense=100)
    assert not advice("drop", hero, foe, rules=rules).exact


@pytest.mark.parametrize("goal", ["damage", "hits", "drop", "safety"])
def test_every_option_in_the_table_is_on_the_chart(goal):
    tactics = novus.Tactics(goal=goal)
    drawn = {text.rpartition(": ")[0] for each in nw.plot(tactics).data for text in each.hovertext}
    assert {option.name for option in undominated_options(tactics)} <= drawn
