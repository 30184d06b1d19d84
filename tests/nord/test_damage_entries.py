import pytest

import novus_widgets as nw
from novus_widgets import InputError, nord
from tests.driver import Driver, text_of

FULL = "1d8+4/19-20/x3 plus 2d6 fire and grab"
FIELDS = ("damage_dice", "threat", "multiplier", "extra_dice", "effects")


@pytest.mark.parametrize("dash", "-–—−")
@pytest.mark.parametrize(
    ("entry", "read"),
    [
        ("1d8+3/19-20", ("1d8+3", 19, 2, "", "")),
        ("1d12+6/×3", ("1d12+6", 20, 3, "", "")),
        ("1d12+6 ×3", ("1d12+6", 20, 3, "", "")),
        ("1d4-1x4", ("1d4-1", 20, 4, "", "")),
        ("(1d6/18-20)", ("1d6", 18, 2, "", "")),
        ("1d8+3 19-20/x2", ("1d8+3", 19, 2, "", "")),
        ("1d10/x3/19-20", ("1d10", 19, 3, "", "")),
        ("2d6+4 plus 1d6 fire", ("2d6+4", 20, 2, "1d6[fire]", "")),
        ("1d6+2 plus grab", ("1d6+2", 20, 2, "", "grab")),
        ("1d8+3/19-20/x3 plus 1d6 fire", ("1d8+3", 19, 3, "1d6[fire]", "")),
        ("1d6 plus 1d6 cold/19-20", ("1d6", 19, 2, "1d6[cold]", "")),
        ("1d4 plus 1d4 Con, trip, and 1 acid", ("1d4", 20, 2, "1[acid]", "1d4 Con, trip")),
        ("1d6 plus 1d6 bleed", ("1d6", 20, 2, "", "1d6 bleed")),
        ("1d6+1 más 1d6 de fuego", ("1d6+1", 20, 2, "1d6[fuego]", "")),
        ("1d3+2 nonlethal", ("1d3+2[nonlethal]", 20, 2, "", "")),
        ("1d6+3 + 3d6 sneak attack", ("1d6+3", 20, 2, "3d6[sneak attack]", "")),
        ("1d6+2d6[fire]+3", ("1d6+3", 20, 2, "2d6[fire]", "")),
        ("1d8+3 (19-20/x2)", ("1d8+3", 19, 2, "", "")),
        ("1d8+3 (x3) plus 1d6 cold", ("1d8+3", 20, 3, "1d6[cold]", "")),
        ("1d8+3 cortante", ("1d8+3[cortante]", 20, 2, "", "")),
        ("1d8+3 slashing 19-20", ("1d8+3[slashing]", 19, 2, "", "")),
        ("1d8 bludgeoning and piercing", ("1d8[bludgeoning and piercing]", 20, 2, "", "")),
        ("1d8 más 1d6 de daño por fuego", ("1d8", 20, 2, "1d6[fuego]", "")),
        ("1d8 plus 1d6 points of fire damage", ("1d8", 20, 2, "1d6[fire]", "")),
        ("1d8 plus 1d6 fire or 1d6 cold", ("1d8", 20, 2, "1d6[fire]", "")),
        ("1d8 plus 1d6 fire + 1d6 cold", ("1d8", 20, 2, "1d6[fire] + 1d6[cold]", "")),
        ("1d8 plus 1d4 Con damage", ("1d8", 20, 2, "", "1d4 Con damage")),
        ("1d4/19-20plus poison", ("1d4", 19, 2, "", "poison")),
        ("1d12×3/19-20", ("1d12", 19, 3, "", "")),
        ("1d12×3+4", ("1d12+4", 20, 3, "", "")),
        ("1d8+3 + 1d6x2", ("1d8+3 + 1d6x2", 20, 2, "", "")),
        ("1d8+3 + 1d4[Con]", ("1d8+3", 20, 2, "", "1d4 Con")),
        ("1d8 + 1d6[fire damage]", ("1d8", 20, 2, "1d6[fire damage]", "")),
        ("1d8 plus 1d6 fire + 2", ("1d8", 20, 2, "1d6[fire] + 2", "")),
        ("1d8 plus (1d6 fire)", ("1d8", 20, 2, "1d6[fire]", "")),
        ("1d8 plus 1d6 (fire)", ("1d8", 20, 2, "1d6[fire]", "")),
        ("1d6+1d8", ("1d6+1d8", 20, 2, "", "")),
        ("1d6*3", ("1d6*3", 20, 2, "", "")),
        ("d6x3", ("d6x3", 20, 2, "", "")),
        ("(1d6+1) × 3", ("(1d6+1) × 3", 20, 2, "", "")),
    ],
)
def test_an_entry_fills_in_the_fields(entry, read, dash):
    attack = nord.Attack(damage_dice=entry.replace("-", dash))
    assert tuple(map(attack.at, FIELDS)) == read
    assert attack.replace() == attack


