import numpy as np
import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.views.gains import verdict
from tests.driver import Driver
from tests.novus.forecast.test_duel import A, B

GIANT = B.replace(name="Giant", hits=150, attack_bonus=16, defense=15, base_damage=16)
BATTLE = novus.Battle(party=[A] * 3, foes=[GIANT], fights=1000)


def test_worth_is_the_chance_with_a_boon_less_that_under_damage():
    battle = BATTLE.replace(party_boons=["bleeder"], foe_boons=["knock-prone"])
    frame = novus.boon_worth(battle)
    assert list(frame.columns) == ["chance", "gain", "error_margin"]
    assert frame["gain"].is_monotonic_decreasing
    dazing, plain = (battle.replace(party_boons=each).chance for each in (["daze-foe"], "damage"))
    chance, gain, margin = frame.loc["daze-foe"]
    assert (chance, gain) == (pytest.approx(dazing, abs=margin), pytest.approx(chance - plain))
    assert set(frame.attrs["left_out"]) == {"combat-shuffle", "dual-strike", "rapid-reload"}
    assert len(frame) == len(frame.attrs["fights"]) == 22

    assert "Dual Strike needs a map" in Driver(nw.explore(frame)).text
    (bars,) = nw.plot(frame.head(3)).data
    assert bars.x == pytest.approx(list(100 * frame["gain"][:3]))
    assert bars.error_x.array == pytest.approx(list(100 * frame["error_margin"][:3]), 1e-4)


def test_a_boon_that_changes_nothing_gains_exactly_nothing():
    bare = BATTLE.replace(party=[A.replace(hits=200, weapon_kind="bashing")], foes__armor=0)
    only = ["pierce-armor", "bleeder", "inspiring-attack"]
    rows = BoonWorth(battle=bare, only=only).worths.boons.values()
    assert [(each.gain, each.is_clear) for each in rows] == [(0, False)] * 3


def test_the_margin_of_a_gain_matches_its_spread_over_seeds():
    battles = (BATTLE.replace(fights=400, seed=seed) for seed in range(40))
    rows = [
        g for b in battles for g in BoonWorth(battle=b, only=["daze-foe"]).worths.boons.values()
    ]
    spread = 1.96 * np.std([each.gain for each in rows], ddof=1)
    assert np.mean([each.error_margin for each in rows]) == pytest.approx(spread, rel=0.3)


def test_fights_in_which_a_boon_is_never_bought_need_not_be_played():
    battle = BATTLE.replace(fights=300, party__attack_bonus=16, foe_boons=["lightning-attack"])
    battle = battle.replace(party__0__strength_bonus=9)
    only = ["daze-foe", "lightning-attack", "death-strike", "adrenal-surge", "skilled-attack"]
    found = BoonWorth(battle=battle, only=only, stops_early=False).worths.boons
    whole = [battle.replace(party_boons=[each.id]).chance for each in found]
    assert [each.chance for each in found.values()] == pytest.approx(whole)
    assert len(set(whole)) > 2


def test_stopping_early_agrees_with_playing_every_fight():
    only = ["lightning-attack", "adrenal-surge", "pierce-armor", "daze-foe", "disarm-foe"]
    asked = BoonWorth(battle=novus.Battle(), only=only)
    early, whole = asked.worths.boons, asked.replace(stops_early=False).worths.boons
    assert list(early) == list(whole)
    assert list(map(verdict, early.values())) == list(map(verdict, whole.values()))
    assert all(
        abs(early[boon].gain - whole[boon].gain) < early[boon].error_margin for boon in whole
    )
    assert [each.fights for each in early.values()][-2:] == [1250, 1250]


def test_house_boons_are_weighed_and_unused_ones_named():
    changes = {"boons.doom.cost": 1, "boons.doom.effect": "death", "boons.bleeder.enabled": False}
    asked = BoonWorth(
        battle=BATTLE.replace(rules=HouseRules(changes=list(changes.items()))),
        only=["doom", "bleeder"],
    )
    assert asked.left_out == {"bleeder": "is not in use"}
    assert [(b.id, each.chance > 0.95) for b, each in asked.worths.boons.items()] == [
        ("doom", True)
    ]


def test_it_takes_a_battle():
    with pytest.raises(InputError, match="battle: must be a Battle"):
        novus.boon_worth(novus.Duel())
