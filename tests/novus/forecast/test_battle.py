import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.forecast.lineup import Entrant, Lineup
from novus_widgets.novus.forecast.simulator import SIMULATOR
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.novus.forecast.test_duel import FLAT, A, B

# It always hits, and any hit drops another of its kind.
DEADLY = novus.Fighter(hits=1, attack_bonus=50, base_damage=5)
HARMLESS = DEADLY.replace(attack_bonus=-50)


@pytest.mark.parametrize(
    ("first", "second", "rules"),
    [
        (A, B, "standard"),
        (A.replace(initiative=-5, hits=12), B.replace(hits=9), "first-edition-dice"),
        (A.replace(defense=32), B.replace(armor=20), "standard"),
    ],
)
def test_one_against_one_agrees_with_the_duel(first, second, rules):
    battle = novus.Battle(party=[first], foes=[second], rules=rules, fights=20_000)
    duel = novus.Duel(first=first, second=second, rules=rules)
    assert battle.chance == pytest.approx(duel.chance, abs=2 * battle.error_margin)
    assert battle.rounds.mean == pytest.approx(duel.mean_rounds, rel=0.02)


def test_two_against_one_as_worked_out_by_hand():
    # The lone foe acts first one time in three, and fells one of the two before it falls.
    battle = novus.Battle(party=[DEADLY] * 2, foes=[DEADLY], rules=FLAT)
    assert (battle.run().wins, battle.rounds.mean) == (10_000, 1)
    assert battle.run().falls == pytest.approx((10_000 / 6, 10_000 / 6, 10_000), abs=200)
    in_order = battle.replace(targets="in-order").run()
    assert in_order.falls == pytest.approx((10_000 / 3, 0, 10_000), abs=200)
    assert in_order.unharmed == 10_000 - in_order.falls[0]


def test_no_blow_is_wasted_on_the_fallen():
    battle = novus.Battle(party=[DEADLY] * 3, foes=[HARMLESS] * 7, rules=FLAT, fights=200)
    assert battle.run().lengths == (0, 0, 0, 200)


def test_the_seed_decides_and_progress_reaches_the_end():
    battle, heard = novus.Battle(fights=3000, seed=5), []
    forecast = battle.run(heard.append)
    assert heard == sorted(heard)
    assert (len(heard) > 5, heard[-1]) == (True, 1)
    assert battle.replace(party__0__name="Renamed").run() == forecast
    assert battle.replace(seed=6).run() != forecast


def test_fights_that_cannot_end_are_undecided():
    forecast = novus.Battle(party=[HARMLESS], foes=[HARMLESS], rules=FLAT, fights=100).run()
    assert (forecast.wins, forecast.undecided) == (0, 100)


def test_the_error_margin_is_wilsons():
    def interval(wins):
        return novus.Battle(fights=100).run().replace(wins=wins).interval

    assert interval(50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(100) == pytest.approx((0.9630, 1), abs=1e-4)


def test_more_foes_are_harder():
    battle = novus.Battle(party=[A, A], foes=[B, B.replace(hits=30)], fights=1000)
    curve = battle.by_foes()
    assert curve[1].chance > curve[2].chance == battle.chance > curve[3].chance


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"party": []}, "party: must hold at least 1"),
        ({"foes": [B] * 51}, "foes: can hold at most 50"),
        ({"foes": [B] * 18, "fights": 60_000}, "fights: must be at most 50,000 with 20 fighters"),
        ({"party_boons": "daze-foe"}, "party_boons: must be 'damage', 'none' or a list"),
        ({"foe_boons": ["daze"]}, "foe_boons: there is no boon 'daze'. Did you mean 'daze-foe'"),
        ({"party_boons": ["combat-shuffle"]}, "Combat Shuffle needs a map"),
        ({"party_boons": ["bleeder"] * 26}, "at most 25 boons"),
        ({"surprised": "all"}, "surprised: must be"),
    ],
)
def test_limits(given, message):
    with pytest.raises(InputError, match=message):
        novus.Battle(**given)


def test_initiative_ties_are_rolled_again():
    """Whoever is first wins. With one d4 each and a lead of 1, the first is ahead on 10 of the 16
    throws and behind on 3. Were the 3 ties settled by lot, that would give 72%."""
    rules = HouseRules(changes=[("dice.count", 1), ("dice.sides", 4), ("dice.explode", False)])
    killer = novus.Fighter(hits=1, attack_bonus=50, base_damage=5)
    battle = novus.Battle(party=[killer.replace(initiative=1)], foes=[killer], rules=rules)
    assert battle.chance == pytest.approx(10 / 13, abs=0.015)


def test_surprise_as_worked_out_by_hand():
    # With an initiative of +10, the surprised fighter loses the round on the 45 throws up to 10.
    hero, slow = DEADLY.replace(initiative=10), HARMLESS.replace(initiative=-50)
    battle = novus.Battle(party=[hero], foes=[slow], rules=FLAT, surprised="party")
    assert battle.rounds.mean == pytest.approx(1.45, abs=0.015)
    assert battle.replace(surprised="foes").rounds.mean == 1


