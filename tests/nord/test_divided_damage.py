"""Division, dropped dice and Fate dice in Nord's damage fields."""

from itertools import product
from statistics import mean

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.encounter.saved import FIGHT
from novus_widgets.nord.weapon import Weapon
from tests.nord.encounter.fights import BRUTE, HERO, play, started

D4 = range(1, 5)


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("(2d4+3)/2", lambda a, b: (a + b + 3) // 2),
        ("1d4+3-1d4/2", lambda a, b: a + 3 - b // 2),
        ("2d4-L+2", lambda a, b: max(a, b) + 2),
        ("2d4-H fire", lambda a, b: min(a, b) - 1),
        ("1d4 plus (1d4+1)/2 fire", lambda a, b: a + (b + 1) // 2 - 1),
        ("1d4+1d4[fire]/2", lambda a, b: a + max(b // 2 - 1, 0)),
    ],
)
def test_the_roll_and_the_odds_of_a_hit_agree(text, damage):
    attack = nord.Attack(bonus=5, damage_dice=text, resist={"fire": 1})
    throws = list(product(D4, D4))
    expected = [damage(*faces) for faces in throws]
    assert [attack.resolve([15, *faces]).damage for faces in throws] == expected
    assert attack.volley.strikes[0].blow.mean == pytest.approx(mean(expected))


def test_a_critical_divides_each_roll():
    attack = nord.Attack(bonus=5, damage_dice="(1d8+2)/2/19-20/x3")
    assert (attack.damage_dice, attack.threat, attack.multiplier) == ("(1d8+2)/2", 19, 3)
    assert attack.resolve([19, 15, 1, 3, 5]).damage == 1 + 2 + 3


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("4dF", "Fate dice"),
        ("max(1, (1d8 + dF)/2)", "Fate dice"),
        ("1d8+3/2", "only the 3"),
        ("1d8/19", "threat range"),
        ("1d6/1d6", "one at a time"),
        ("+11/+6", "full attack"),
        ("(1d8 + 1d6[fire])/2", "several types"),
    ],
)
def test_every_damage_field_refuses_the_same(text, said):
    fields = [(nord.Attack, "damage_dice"), (nord.Attack, "extra_dice"), (Weapon, "dice")]
    for kind, field in [*fields, (nord.MagicAttack, "damage_dice")]:
        with pytest.raises(InputError, match=said):
            kind(**{field: text})


def test_the_tracker_deals_and_saves_divided_damage():
    fight = started(party=[HERO.replace(weapon__dice="(2d6-L + d4/2)/2")])
    play(fight, commands.Attack(who=1, foe=2), "15 2 6 3")
    assert fight.scene[2].vitals.hit_points == 20 - ((6 + 1) // 2 + 2)  # Strength adds 2
    assert Fight.read(FIGHT, fight.to_bytes()).present == fight.present


def test_the_forecast_takes_divided_damage():
    def chance(dice):
        return nord.Battle(party=[HERO.replace(weapon__dice=dice)], foes=[BRUTE]).chance

    assert chance("2d4/2") < chance("(2d4*2+1)/2") == pytest.approx(chance("2d4"))
