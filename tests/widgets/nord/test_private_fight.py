"""Nord's play page away from a table. Iria has +9 with her longsword, AC 17 and 45 hit points."""

import pytest

import novus_widgets as nw
from tests.driver import Driver, Storage
from tests.released.frozen import assert_shows


@pytest.fixture(autouse=True)
def _visitors(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")


def opened(tab="Turn", storage=None):
    return Driver(nw.PlayPage(game="Nord"), storage).open_tab(tab)


def throw(page, button, faces):
    """Tap a button, and enter real dice for it."""
    return page.set("real_dice", True).press(button).set("Real dice/Dice", faces)


def label(page, button):
    return page.control(button).label


def with_a_bow():
    page = opened("Me").set("Part of the sheet", "Weapon").press("Add a weapon")
    page.set("other_weapons.name", "Longbow").set("other_weapons.grip", "bow")
    return page.open_tab("Turn")


def hurt(points):
    return opened("Me").set("Damage or healing", points).press("Hurt")


def test_a_turn_counts_its_actions_in_the_stance_chosen():
    page = opened().set("Stance", "Defensive")
    for bonus in ("+7", "+2", "−3"):  # less 2 for the stance and 5 for each attack
        assert label(page, "attack 0") == f"Longsword {bonus}"
        page.press("attack 0")
    assert_shows(page, "19 AC", "none is left", "0 actions")
    assert_shows(page.press("New turn"), "17 AC", "3 actions")
    assert label(page, "attack 0") == "Longsword +9"


def test_a_spell_against_ac_is_an_attack_of_the_turn():
    page = opened().set("Stance", "Defensive").press("attack 0")
    page.open_tab("Spells").set("Spell", "Against AC")
    assert label(page, "cast") == "Cast +1"  # BAB 5 and Dex 3, less 2 and 5
    throw(page.set("Casting time", "cast-swift"), "cast", "10")
    assert_shows(page, "Total 11", "1 action")
    assert label(page.open_tab("Turn"), "attack 0") == "Longsword −3"


def test_a_magic_attack_spends_its_actions_and_takes_no_penalty():
    page = opened().press("attack 0").open_tab("Spells").set("Damage, such as 5d6 fire", "2d6")
    page.set("Target's save score", 15).press("Add a target").set("Save score of target 2", 18)
    throw(page, "cast", "11 11 3 4")  # +5 beats 15 and not 18
    assert_shows(page, "1 of 2 affected in full", "1 takes 7", "2 takes 3", "0 actions")
    assert "none is left" in page.control("cast").disabled
    assert_shows(page.set("Save score of target 2", 15), "2 of 2 affected")


def test_a_spells_level_is_corrected_with_the_same_dice():
    page = throw(opened("Spells"), "cast", "11").set("Spell level", 3)
    assert_shows(page, "Total 16")
    assert_shows(page.press("Apply my changes to this roll"), "Total 18", "1 action")
    assert "Apply my changes" not in page.text


def test_a_counterspell_spends_the_reaction():
    page = opened("Spells").set("Spell", "Counterspell")
    assert_shows(throw(page, "counter", "10 20"), "Countered", "0 reactions")
    assert "reaction is spent" in page.open_tab("React").text


def test_a_charge_after_a_bow_shot_is_made_with_the_sword():
    page = with_a_bow().press("attack 1").set("Target's AC", 15)
    assert label(page, "charge").startswith("Charge, Longsword +11")
    assert_shows(throw(page, "charge", "10 4"), "Hit for 7", "15 AC")


def test_a_parry_follows_the_weapon_in_hand():
    page = with_a_bow().press("attack 1").open_tab("React").set("Enemy's attack total", 18)
    assert "no weapon or shield in hand" in page.control("parry").disabled
    page.open_tab("Turn").press("Draw Longsword").open_tab("React")
    assert label(page, "parry") == "Parry: roll at +5 · 40% to be missed"  # 13 or more
    assert page.set("Already in hand", "Longbow").control("parry").disabled


def test_a_dodge_lowers_the_ac_by_itself_and_is_not_used_again():
    page = opened("React").set("Enemy's attack total", 18)
    assert_shows(page, "18 lands against your AC 17", "Dodge: roll at +10 · 40% to be missed")
    assert_shows(throw(page, "dodge", "13"), "You are not hit", "13 AC", "0 reactions")
    page.set("Enemy's attack total", 14)
    assert_shows(page, "14 lands against your AC 13", "reaction is spent")
    assert "not hit" not in page.text
    assert_shows(page.open_tab("Turn").press("New turn"), "17 AC")


def test_a_corrected_total_meets_the_same_dodge():
    page = throw(opened("React").set("Enemy's attack total", 18), "dodge", "13")
    assert_shows(page.set("Total of that attack", 19), "You are hit", "die 13", "17 AC")


def test_the_reaction_comes_after_the_first_turn():
    page = opened("Me").set("Initiative/Use real dice/Dice", "12")
    assert_shows(page, "Initiative 15", "14 AC", "flat-footed")
    assert_shows(page.open_tab("React"), "no reaction before")
    page.open_tab("Turn").press("Start my turn").press("Walk").open_tab("React")
    assert_shows(page.press("opportunity 0"), "attack of opportunity", "0 reactions")


@pytest.mark.parametrize(("points", "state"), [(46, "Dying"), (57, "Dead"), (65, "Dead")])
def test_the_fallen_cannot_act(points, state):
    page = hurt(points)
    for tab in ("Turn", "React", "Spells"):
        assert state in page.open_tab(tab).text
        buttons = [c for c in page.controls.values() if getattr(c, "reveals", False)]
        assert {each.label for each in buttons if not each.disabled} <= {"New turn"}


def test_the_disabled_have_two_actions_and_an_attack_costs_a_hit_point():
    page = hurt(45).open_tab("Turn")
    assert_shows(page, "Disabled", "2 actions")
    assert_shows(page.press("Walk"), "0 / 45")
    assert_shows(page.press("attack 0"), "−1 / 45", "Dying")


@pytest.mark.parametrize(("face", "shown"), [("12", "Stable, but"), ("11", "−4 / 45")])
def test_the_dying_roll(face, shown):
    page = hurt(48).press("New turn")
    assert label(page, "Dying roll") == "Roll to become stable −2"
    assert_shows(throw(page, "Dying roll", face), shown)


def test_temporary_and_nonlethal_hit_points_and_conditions():
    page = opened("Me").set("Temporary hit points", 3).press("Hurt")
    assert_shows(page, "43 / 45")
    assert_shows(page.set("Nonlethal damage", 43), "Staggered", "2 actions")
    page.press("Heal").set("Prone", True).open_tab("Turn")
    assert label(page, "attack 0") == "Longsword +5"
    assert label(page.press("Stand up"), "attack 0") == "Longsword +9"


def test_an_unknown_ac_gives_a_total_and_the_same_dice_then_give_the_result():
    page = throw(opened(), "attack 0", "6 4")
    assert_shows(page, "Total 15", "a hit if its AC is 15 or less")
    assert_shows(page.set("Target's AC", 16), "Miss", "2 actions")
    assert_shows(page.set("Target's AC", 15), "Hit for 7", "2 actions")


def test_the_last_result_survives_a_reload():
    storage = Storage()
    throw(opened(storage=storage), "attack 0", "6 4")
    page = opened(storage=storage)
    assert_shows(page, "Total 15", "2 actions")
    assert_shows(page.set("Target's AC", 15), "Hit for 7")


def test_a_second_tap_makes_no_second_attack():
    page = opened()
    tap = page.aim("attack 0")
    assert_shows(page.post(tap, tap), "2 actions")


def test_a_maneuver_and_a_readied_attack():
    page = opened().set("Target's CMD", 18).set("Maneuver", "Trip · Derribar a un oponente (1)")
    assert_shows(throw(page, "take Maneuver", "9"), "Failure", "provokes the target")
    page.set("Another action", "Attack · Atacar a un oponente (1)").press("Other actions/ready")
    assert label(page.open_tab("React"), "readied") == "Readied: Attack +4"
    assert_shows(throw(page, "readied", "10 1"), "Total 14", "0 reactions")
