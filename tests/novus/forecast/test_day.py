"""Wounds at the start of a battle, reloading, and battles in a row."""

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules

# Whoever is far ahead in initiative and AB strikes first, and always kills.
KILLER = novus.Fighter(name="Killer", hits=1, attack_bonus=50, base_damage=100)
HERO = novus.Fighter(name="Hero", hits=30, attack_bonus=50, base_damage=100, initiative=-500)
COIN_TOSS = novus.Battle(party=[KILLER], foes=[KILLER], fights=4000)
TOLL = novus.Battle(
    party=[HERO],
    foes=[novus.Fighter(name="Gnat", hits=1, attack_bonus=15, base_damage=5)],
    rules=HouseRules(changes=[("dice.count", 1), ("dice.sides", 4), ("dice.explode", False)]),
    fights=4000,
)  # The gnat hits by 1 to 4, for 6 to 9 damage, and is then killed.


def test_a_battle_starts_at_the_present_hits():
    assert TOLL.replace(party__hits_left=7).chance == pytest.approx(1 / 4, abs=0.02)


def test_a_battle_gives_its_cost_and_who_falls():
    forecast = TOLL.replace(party__hits_left=8).run()
    assert forecast.someone_falls.value == pytest.approx(1 / 2, abs=0.02)
    lost = forecast.hits_lost
    assert lost.value == pytest.approx((6 + 7 + 8 + 8) / 4, abs=2 * lost.error_margin)
    assert lost.error_margin == pytest.approx(1.96 * (11 / 16 / 4000) ** 0.5, rel=0.05)


def test_one_who_is_out_neither_fights_nor_falls_nor_draws_attacks():
    out = KILLER.replace(hits_left=-3, initiative=500)
    forecast = TOLL.replace(party=[out, HERO]).run()
    assert forecast.someone_falls.found == 0
    assert forecast.hits_lost.value == pytest.approx(7.5, abs=0.1)
    alone = TOLL.replace(party=[out])
    assert (alone.run().losses, alone.rounds.mean) == (4000, 0)
    assert "already down" in alone._repr_html_()
    assert TOLL.replace(foes__hits_left=0).run().wins == 4000


@pytest.mark.parametrize(
    ("weapon", "rounds"),
    [
        ({"weapon_kind": "thrown"}, 3),
        ({"weapon_kind": "bow"}, 3),
        ({"weapon_kind": "sling"}, 3),
        ({"weapon_kind": "crossbow"}, 5),
        ({"weapon_kind": "crossbow", "listed_weapon": "heavy-crossbow"}, 7),
    ],
    ids=str,
)
def test_three_shots_take_as_long_as_the_loading_between_them(weapon, rounds):
    straw = novus.Fighter(hits=1, attack_bonus=-100)
    battle = TOLL.replace(party=[HERO.replace(**weapon)], foes=[straw] * 3, fights=100)
    assert battle.rounds.mean == rounds


def test_a_day_of_one_battle_is_that_battle():
    battle = novus.Battle(fights=500, seed=3)
    day = novus.Day(battles=[battle])
    assert (day.chance, day.error_margin) == (battle.chance, battle.error_margin)


def test_the_same_battle_again_has_other_dice():
    frame = novus.Day(battles=[COIN_TOSS] * 3).to_frame()
    assert list(frame.reach_chance) == pytest.approx([1, 1 / 2, 1 / 4], abs=0.025)
    assert list(frame.win_chance) == pytest.approx([1 / 2] * 3, abs=0.05)
    assert frame.index.is_unique


@pytest.mark.parametrize(("healing", "wins"), [(0, 6), (1, 10), (3, 15), (100, 16)])
def test_hits_carry_over_and_are_healed(healing, wins):
    """Of the 16 pairs of blows, `wins` come to less than 15 and the healing."""
    day = novus.Day(battles=[TOLL.replace(party__hits=15), TOLL], healing=healing)
    assert day.chance == pytest.approx(wins / 16, abs=0.025)
    start = min(15 - 7.5 + healing, 15)
    assert list(day.to_frame().hits_at_start) == pytest.approx([15, start], abs=0.1)


def test_the_fallen_stay_out_despite_healing():
    first = TOLL.replace(party=[HERO.replace(hits_left=1), HERO], targets="in-order")
    frame = novus.Day(battles=[first, TOLL], healing=100).to_frame()
    assert list(frame.hits_at_start) == [31, 30]


def test_a_battle_that_no_day_reaches_has_no_figures():
    day = novus.Day(battles=[TOLL.replace(party__hits=5), TOLL])
    last = day.to_frame().iloc[-1]
    assert last[["win_chance", "hits_at_start", "hits_left"]].isna().all()
    assert 0 < day.chance < 1e-6
    assert "0 of 1,000" in day._repr_html_()  # a page stops after a quarter of such days


def test_a_change_to_the_last_battle_leaves_the_dice_as_they_were():
    day = novus.Day(battles=[COIN_TOSS] * 2)
    assert day.replace(battles__1__foes__hits=2).run() == day.run()
    assert day.replace(battles__1__seed=1).run() != day.run()


def test_paths_lead_into_one_battle_or_all():
    day = novus.Day().replace(fights=400)
    assert day.replace(battles__1__foes__Raider__count=4).at("foes.count") == (1, 4, 2)
    assert day.at("battles.2.foes.Raider.count") == 2
    assert [b.party[0].hits for b in day.replace(party__Ash__hits=9).battles] == [9] * 3
    assert day.replace(battles=[TOLL], fights=100).days == 100
    with pytest.raises(InputError, match="first battle's party"):
        day.replace(battles__1__party__hits=9)
    with pytest.raises(InputError, match=r"battles\.1\.foes\.count"):
        day.replace(battles__1__foes__count=51)
    with pytest.raises(InputError, match="no such field"):
        day.replace(battles__3__seed=1)


def test_a_day_is_swept_solved_and_linked():
    day = novus.Day(battles=[TOLL.replace(party__hits=15), TOLL])
    assert nw.solve(day, "healing", chance=0.8).healing == 2  # 13 of 16
    swept = nw.sweep(day, battles__1__foes__Gnat__count=[1, 2])
    assert list(swept.chance) == pytest.approx([6 / 16, 0], abs=0.025)
    assert nw.from_link(nw.to_link(day, repo="owner/name")) == day


@pytest.mark.filterwarnings("error")
def test_solving_finds_healing_close_to_where_more_stops_helping():
    day = novus.Day(battles=[novus.Battle(fights=2000)] * 2)
    wanted = day.replace(healing=17).chance
    assert nw.solve(day, "healing", chance=wanted).chance == pytest.approx(wanted, abs=0.003)


def test_the_limits():
    for battles, said in (([], "at least 1"), ([TOLL] * 13, "at most 12"), ([HERO], "a Battle")):
        with pytest.raises(InputError, match=said):
            novus.Day(battles=battles)
    with pytest.raises(InputError, match="healing"):
        novus.Day(healing=-1)
    crowd = novus.Battle().replace(party__count=50, foes__count=50)
    longest = novus.Day(battles=[crowd] * 12)
    assert (longest.days, longest.is_costly, novus.Day().is_costly) == (1666, True, False)