# +10 against AC 18 hits on 13 faces of 20. A critical adds the weapon's own damage again.
@pytest.mark.parametrize(
    ("entry", "mean"),
    [
        ("1d6/18-20", 0.65 * 3.5 * 1.15),
        ("1d6+3 plus 1d6[fire]", 0.65 * (6.5 * 1.05 + 3.5)),
        ("1d6+3+3d6[sneak attack]/18-20", 0.65 * (6.5 * 1.15 + 10.5)),
        ("1d8+4 plus 2d6 fire or cold", 0.65 * (8.5 * 1.05 + 7)),
        ("1d12×3", 0.65 * 6.5 * 1.1),
    ],
)
def test_an_entry_gives_its_own_mean_whatever_came_before(entry, mean):
    plain = nord.Attack(bonus=10, ac=18)
    before = plain.replace(damage_dice=FULL)
    typed = Driver(nw.explore(before)).set("damage_dice", entry).widget.value
    armed = nord.Character(bab=10, weapon={"dice": FULL}).replace(weapon__dice=entry)
    for each in (plain.replace(damage_dice=entry), before.replace(damage_dice=entry), typed):
        assert (each.damage.mean, each.effects) == (pytest.approx(mean), "")
    assert plain.using(armed).damage.mean == pytest.approx(mean)


def test_plain_dice_and_fields_beside_an_entry_keep_the_rest():
    full = nord.Attack(damage_dice=FULL)
    assert tuple(map(full.replace(damage_dice="1d8+5").at, FIELDS[1:])) == (
        19,
        3,
        "2d6[fire]",
        "grab",
    )
    both = full.replace(
        damage_dice="1d12×3 plus 1d6 cold", threat=18, extra_dice="2d6 sneak attack"
    )
    assert tuple(map(both.at, FIELDS)) == ("1d12", 18, 3, "1d6[cold] + 2d6[sneak attack]", "")


def test_an_error_on_the_sheet_names_no_field_path():
    page = Driver(nw.explore(nord.Character())).set("Part of the sheet", "Weapon")
    page.set("weapon.dice", "1d8 of doom")
    assert page.error.startswith("Dice: ")


def test_extra_dice_are_not_multiplied():
    attack = nord.Attack(bonus=50, damage_dice="1d12+6 ×3 plus 1d6 fire")
    assert attack.damage.mean == pytest.approx(0.95 * (12.5 + 3.5) + 0.05 * 0.95 * 2 * 12.5)


def test_a_spell_adds_its_dice_and_has_no_multiplier():
    assert nord.MagicAttack(damage_dice="5d6 fire plus 1d6").damage_dice == "5d6[fire] + 1d6"
    assert nord.MagicAttack(damage_dice="2d6×3").damage_dice == "2d6×3"
    with pytest.raises(InputError, match="no threat range"):
        nord.MagicAttack(damage_dice="1d12+6 ×3")


def test_the_sheet_warns_of_strength_counted_twice():
    pasted = nord.Character(strength=16, weapon={"dice": "1d8+3/19-20"})
    assert pasted.weapon.threat == 19
    assert "already include Strength" in text_of(pasted._repr_html_())
    assert (
        "already include" not in pasted.replace(weapon={"dice": "1d8+1", "bonus": 1})._repr_html_()
    )


def test_a_new_entry_keeps_a_bonus_that_it_does_not_state_or_that_is_given_with_it():
    before = nord.Attack(bonus=2)
    assert before.replace(damage_dice="maul +9 (2d6+7/×3)", bonus=3).bonus == 3
    assert before.replace(damage_dice="2d6+7/×3").bonus == 2
