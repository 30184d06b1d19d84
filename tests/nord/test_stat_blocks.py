"""Reading stat blocks. The expected figures are the printed ones, converted by hand."""

import random
import re
import textwrap

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.nord.character_file import read_character, write_character
from novus_widgets.nord.plain_turn import Target, plain_turn
from novus_widgets.nord.stat_block.conversion import changes, replaced_feats, strength_feats
from novus_widgets.nord.stat_block.reading import read_stat_blocks
from novus_widgets.nord.weapon import Weapon
from tests.nord.stat_blocks import BRUTE, BRUTE_IN_SPANISH, CAPTAIN, WISP

read = nord.read_stat_block
FIGURES = ("attack", "ac", "cmb", "cmd", "fortitude", "reflex", "will")
AC_15 = Target.of(nord.Character(armor=5))


def figures(creature):
    return [creature.figures()[name] for name in FIGURES] + [creature.hit_points]


def armed(creature):
    return [creature.wielding(index) for index in range(len(creature.weapons))]


def with_melee(line, feats="Cleave"):
    return read(
        re.sub(r"(?s)Melee .*?\nRanged", f"Melee {line}\nRanged", BRUTE).replace("Cleave", feats)
    )


def wrapped(text):
    return "\n".join(textwrap.fill(line, 23, break_long_words=False) for line in text.split("\n"))


COPIES = {
    "as printed": str,
    "wrapped": wrapped,
    "on one line": lambda text: " ".join(text.replace("long-\n", "long").split()),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\xa0"),
    "Markdown": lambda text: re.sub(r"(?m)^(AC|hp|Melee|Str|Feats) ", r"**\1:** ", text),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (BRUTE, "Fen Brute", [3, 16, 5, 15, 14, 13, 14, 42]),
        (BRUTE_IN_SPANISH, "Fen Brute", [3, 16, 5, 15, 14, 13, 14, 42]),
        (CAPTAIN, "Ferry Captain", [13, 20, 11, 21, 20, 15, 17, 103]),
        (WISP, "Lamp Shade", [8, 18, 4, 16, 13, 15, 13, 19]),
    ],
    ids=["brute", "spanish", "captain", "wisp"],
)
def test_a_block_is_converted_however_it_was_copied(text, name, expected, copy):
    creature = read(COPIES[copy](text))
    assert (creature.name, figures(creature)) == (name, expected)
    assert creature.stat_block.not_understood == ()
    assert read_character(write_character(creature)) == creature


@pytest.mark.parametrize("text", [BRUTE, BRUTE_IN_SPANISH], ids=["english", "spanish"])
def test_the_worked_example(text):
    brute = read(text)
    assert [total(each.attack()) for each in armed(brute)] == [3, 3, 3, 3]
    assert nord.Attack(ac=15, attacks=3).using(brute).damage.mean == pytest.approx(10.78, abs=0.005)
    turns = [plain_turn(brute, AC_15, standard=each) for each in (False, True)]
    assert [each.mean_damage(AC_15) for each in turns] == pytest.approx([12.52, 20.87], abs=0.005)
    assert brute.protection.describe() == "DR 5/cold iron; Resist fire 10"
    assert (total(brute.cmb("grapple")), brute.speed, brute.reach) == (9, 30, 10)


def test_an_npc_keeps_every_printed_figure_for_standard_pathfinder():
    captain = read(CAPTAIN)
    assert [total(each.attack(standard=True)) for each in armed(captain)] == [15, 8, 14, 12]
    damage = [nord.Attack().using(each).damage_dice for each in armed(captain)]
    assert damage == ["1d8+6", "1d4+2", "1d4+5", "1d8+3"]
    full = plain_turn(captain, AC_15, standard=True).attacks
    assert [each.strike.bonus for each in full] == [15, 10, 8]
    acs = [captain.ac_against(False, touch=True), captain.ac_against(False, denied_dex=True)]
    assert [*map(total, acs), captain.max_dexterity] == [11, 18, 1]
    assert [total(captain.cmd(each, True)) for each in ("", "trip", "bull-rush")] == [26, 28, 28]
    assert figures(captain.replace(options__dexterity_attacks=False))[:4] == [15, 20, 13, 26]
    assert (total(captain.initiative), captain.level, captain.acrobatics) == (7, 9, 9)
    assert (captain.caster_class, captain.caster_level) == ("sorcerer", 2)
    assert captain.protection.describe() == "DR 1/—; Immune cold; Vulnerable fire"
    sword = captain.weapon
    assert (sword.threat, sword.extra_dice) == (19, "1d6[fire]")
    assert sword.overcomes == "magic, slashing, cold iron"
    assert captain.stat_block.abilities == ("orc ferocity", "rage", "swallow whole", "spells")
    assert {"Immune poison", "SR 15", "Fort +10, Ref +5 (+7 vs. traps), Will +7"} <= set(
        captain.stat_block.special
    )


def test_conditions_change_a_read_creature_as_any_other():
    tired = read(BRUTE).replace(conditions=["fatigued"])
    assert figures(tired)[:4] == [2, 15, 4, 14]
    assert nord.Attack().using(tired).damage_dice == "2d6+6"


