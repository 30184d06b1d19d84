from collections import defaultdict
from functools import cache
from math import sqrt

import numpy as np
import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.encounter import actions, attacks, costs, round_start, sharing_ab, turns
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.declarations import declare
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import DeclaredAction
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.regions import regions
from tests.novus.forecast.test_duel import FLAT, A, B
from tests.novus.tactics.brute_force import SPOTS, attacks_of

TRAINED = A.replace(training="combat-training-1", dexterity_save=7)
COVERED = {"head_armor": 50, "arm_armor": 50, "leg_armor": 50}
QUICK = novus.Fighter(
    name="Quick", side="party", hits=11, attack_bonus=14, defense=15, base_damage=4, armor=3,
    initiative=2, training="combat-training-1", weapon_kind="slashing", dexterity_save=6,
)  # fmt: skip
SLOW = novus.Fighter(
    name="Slow", side="foes", hits=9, attack_bonus=6, defense=11, base_damage=5, armor=9,
    leg_armor=1, arm_armor=3, head_armor=2, weapon_kind="bashing",
)  # fmt: skip


def win(own, foe, **more):
    return novus.Tactics(attacker=own, defender=foe, goal="win", **more)


@pytest.mark.parametrize(
    ("barred", "training", "chance"),
    [
        (("dodge", "multiple-attacks"), "none", 0.543982),
        (("dodge", "multiple-attacks"), "combat-training-1", 0.565420),
        (("multiple-attacks",), "combat-training-1", 0.603539),
    ],
)
def test_the_worked_figures(barred, training, chance):
    rules = HouseRules(changes=[(f"round.actions.{key}.ap", 10) for key in barred])
    own = TRAINED.replace(training=training, weapon_stat_bonus=-2)
    best = win(own, B.replace(**COVERED), rules=rules).best
    assert best.win_chance == pytest.approx(chance, abs=5e-7)


def listed(damage):
    return list(zip(damage.outcomes.tolist(), damage.chances.tolist(), strict=True))