def test_the_policy_none_agrees_with_attacks_that_buy_nothing():
    no_points = HouseRules(changes=[("rolls.boon_step", 100)])
    battle = novus.Battle(party=[A], foes=[B], party_boons="none", foe_boons="none")
    duel = novus.Duel(first=A, second=B, rules=no_points)
    assert battle.chance == pytest.approx(duel.chance, abs=2 * battle.error_margin)
    assert battle.rounds.mean == pytest.approx(duel.mean_rounds, rel=0.02)


def test_battles_share_their_dice():
    """So a foe with more hits can turn a win into a loss, and never the other way."""
    battle = novus.Battle(party=[A], foes=[B], fights=2000)
    weaker, tougher = (
        SIMULATOR.sample(battle.replace(foes__hits=n).lineup()).won for n in (40, 45)
    )
    assert (weaker & ~tougher).any() and not (tougher & ~weaker).any()


def test_the_last_two_bleeding_out_is_a_loss():
    bleeding = Entrant(HARMLESS, 1, Conditions(bleeding=1))
    forecast = SIMULATOR.sample(Lineup((bleeding,), (bleeding,), FLAT, 100)).forecast
    assert (forecast.wins, forecast.losses) == (0, 100)


# Groups

ORC, CHIEF = B.replace(name="Orc", hits=15), B.replace(name="Orc Chief")
WARBAND = novus.Battle(party=[A, A], foes=[ORC, ORC.replace(name="Orc 2"), CHIEF], fights=2000)


@pytest.mark.parametrize(
    ("changes", "foes"),
    [
        ({"foes__hits": 30}, {"Orc": 30, "Orc 2": 30, "Orc Chief": 30}),
        ({"foes__Orc__hits": 9}, {"Orc": 9, "Orc 2": 9, "Orc Chief": 40}),
        ({"foes.Orc 2.hits": 9}, {"Orc": 15, "Orc 2": 9, "Orc Chief": 40}),
        ({"foes__0__hits": 9}, {"Orc": 9, "Orc 2": 15, "Orc Chief": 40}),
        ({"foes__orc_chief__hits": 9}, {"Orc": 15, "Orc 2": 15, "Orc Chief": 9}),
        ({"foes__Orc__count": 1}, {"Orc": 15, "Orc Chief": 40}),
        (
            {"foes__Orc__count": 3, "foes__Orc__hits": 9},
            {"Orc": 9, "Orc 2": 9, "Orc 3": 9, "Orc Chief": 40},
        ),
        (
            {"foes__Orc__name": "St. Bo", "foes.St. Bo.hits": 9},
            {"St. Bo": 9, "St. Bo 2": 9, "Orc Chief": 40},
        ),
    ],
)
def test_paths_reach_groups(changes, foes):
    found = WARBAND.replace(**changes).foes
    assert [(each.name, each.hits) for each in found] == list(foes.items())


def test_paths_read_groups():
    paths = (
        "foes.Orc.count",
        "foes.count",
        "foes.Orc.hits",
        "foes.hits",
        "foes.2.hits",
        "foes.Orc",
    )
    assert list(map(WARBAND.at, paths)) == [2, 3, 15, (15, 15, 40), 40, WARBAND.foes[:2]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"foes__Orc__count": 0}, "foes.Orc.count: must be a whole number from 1 to 49, not 0"),
        ({"foes__Orc__count": 50}, "from 1 to 49, not 50"),
        ({"foes__Ork__count": 2}, "no group or field 'Ork'"),
        ({"foes__Orc__hitz": 2}, "Did you mean 'hits'"),
        ({"foes__hits": 0}, "foes.hits: must be a whole number from 1"),
        ({"foes__Orc": 2}, "add one of the fighters' fields"),
        ({"foes__Orc__count": 40, "fights": 100_000}, "fights: must be at most"),
    ],
)
def test_bad_paths(changes, message):
    with pytest.raises(InputError, match=message):
        WARBAND.replace(**changes)


def test_the_curve_varies_one_group_whatever_the_order():
    curve, turned = WARBAND.by_foes(), WARBAND.replace(foes=WARBAND.foes[::-1]).by_foes()
    for count in curve.keys() & turned.keys():
        assert curve[count].chance == pytest.approx(turned[count].chance, abs=0.05)
    assert curve[4] == WARBAND.replace(foes__Orc__count=3).run()
    chiefs = WARBAND.replace(varied="Orc Chief").by_foes()
    assert chiefs[4] == WARBAND.replace(foes__Orc_Chief__count=2).run()


def test_the_curve_spends_its_points_where_the_chance_changes():
    rat = novus.Fighter(name="Rat", hits=3, attack_bonus=3, defense=12, base_damage=2)
    curve = novus.Battle(party=[A, A], foes=[rat], fights=300).by_foes()
    chances = [each.chance for each in curve.values()]
    assert chances[0] > 0.97 and chances[-1] < 0.03
    assert sum(0.05 < chance < 0.95 for chance in chances) >= 4