def test_touch_attacks_take_no_strength_and_may_deal_no_damage():
    touch, tongue = armed(wisp := read(WISP))
    asked = nord.Attack().using(touch)
    assert (asked.touch, asked.damage_dice, asked.effects) == (
        True,
        "2d6[cold]",
        "1d4 Wisdom damage",
    )
    assert (tongue.weapon.dice, tongue.weapon.effects) == ("", "grab")
    assert (wisp.strength, wisp.speed, wisp.reach, wisp.fast_healing) == (None, 40, 0, 2)
    assert "CMD can't be tripped" in wisp.stat_block.special


@pytest.mark.parametrize(
    ("line", "feats", "attack"),
    [
        ("bite +9 (1d8+7)", "Weapon FinesseB", 9),
        ("mwk rapier +9 (1d8+5/18–20)", "Weapon Fi-\nnesse", 9),
        ("2 short swords +9/+9 (1d8+5)", "Weapon Finesse", 9),
        ("longsword +9 (2d6+5)", "Weapon Finesse", 3),
        ("+1 ghost touch longspear +9 (2d6+8)", "Weapon Finesse", 3),
        ("espada corta +1 +9 (1d8+6)", "Sutileza con las armas", 9),
        ("unarmed strike flurry of blows +9/+9/+4 (2d6+5)", "Cleave", 3),
        ("+1/+1 two-bladed sword +9/+4 (2d6+6)", "Cleave", 3),
    ],
)
def test_an_attack_that_already_uses_dexterity_is_unchanged(line, feats, attack):
    creature = with_melee(line, feats)
    assert (creature.figures()["attack"], creature.weapon.touch) == (attack, False)
    assert creature.stat_block.not_understood == ()


def test_a_natural_weapon_of_two_full_attacks_is_used_once():
    creature = with_melee("club +9 (1d6+5), bite +4 (1d8+2) or 2 claws +9 (1d6+5), bite +9 (1d8+5)")
    for each in armed(creature):
        rolls = [total(each.wielding(index).attack()) for index in each.natural_attacks]
        assert rolls == [3, 3, 3]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("maul +9 (2d6+7/×3)", "swarm (2d6)", "no attack roll"),
        ("maul +9 (2d6+7/×3)", "maul (2d6+7)", "no attack bonus"),
        ("2d6+7/×3", "2d6+7/×33", "'maul +9"),
        ("2d6+7/×3", "2d6+7 hellfire", "hellfire"),
        ("(1d8+5)\n", "(1d8+5\n", "rock +3"),
        ("ﬁre 10", "ﬁre 10, boredom 5", "boredom"),
        ("(5d10+15)", "(5d10+15)\n112 Marsh Bestiary", "Marsh Bestiary"),
        ("Large", "Huge", "size modifier"),
        ("Speed 30 ft., swim 20 ft.", "", "no Speed"),
        ("CMD 20", "CMD 2", "far below"),
        ("Ranged", "Melee", "already has a line"),
        (BRUTE[BRUTE.index("Feats") :], "", "no Feats line"),
        (BRUTE[BRUTE.index("Power") :], "", "cut short in its Feats"),
        ("Melee", "Attack", "has dice"),
    ],
)
def test_what_is_not_understood_is_listed(old, new, said):
    assert said in " ".join(read(BRUTE.replace(old, new)).stat_block.not_understood)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BRUTE[: BRUTE.index("Base Atk")], "no line for Base Atk, CMB or CMD"),
        (BRUTE[BRUTE.index("DEFENSE") :], "no line for size or Init"),
        (BRUTE.replace("hp 42", ""), "no line for hp"),
        (BRUTE.replace("touch 8, ", ""), "AC 16, flat-footed"),
        (CAPTAIN[: CAPTAIN.index("STATISTICS")] + BRUTE, "no line for ability scores"),
        (
            BRUTE.replace("CMB +11 (+15 grapple); CMD 20", "Grp +14"),
            "CMB or CMD. It looks like D&D 3",
        ),
        ("Bog Imp\nSmall fiend\nArmor Class 13\nHit Points 10 (3d6)\nChallenge 1", "5th edition"),
        (
            "Bog Imp Creature 1\nStr +0, Dex +3, Con +1\nAC 16; Fort +5, Ref +9\nHP 20",
            "2nd edition",
        ),
        (BRUTE + WISP, "several stat blocks: 'Fen Brute' and 'Lamp Shade'"),
        ("(" * 20_001, "at most 20,000 characters"),
        ("", "no line for size"),
        (None, "must be the text"),
    ],
    ids=range(12),
)
def test_a_refusal_says_what_is_missing(text, said):
    with pytest.raises(InputError, match=re.escape(said)):
        read(text)


