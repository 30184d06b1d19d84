import json

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.nord.character_file import read_character, sample_character, write_character
from novus_widgets.nord.tables import FEATS

HERO = nord.Character(bab=12, strength=20, dexterity=16, feats=list(FEATS))
PLAIN = HERO.replace(feats=[])


@pytest.mark.parametrize(
    ("feat", "missing"),
    [
        ("improved-counterspell", []),
        ("deflect-arrows", ["Dexterity 15", "Combat Reflexes"]),
        ("improved-dodge", ["Dexterity 15", "Combat Reflexes"]),
        ("improved-parry", ["Dexterity 15", "Combat Reflexes", "Weapon Focus"]),
        ("weapon-brutality", ["Strength 15", "BAB +8", "Weapon Focus"]),
        (
            "ranged-maneuvers",
            [
                "BAB +11",
                "Precise Shot",
                "Weapon Focus",
                "either Powerful Maneuvers or Subtle Maneuvers",
            ],
        ),
        ("brutal-maneuvers", ["Strength 15", "Powerful Maneuvers"]),
        ("powerful-maneuvers", ["Strength 15"]),
        ("subtle-maneuvers", ["Dexterity 15"]),
    ],
)
def test_prerequisites(feat, missing):
    novice = nord.Character(bab=7, strength=14, dexterity=14)
    assert (novice.missing(feat), HERO.missing(feat)) == (missing, [])
    if missing in (["Strength 15"], ["Dexterity 15"]):
        weak = novice.replace(feats=[feat])
        assert weak.suspended == {feat: missing} and not weak.has(feat)
    elif missing:
        with pytest.raises(InputError, match=f"{missing[0][:3]}.*nord.{feat}"):
            novice.replace(feats=[feat])


@pytest.mark.parametrize(
    ("grip", "strong", "weak"),
    [
        ("light", 5, -2),
        ("two-handed", 7, -2),
        ("off-hand", 2, -2),
        ("sole-natural", 7, -2),
        ("bow", 0, -2),
        ("crossbow", 0, 0),
    ],
)
def test_strength_to_damage(grip, strong, weak):
    both = [nord.Character(strength=score, weapon={"grip": grip}) for score in (20, 7)]
    assert [each.strength_damage for each in both] == [strong, weak]


def test_size_helps_the_small_to_hit_and_the_large_to_wrestle():
    small, huge = (nord.Character(bab=0, size=size).figures() for size in ("small", "huge"))
    assert [small[name] for name in ("attack", "ac", "cmb", "cmd")] == [1, 11, -1, 9]
    assert [huge[name] for name in ("attack", "ac", "cmb", "cmd")] == [-2, 8, 2, 12]
    tiny = nord.Character(bab=0, size="tiny", strength=2, dexterity=18)
    assert total(tiny.cmb(standard=True)) == 4 - 2


def test_brutality_is_for_the_groups_melee_and_thrown_weapons():
    weapons = ({}, {"grip": "thrown"}, {"grip": "bow"}, {"in_group": False})
    assert [total(HERO.replace(weapon=w).attack()) for w in weapons] == [18, 18, 16, 15]
    only_brutality = PLAIN.replace(feats=["weapon-focus", "weapon-brutality"])
    assert total(only_brutality.cmb()) == 15


def test_a_target_denied_dexterity_loses_its_dodge_bonuses_too():
    trip = nord.Maneuver(
        target=PLAIN.replace(dodge_bonus=1, deflection=2), target_stance="defensive"
    )
    assert (trip.cmd, trip.replace(target_denied_dex=True).cmd) == (22 + 3 + 1 + 2 + 4, 22 + 2)


def test_feats_reach_every_calculator():
    parry = nord.Parry(size_gap=1).using(HERO)
    assert (total(parry.terms), parry.replace(ranged=True).ranged) == (18, True)
    assert nord.Dodge().using(HERO).improved
    assert nord.Counterspell().using(HERO).save_penalty == 0
    assert nord.ShouldIReact(ranged=True).using(HERO).refusals == {}
    assert list(nord.ShouldIReact().using(PLAIN).refusals) == ["parry"]
    sunder = nord.Maneuver(maneuver="sunder").using(HERO)
    assert (sunder.cmb, sunder.provoke_chance) == (12 + 5 + 2, 0)
    assert nord.Turn(actions=["sunder"]).using(HERO).volley.strikes[0].bonus == sunder.cmb
    assert (HERO.extra_opportunities, PLAIN.extra_opportunities) == (3, 0)


