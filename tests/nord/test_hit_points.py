"""Hit points, from the first wound to death. Expected values are worked out from the rules."""

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import TypedDice
from novus_widgets.nord.hit_points import Health

SHEET = nord.Character(hit_points=20, constitution=14, hit_dice=3)
WELL = Health(SHEET)


@pytest.mark.parametrize(
    ("damage", "state"),
    [(19, "able"), (20, "disabled"), (21, "dying"), (33, "dying"), (34, "dead")],
)
def test_the_state_follows_from_the_hit_points(damage, state):
    assert WELL.hurt(damage).state == state


def test_a_creature_with_no_constitution_is_destroyed_at_0():
    bones = Health(SHEET.replace(constitution=None))
    assert [bones.hurt(damage).state for damage in (19, 20)] == ["able", "dead"]


def test_a_strenuous_action_costs_only_the_disabled_a_hit_point():
    assert [WELL.hurt(n).after_strenuous_action().hit_points for n in (19, 20)] == [1, -1]


def test_temporary_hit_points_go_first_and_are_neither_healed_nor_added_up():
    after = WELL.with_temporary(5).with_temporary(3).hurt(7)
    assert (after.hit_points, after.wounds.temporary) == (18, 0)
    assert after.healed(10) == WELL


def test_nonlethal_damage_staggers_then_knocks_out_and_then_is_lethal():
    hurt = WELL.hurt(5)
    states = [hurt.hurt(n, nonlethal=True).state for n in (14, 15, 16)]
    assert states == ["able", "staggered", "unconscious"]
    beaten = hurt.hurt(23, nonlethal=True)
    assert (beaten.hit_points, beaten.wounds.nonlethal) == (12, 20)
    assert (beaten.healed(4).hit_points, beaten.healed(4).wounds.nonlethal) == (16, 16)


@pytest.mark.parametrize(
    ("damage", "face", "state", "left"),
    [(23, 11, "stable", -3), (23, 10, "dying", -4), (33, 20, "stable", -13), (33, 19, "dead", -14)],
)
def test_the_dying_roll(damage, face, state, left):
    after, _ = WELL.hurt(damage).after_dying_roll(TypedDice([face]))
    assert (after.state, after.hit_points) == (state, left)


def test_the_bleeding_fail_the_dying_roll_until_magic_or_heal_stops_it():
    dying = WELL.hurt(23).bleeding(2).bleeding(1)
    after, roll = dying.hurt(2).after_dying_roll(TypedDice([]))
    assert (after.hit_points, roll) == (-6, None)
    cared_for = [dying.healed(1), dying.healed(1, magical=True), dying.tended()]
    assert [(x.state, x.wounds.bleed) for x in cared_for] == [("stable", n) for n in (2, 0, 0)]


def test_the_dead_are_not_healed():
    with pytest.raises(InputError, match="dead"):
        WELL.hurt(34).healed(50)


def test_regeneration_keeps_a_creature_alive_until_it_is_switched_off():
    felled = Health(SHEET.replace(regeneration=5)).hurt(60)
    assert felled.after_fast_healing().hit_points == -35
    burned = Health(felled.character, felled.wounds.replace(regeneration_off=True))
    assert burned.after_fast_healing().after_fast_healing().state == "dead"
    singed = Health(felled.character, burned.wounds.replace(damage=10)).after_fast_healing()
    assert (singed.hit_points, singed.after_fast_healing().hit_points) == (10, 15)


def test_a_night_heals_a_hit_point_for_each_level():
    assert WELL.hurt(10).rested().hit_points == 13


@pytest.mark.parametrize("healing", ["fast_healing", "regeneration"])
def test_a_night_heals_everything_for_a_creature_that_heals_each_round(healing):
    quick = Health(WELL.character.replace(**{healing: 1}))
    assert quick.hurt(15).hurt(4, nonlethal=True).rested() == quick
