"""What a Nord party carries between fights, how it follows its sheets, and rest."""

import pytest

from novus_widgets import InputError, nord
from novus_widgets.dice.sources import RandomDice
from novus_widgets.fight.party_changes import BringState
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter import party
from novus_widgets.nord.encounter.fight import Fight

ASH = nord.Character(name="Ash", hit_points=30, hit_dice=4, constitution=12)
BO = nord.Character(name="Bo", hit_points=20, hit_dice=3)
CUR = nord.Character(name="Cur", hit_points=10)


def fight_with(*entries, ash=ASH):
    """Return a fight under way, in which the GM has typed these for Ash."""
    fight = Fight.start([ash, BO], [CUR])
    fight.do(c.StartFight(), RandomDice(1))
    for text in entries:
        fight.do(c.HurtBoxEntry(fighters=[1], text=text))
    return fight


def ended(*entries):
    fight = fight_with(*entries)
    fight.do(c.EndFight())
    return fight


def next_fight(fight):
    return Fight.start(foes=[CUR], wounded=fight.scene.members)


def test_wounds_and_conditions_with_no_end_outlast_a_fight():
    fight = fight_with("7", "3 nonlethal", "bleeding 2", "fatigued", "cursed", "shaken 3", "prone")
    ash = next_fight(fight).scene[1]
    assert (ash.hits, ash.wounds.nonlethal, ash.wounds.bleed) == (23, 3, 2)
    assert [each.name for each in ash.effects] == ["fatigued", "cursed"]


def test_one_who_died_while_regeneration_was_off_stays_dead():
    fight = fight_with(ash=ASH.replace(regeneration=5))
    fight.do(c.Overrule(who=1, changes={"wounds.regeneration_off": True, "wounds.damage": 50}))
    assert next_fight(fight).scene[1].health == "dead"


@pytest.mark.parametrize(
    ("damage", "edit", "left", "health"),
    [
        (7, {"hit_points": 40}, 33, "able"),
        (25, {"hit_points": 3}, 1, "able"),
        (30, {"hit_points": 40}, 0, "disabled"),
        (35, {"hit_points": 40}, -5, "dying"),
        (35, {"constitution": 4}, -3, "dying"),
        (42, {"hit_points": 90, "constitution": 30}, -12, "dead"),
    ],
)
def test_an_edit_keeps_the_damage_but_fells_and_raises_nobody(damage, edit, left, health):
    fight = ended(str(damage))
    fight.rows = (ASH.replace(**edit), BO)
    assert (fight.scene[1].hits, fight.scene[1].health) == (left, health)


@pytest.mark.parametrize("slip", [3, None])
def test_a_slip_in_the_maximum_loses_no_wound_once_it_is_corrected(slip):
    fight = ended("25")
    fight.rows = (ASH.replace(hit_points=slip), BO)
    fight = next_fight(fight)
    fight.rows = (ASH, BO)
    assert fight.scene[1].hits == 5


def test_a_night_heals_a_point_a_level_and_as_much_nonlethal_damage():
    fight = ended("11", "6 nonlethal", "fatigued")
    fight.do(c.Rest(fighters=[1, 1]))
    assert (fight.scene[1].hits, fight.scene[1].wounds.nonlethal) == (23, 2)
    fight.do(c.Rest(fighters=[1], nights=2))
    assert (fight.scene[1].hits, fight.scene[1].wounds.nonlethal) == (30, 0)
    assert fight.scene[1].conditions == ("fatigued",)
    assert Fight.read(Fight.kind, fight.to_bytes()).steps == fight.steps


@pytest.mark.parametrize(
    ("entries", "why"),
    [(["33"], "stable first"), (["3", "bleeding 1"], "bleeding"), (["60"], "dead"), ([], "lost")],
)
def test_who_cannot_rest(entries, why):
    with pytest.raises(InputError, match=why):
        ended(*entries).do(c.Rest(fighters=[1]))


def test_nobody_rests_in_a_fight_and_the_stable_wake_by_resting():
    fight = fight_with("33", "stable")
    with pytest.raises(InputError, match="under way"):
        fight.do(c.Rest(fighters=[1]))
    fight.do(c.Remove(who=1))
    fight.do(c.EndFight())
    fight.do(c.Rest(fighters=[1]))
    assert [(each.hits, each.health) for each in fight.scene.absent] == [(1, "able")]


def test_only_lasting_state_is_a_difference_between_fights():
    earlier, now = Fight.start([ASH, BO], [CUR]), fight_with("shaken 2", "prone")
    assert not party.RULES.differences(now.scene, earlier.scene)
    now.do(c.Hurt(who=1, hits=4))
    [(ash, _)] = party.RULES.differences(now.scene, earlier.scene)
    earlier.do(c.ChangeParty(change=BringState(members=[ash])))
    assert (earlier.scene[1].hits, earlier.scene[1].effects) == (26, ())


def member_after(*changes):
    """Return a member of 45 hit points after each change: damage, or an edit of their row."""
    row = nord.Character(name="Iria", hit_points=45)
    each = party.newcomer(1, row, "party").replace(row=row)
    for change in changes:
        if isinstance(change, dict):
            each = party.with_row(each, row.replace(**change))
        else:
            each = each.replace(wounds=each.vitals.hurt(change).wounds)
    return each


def test_a_corrected_slip_in_the_hit_points_loses_no_wound():
    assert member_after(48, {"hit_points": None}, {}).hits == -3
    assert member_after(20, {"hit_points": 4}, 5, {}).hits == 20


def test_a_condition_added_to_a_file_is_taken_in():
    assert member_after({"conditions": ["fatigued"]}).conditions == ("fatigued",)


def test_a_pin_ends_with_the_fight():
    pinned = member_after().replace(effects=[{"name": "pinned"}])
    assert party.after_the_fight(pinned, 1).effects == ()