def brute_force(own, foe, rules):
    """The chance to win at any hits, by plain recursion over every option of an armed fighter."""
    lead, options = novus.Duel(first=own, second=foe, rules=rules).lead_chance, []
    for moved in range(own.attack_bonus // 2 + 1):
        given = {"to_defense": moved, "rules": rules}
        made = [(each, False) for each in attacks_of(own, foe, **given)]
        made += [
            (novus.Attack(attacker=own, defender=foe, fast=True, called_shot=spot, **given), True)
            for spot in SPOTS
        ]
        for each, dodges in made:
            reply = novus.Attack(
                attacker=foe, defender=own, foe_dodges=dodges, foe_to_defense=moved, rules=rules
            )
            first = getattr(each, "each", [each])[0].damage
            dealt = each.damage.map(lambda n: np.minimum(n, foe.hits))
            options.append((first, listed(dealt), listed(reply.damage_up_to(own.hits))))

    @cache
    def best(hits, foe_hits):
        values = []
        for first, dealt, taken in options:
            won = again = 0.0
            for lost, p in taken:
                if lost >= hits:
                    won += p * lead * first.at_least(foe_hits)
                    continue
                for done, q in dealt:
                    if lost or done:
                        won += (
                            p * q * (1 if done >= foe_hits else best(hits - lost, foe_hits - done))
                        )
                    else:
                        again = p * q
            values.append(won / (1 - again))
        return max(values)

    return best


@pytest.mark.parametrize("rules", ["standard", "first-edition-dice"])
def test_best_play_agrees_with_brute_force(rules):
    best, tactics = brute_force(QUICK, SLOW, rules), win(QUICK, SLOW, rules=rules)
    assert tactics.exact
    assert tactics.best.win_chance == pytest.approx(best(11, 9), abs=1e-10)
    wanted = [[best(hits, foe_hits) for foe_hits in range(1, 10)] for hits in range(1, 12)]
    assert tactics.best.among.best_play().chances[:11, :9] == pytest.approx(
        np.array(wanted), abs=1e-10
    )


def test_several_attacks_are_chosen_where_they_win():
    own = QUICK.replace(attack_bonus=12, base_damage=12, hits=4, dexterity_save=-20)
    foe = SLOW.replace(defense=8, armor=0, hits=40, **COVERED)
    play, best = win(own, foe).best.among.best_play(), brute_force(own, foe, "standard")
    assert any(play.plan_at(4, hits).candidate.move.attacks > 1 for hits in range(1, 41))
    assert play.chances[3, :40] == pytest.approx([best(4, n) for n in range(1, 41)], abs=1e-10)


def fought(scene, play, dice):
    """One duel by the tracker's rules, which refuse anything illegal. Whether the first won."""
    draft = Draft(scene)

    def attack(who, foe, aim):
        blow = attacks.attack_on(draft.scene, who, foe, aim).play(dice)
        strike(draft, who, aim, [blow])
        draft.change(foe, wounds=())  # the model counts a Called Shot for its damage alone

    while draft[1].fighting and draft[2].fighting:
        way, bonuses = play.plan_at(draft[1].hits, draft[2].hits)
        move = way.move
        spot = {"arm": "other arm", "leg": "left leg"}.get(move.called_shot, move.called_shot)
        round_start.start_round(draft, dice)
        turns.advance_turn(draft)
        sharing_ab.fight_defensively(draft, 1, way.moved)
        if move.guards:
            action = draft.scene.validator(1).combat_modifiers().handling.action
            swing = DeclaredAction(step=Step(action=action, fast=move.fast), foes=[2])
            declare(draft, 1, [DeclaredAction(step=costs.DODGE), swing])
            actions.dodge(draft, 1, dice)
        if move.attacks > 1:
            sharing_ab.declare_multiple(draft, 1, move.attacks, shares=bonuses)
        while draft.up is not None and draft[1].fighting and draft[2].fighting:
            if draft.up == 2:
                attack(2, 1, attacks.AttackChoices())
            else:
                for _ in range(len(draft[1].shares) if draft[1].turn == "extra" else 1):
                    attack(1, 2, attacks.AttackChoices(spot=spot, fast=move.fast))
            turns.end_turn(draft)
            turns.advance_turn(draft)
    return draft[1].fighting


def test_the_policy_wins_as_often_by_the_trackers_rules():
    own, foe = QUICK.replace(hits=14), SLOW.replace(hits=20, attack_bonus=9, armor=14, defense=13)
    tactics, fights = win(own, foe), 200
    play, dice, scene = tactics.best.among.best_play(), RandomDice(7), Fight.start([own, foe]).scene
    share, chance = (
        sum(fought(scene, play, dice) for _ in range(fights)) / fights,
        tactics.best.win_chance,
    )
    leeway = 3 * sqrt(chance * (1 - chance) / fights)
    assert abs(share - chance) < leeway
    assert chance - novus.Duel(first=own, second=foe).chance > 1.5 * leeway


def test_the_advice_changes_with_the_hits():
    fresh = novus.Tactics(goal="win")
    hurt = fresh.replace(attacker__hits=8)
    assert hurt.best.to_defense > fresh.best.to_defense
    assert hurt.plain.fall_chance > hurt.best.fall_chance > fresh.best.fall_chance


def test_the_sentence_gives_the_switch_and_the_gain():
    tactics = win(TRAINED, B.replace(name="Bryn", **COVERED))
    assert tactics.best.advice == "Dodge and make a Fast Attack"
    assert "you win 60.4% of duels, against 54.4% for plain attacks alone." in tactics.why
    at = next(
        n for n in range(40, 0, -1) if tactics.replace(defender__hits=n).best.name == "Plain attack"
    )
    assert f"Once Bryn is down to {at} hits, make a plain attack instead." in tactics.why


def test_a_switch_says_how_much_ab_to_move():
    fresh = novus.Tactics(goal="win")
    at = next(n for n in range(40, 0, -1) if fresh.replace(attacker__hits=n).best.to_defense)
    moved = fresh.replace(attacker__hits=at).best.to_defense
    assert f"Once you are down to {at} hits, also move {moved} AB to DEF." in fresh.why


@pytest.mark.parametrize(
    ("move", "bonuses", "moved", "advice"),
    [
        (
            Move(1, "arm", True, ("dodge",)),
            (9,),
            3,
            "Dodge, move 3 AB to DEF, and make a Fast Attack at the arm",
        ),
        (Move(1), (15,), 1, "move 1 AB to DEF and make a plain attack"),
        (Move(2, "leg"), (12, 0), 0, "make 2 attacks at the leg with +12 and +0"),
        (
            Move(1, "head", first=("stand-up",)),
            (16,),
            0,
            "stand up and make a Called Shot at the head",
        ),
        (Move(0), (), 0, "do nothing"),
    ],
)
def test_advice_is_an_instruction(move, bonuses, moved, advice):
    assert move.advice(bonuses, moved) == advice


def test_the_map_has_a_few_regions_and_the_first_is_here():
    tactics = win(QUICK.replace(hits=50, attack_bonus=24), SLOW.replace(hits=70, attack_bonus=14))
    shown, region = regions(tactics.best.among.best_play())
    assert 1 < len(shown) <= 6 and region.shape == (50, 70)
    assert region[-1, -1] == 0 and shown[0].move == tactics.best.move
    star = nw.plot(tactics).data[-1]
    assert (star.name, star.x, star.y) == ("You are here", (70,), (50,))


def test_an_option_has_the_same_letter_and_color_on_every_map():
    fresh = novus.Tactics(goal="win")
    duels = [
        fresh,
        fresh.replace(attacker__hits=8),
        fresh.replace(defender__hits=3),
        fresh.replace(defender__arm_armor=9),
        win(TRAINED, B.replace(**COVERED)),
        win(QUICK.replace(attack_bonus=24), SLOW.replace(attack_bonus=14)),
    ]
    looks, places = defaultdict(set), defaultdict(set)
    for duel in duels:
        cells, _, _, *key, _ = nw.plot(duel).data
        for place, entry in enumerate(key):
            letter, name = entry.name.replace("<br>", " ").split(": ")
            assert cells.colorscale[2 * place][1] == entry.marker.color
            looks[name].add((letter, entry.marker.color))
            places[name].add(place)
    assert any(len(each) > 1 for each in places.values())
    assert all(len(each) == 1 for each in looks.values())
    assert len({letter for [(letter, _)] in looks.values()}) == len(looks)


@pytest.mark.parametrize("hits", [40, 8])
def test_the_maps_key_is_in_the_order_of_its_letters(hits):
    cells, _, _, *key, _ = nw.plot(novus.Tactics(goal="win").replace(attacker__hits=hits)).data
    letters = [entry.name.partition(":")[0] for entry in key]
    assert letters == ["B", "B+", "F", "F+"]
    assert letters[cells.z[hits - 1][39]] == ("F+" if hits == 8 else "F")


def test_the_maps_letters_lie_inside_their_regions():
    cells, _, letters, *key, _ = nw.plot(novus.Tactics(goal="win")).data
    names = [entry.name.partition(":")[0] for entry in key]
    assert set(letters.text) == set(names)
    for x, y, letter in zip(letters.x, letters.y, letters.text, strict=True):
        across, up = 0.8 * len(letter), 0.6  # half of its size on a phone, in hits
        corners = [(round(y + j), round(x + i)) for j in (-up, up) for i in (-across, across)]
        assert {names[cells.z[j - 1][i - 1]] for j, i in corners} == {letter}


def test_the_map_gives_the_amount_to_move_in_each_cell():
    hurt = novus.Tactics(goal="win").replace(attacker__hits=8)
    assert nw.plot(hurt).data[0].text[7][39].endswith(f"+ ({hurt.best.to_defense} AB to DEF)")


@pytest.mark.parametrize("who", ["attacker", "defender"])
def test_too_many_hits_are_refused_at_once(who):
    assert novus.Tactics(goal="win").replace(**{f"{who}.hits": 500})
    with pytest.raises(ValueError, match=r"up to 500 hits, and \w+ has 501"):
        novus.Tactics(goal="win").replace(**{f"{who}.hits": 501})
    with pytest.raises(ValueError, match="up to 500 hits"):
        _ = novus.Tactics().replace(**{f"{who}.hits": 501}).best.win_chance


def test_certain_only_when_it_is():
    wall = QUICK.replace(defense=60)
    assert win(wall, SLOW, rules=FLAT).best.win_chance == 1
    assert win(wall, SLOW, rules=FLAT).best.fall_chance == 0
    assert win(QUICK, SLOW.replace(defense=60), rules=FLAT).best.win_chance == 0
    assert 0.999 < win(QUICK.replace(defense=1000), SLOW).best.win_chance < 1
    assert 0 < win(QUICK, SLOW.replace(defense=1000)).best.win_chance < 0.001
    assert "nobody wins" in win(wall, SLOW.replace(defense=60), rules=FLAT).why


def test_long_odds_on_both_sides_lose_no_digits():
    own = QUICK.replace(
        defense=160, attack_bonus=6, training="none", weapon_stat_bonus=-2, dexterity_save=-1000
    )
    foe = SLOW.replace(defense=160, **COVERED)
    assert win(own, foe).best.win_chance == pytest.approx(
        novus.Duel(first=own, second=foe).chance, abs=1e-6
    )


def test_conditions_bear_on_the_first_round_only():
    """A dazed attack on a stunned foe, and then the duel as if neither had been."""
    best = brute_force(QUICK, SLOW, "standard")
    tactics = win(
        QUICK,
        SLOW,
        conditions=Conditions(dazed=3),
        foe_conditions=Conditions(stunned=2, bleeding=2),
    )
    dealt = novus.Attack(attacker=QUICK, defender=SLOW, dazed=True).damage
    wanted = sum(p * (best(11, 7 - n) if n < 7 else 1) for n, p in listed(dealt))
    assert (tactics.plain.win_chance, tactics.plain.fall_chance) == pytest.approx((wanted, 0))


def test_bleeding_out_loses_unless_the_foe_drops_first():
    tactics = win(QUICK, SLOW, conditions=Conditions(bleeding=11), leads=True)
    drops = tactics.attack.drop_chance
    assert (tactics.plain.win_chance, tactics.plain.fall_chance) == pytest.approx(
        (drops, 1 - drops)
    )


def test_the_surprised_may_lose_the_round():
    own, foe = QUICK.replace(hits=1, initiative=8), SLOW.replace(hits=1)
    tactics = win(own, foe, conditions=Conditions(surprised=True))
    first = novus.Initiative(actors=[{"modifier": 8, "surprised": True}, {"modifier": 0}])
    mine = tactics.attack.drop_chance
    theirs = novus.Attack(attacker=foe, defender=own, foe_surprised=True).drop_chance
    falls = theirs * (1 - first.chance * mine)
    stands = (1 - theirs) * (1 - (1 - first.loss_chances[0]) * mine)
    wanted = 1 - falls - stands * (1 - win(own, foe).best.win_chance)
    assert (tactics.plain.win_chance, tactics.plain.fall_chance) == pytest.approx((wanted, falls))
