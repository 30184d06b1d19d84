from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules


def test_the_tables_have_the_rulebooks_numbers():
    weapons, armor, boons = novus.weapon_table(), novus.armor_table(), novus.boon_table()
    assert list(weapons.loc["greatsword"]) == ["Greatsword", 10, "slashing", True]
    assert list(armor["rating"]) == [0, 4, 6, 8, 10, 12]
    assert armor.loc["plate", "dexterity"] == -3
    assert (len(boons), boons.loc["death-strike", "cost"]) == (25, 5)


def test_they_follow_house_rules():
    changes = {"weapons.dagger.rating": 5, "armor.chain.rating": 7, "boons.bleeder.enabled": False}
    rules = HouseRules(changes=list(changes.items()))
    assert novus.weapon_table(rules).loc["dagger", "rating"] == 5
    assert novus.armor_table(rules=rules).loc["chain", "rating"] == 7
    assert "bleeder" not in novus.boon_table(rules).index


def test_ids_and_names_both_equip_a_fighter():
    for field, table in (("weapon", novus.weapon_table()), ("armor", novus.armor_table())):
        for id, name in table["name"].items():
            assert novus.FromStats(**{field: name}).at(field) == id