def test_a_shield_parries_without_the_weapons_bonuses():
    shielded = PLAIN.replace(parry_shield=True, weapon={"bonus": 3})
    assert nord.Parry().using(shielded).parry_bonus == 15
    assert nord.Parry(for_ally=True, ac=30).using(shielded).ac == 30


def test_the_five_options_travel_with_the_character():
    options = {
        "magic_tie": "meet",
        "dodge_penalty_when": "failure",
        "defense_declared": "after",
        "counterspell_tie": "counterspeller",
        "stance_timing": "first",
    }
    who = PLAIN.replace(options=options)
    asked = [question().using(who) for question in (nord.Counterspell, nord.Dodge, nord.Turn)]
    assert {name: value for each in asked for name, value in each if name in options} == options


@pytest.mark.parametrize(
    ("caster", "nord_modifier", "standard_dc"),
    [("witch", 1, 12), ("ranger", 2, 13), ("oracle", 3, 14), ("paladin", 2, 14)],
)
def test_casting_ability(caster, nord_modifier, standard_dc):
    who = nord.Character(intelligence=12, wisdom=14, charisma=16, caster_class=caster)
    spell = nord.MagicAttack(spell_level=1).using(who)
    assert (spell.casting_modifier, spell.standard_dc) == (nord_modifier, standard_dc)


def test_static_saves():
    figures = nord.Character(constitution=14, dexterity=7, wisdom=19, fortitude=4, will=1).figures()
    assert [figures[name] for name in ("fortitude", "reflex", "will")] == [16, 8, 15]


def test_a_character_survives_its_file():
    for who in (HERO.replace(name='Ñu "<b>"'), sample_character()):
        assert read_character(write_character(who)) == who


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a Nord character"),
        ("[" * 40_000, "not a Nord character"),
        (" " * 110_000, "too large"),
        (json.dumps({"format": "nord-character", "version": 4, "character": {}}), "format 4"),
        (json.dumps({"format": "nord-character", "version": 1, "character": {"bab": -1}}), "bab"),
    ],
    ids=["empty", "nested", "long", "newer", "invalid"],
)
def test_a_bad_file_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_character(text)


def test_being_denied_dexterity_lowers_the_ac_that_a_sheet_gives():
    advice = nord.ShouldIReact(attack_bonus=7).using(sample_character()).replace(denied_dex=True)
    assert (advice.unopposed_ac, advice.best.hits.mean) == (14, pytest.approx(1.35))


def test_a_ranged_maneuver_is_made_with_the_groups_weapon():
    archer = HERO.replace(weapon={"grip": "bow", "bonus": 2})
    trip = nord.Maneuver(attacker=archer, ranged=True)
    assert trip.cmb == total(archer.cmb("nord.trip")) + 1 + 2 == 22
    assert nord.Turn(actions=["trip:ranged"], character=archer).volley.strikes[0].bonus == 22
    for change in ({"attacker.weapon.grip": "light"}, {"attacker.weapon.in_group": False}):
        with pytest.raises(InputError, match="weapon of your group"):
            trip.replace(**change)


@pytest.mark.parametrize(
    ("stance", "fields", "feat"),
    [
        ("offensive", {"strength": 12}, ""),
        ("offensive", {"strength": 13}, "Power Attack"),
        ("offensive", {"strength": 13, "weapon": {"grip": "bow"}}, ""),
        ("offensive", {"dexterity": 13, "weapon": {"grip": "bow"}}, "Deadly Aim"),
        ("defensive", {"intelligence": 12}, ""),
        ("defensive", {"intelligence": 13}, "Combat Expertise"),
    ],
)
def test_a_standard_feat_needs_its_prerequisites(stance, fields, feat):
    both = nord.FullAttack(attack=nord.Attack(stance=stance)).using(nord.Character(**fields))
    assert both.feat.name == feat