@pytest.mark.parametrize(
    ("feats", "is_doubted"),
    [
        ("Acrobatic, Agile Man", True),
        ("Acrobatic, Alertness, Blind-Fight", True),
        ("Cleave, Endurance", True),  # 5 Hit Dice give three feats
        ("Aguante, Hendedura, Reflejos de comb", True),
        ("Cleave, Endurance, Weapon Focus (ma", True),
        ("Cleave, Combat Reflexes, Power Attack", False),
        ("Acrobatic\nSkills Swim +13", False),
    ],
)
def test_a_block_that_may_be_cut_in_its_feats_is_reported(feats, is_doubted):
    creature = read(f"{BRUTE[: BRUTE.index('Feats')]}Feats {feats}")
    assert ("cut short" in " ".join(creature.stat_block.not_understood)) == is_doubted


def test_a_damaged_block_is_read_or_refused_but_never_crashes():
    chance = random.Random(27)
    for _ in range(150):
        text = chance.choice([BRUTE, BRUTE_IN_SPANISH, CAPTAIN, WISP])
        place = chance.randrange(len(text))
        noise = chance.choice(["", "(", ")", "999", "—", "\n", "\x00", "٣", " or ", "/"])
        try:
            creature = read(text[:place] + noise + text[place + chance.randrange(12) :])
        except InputError:
            continue
        assert len(list(changes(creature))) >= 5


def test_a_block_with_no_name_takes_no_line_from_the_one_above():
    first, second = read_stat_blocks(CAPTAIN.partition("Languages")[0] + BRUTE[BRUTE.index("CE") :])
    assert (first.acrobatics, second.name) == (9, "Creature")


def test_each_change_has_its_reason():
    captain = read(CAPTAIN)
    rows = {each.figure.partition(":")[0]: each[1:] for each in changes(captain)}
    assert rows["mwk dagger"] == (
        *("+14/+9", "+12"),
        "Dexterity +3 in place of Strength +5. Nord uses only the first bonus.",
    )
    assert rows["CMD"][1:] == ("21, 23 bull rush, 23 trip", "Strength +5 no longer counts.")
    assert [each.split()[0] for each in replaced_feats(captain)] == ["Improved", "Power"]
    brutality, maneuvers = strength_feats(captain)
    assert "It could take Weapon Brutality. " in brutality
    assert brutality.endswith("would be +15.")
    assert maneuvers.endswith("after Powerful Maneuvers. It would have CMB +13 and CMD 23.")
    assert "It cannot take" in next(strength_feats(read(BRUTE)))


@pytest.mark.parametrize(
    "line",
    ["maul +9 (2d6+7/×3)", "Melee +1 maul +9/+4 (2d6+7/x3) or bite +2 (1d4)", "+9 (2d6+7/×3)"],
)
def test_a_whole_attack_line_works_in_a_damage_field(line):
    assert nord.Attack(damage_dice=line) == nord.Attack(bonus=9, damage_dice="2d6+7", multiplier=3)
    edited = nord.Attack(bonus=3, damage_dice="1d8/19-20").replace(damage_dice=line)
    assert edited == nord.Attack(bonus=9, damage_dice="2d6+7", multiplier=3)


def test_an_attack_line_names_a_weapon():
    assert Weapon(dice="2 claws –1 (1d6)") == Weapon(name="claws", dice="1d6", count=2)


@pytest.mark.parametrize(
    ("line", "bonuses"),
    [
        ("2 short swords +9/+4 (1d8+5)", [9, 9, 4, 4]),
        ("2 short swords +9/+7/+4/+2 (1d8+5)", [9, 7, 4, 2]),
        ("2 short swords +9/+9/+4 (1d8+5)", [9, 9, 4]),
        ("2 short swords +9/+4 (1d8+5) and +9/+4 (1d8+2)", [9, 9, 4, 4]),
    ],
)
def test_a_pair_of_weapons_makes_the_printed_attacks_and_no_more(line, bonuses):
    turn = plain_turn(with_melee(line), AC_15, standard=True)
    assert sorted((each.on(AC_15).bonus for each in turn.attacks), reverse=True) == bonuses


def test_a_count_that_is_no_plain_number_is_reported():
    assert "as one weapon" in with_melee("1d4 tentacles +9 (1d6+5)").stat_block.not_understood[0]


@pytest.mark.parametrize(("printed", "is_doubted"), [("+9", True), ("+6", False)])
def test_an_attack_that_looks_as_if_it_had_lost_its_weapon_finesse_is_reported(printed, is_doubted):
    text = BRUTE.replace("Str 20, Dex 9", "Str 12, Dex 18").replace("CMD 20", "CMD 21")
    text = re.sub(r"(?s)Melee .*?\nRanged", f"Melee mwk rapier {printed} (1d8+1)\nRanged", text)
    said = " ".join(read(text).stat_block.not_understood)
    assert ("in Nord is 3 too high" in said) == is_doubted


def test_wiki_links_are_read_as_their_words():
    linked = BRUTE.replace("ﬂat-footed", "_[[conditions/Flat-Footed|flat-footed]]_")
    assert read(linked.replace("Cleave", "[[Cleave]]")) == read(BRUTE)


def test_a_vulnerability_with_a_remark_counts_and_is_reported():
    creature = read(BRUTE.replace("OFFENSE", "Weaknesses vulnerable to cold (see below)\nOFFENSE"))
    assert creature.protection.vulnerable == "cold"
    assert "as if it always applied" in creature.stat_block.not_understood[0]
