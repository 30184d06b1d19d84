"""What the house rules change, against the same builds worked out by hand and by icepool."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.nord.fields import OPTIONAL_RULES
from novus_widgets.nord.what_changes import SUBJECTS
from tests.driver import Driver

FACES = range(1, 21)


def hits(face, bonus, target):
    return face == 20 or (face != 1 and face + bonus >= target)


def mean_damage(attacks, ac, threat=20):
    """Each attack is a bonus and its damage die. Every roll and confirmation is counted."""
    return sum(
        Fraction(damage.mean()) * (2 if face >= threat and hits(again, bonus, ac) else 1) / 400
        for bonus, damage in attacks
        for face, again in product(FACES, FACES)
        if hits(face, bonus, ac)
    )


def best(attacks, ac, threat, trade):
    """The better of the plain attacks, and those that trade so much bonus for so much damage."""
    traded = [(bonus - trade[0], damage + trade[1]) for bonus, damage in attacks]
    return float(max(mean_damage(each, ac, threat) for each in (attacks, traded)))


def repeated(bonus, damage, count):
    return [(bonus - 5 * nth, damage) for nth in range(count)]


@pytest.mark.parametrize(
    ("subject", "level", "bonuses", "count", "damage", "threat", "ac", "trade"),
    [
        # A bonus is BAB + ability + Weapon Focus + gear and training.
        ("strength-fighter", 1, (1 + 1 + 1, 1 + 4 + 1), 1, 2 @ d(6) + 6, 19, 13, (1, 3)),
        ("strength-fighter", 7, (7 + 1 + 3, 7 + 5 + 3), 2, 2 @ d(6) + 7 + 4, 19, 20, (2, 6)),
        ("strength-fighter", 8, (8 + 6 + 5,) * 2, 2, 2 @ d(6) + 9 + 5, 17, 22, (3, 9)),
        ("strength-fighter", 20, (20 + 9 + 11,) * 2, 4, 2 @ d(6) + 13 + 13, 17, 37, (6, 18)),
        ("dexterity-fighter", 3, (3 + 4 + 2,) * 2, 1, d(6) + 2, 18, 15, (1, 2)),
        ("dexterity-fighter", 16, (16 + 9 + 9,) * 2, 4, d(6) + 2 + 11, 15, 32, (5, 10)),
    ],
)
def test_a_fighters_damage(subject, level, bonuses, count, damage, threat, ac, trade):
    own, standard = bonuses
    asked = nord.WhatChanges(subject=subject, level=level)
    three, three_as_standard, full = (
        best(repeated(bonus, damage, attacks), ac, threat, trade)
        for bonus, attacks in ((own, 3), (standard, 3), (standard, count))
    )
    assert asked.main == pytest.approx((three, full))
    assert asked.share == pytest.approx(three / full)
    assert asked.without("stances").main == pytest.approx((three, full))
    assert asked.without().main == pytest.approx((three_as_standard, full))


def test_a_huge_monster_aims_with_dexterity():
    def natural(bonus):
        return [(bonus, 2 @ d(6) + 9), *[(bonus, d(8) + 9)] * 2]

    asked = nord.WhatChanges(subject="monster", size="huge")
    expected = [best(natural(12 + ability - 2), 24, 20, (4, 8)) for ability in (1, 9)]
    assert asked.main == pytest.approx(expected)
    assert asked.causes == ("dexterity_attacks",)


def test_a_lone_bite_is_made_three_times_and_gains_more_from_power_attack_than_from_the_stance():
    asked = nord.WhatChanges(subject="biting-monster", size="medium")
    bites = repeated(4 + 2, d(6) + 4, 3)
    one = best([(4 + 3, d(6) + 4)], 15, 20, (2, 6))
    assert asked.main == pytest.approx((best(bites, 15, 20, (2, 4)), one))
    assert asked.without("stances").main == pytest.approx((best(bites, 15, 20, (2, 6)), one))


def test_a_weak_monster_has_the_stance_but_no_power_attack():
    asked = nord.WhatChanges(subject="monster", size="small")
    attacks = [(2 + 2 + 1, each) for each in (d(4), d(3), d(3))]
    plain = float(mean_damage(attacks, 13))
    assert asked.main == pytest.approx((best(attacks, 13, 20, (1, 2)), plain))
    assert asked.without("stances").main == pytest.approx((plain, plain))


def test_a_spell():
    asked, bonus, save = nord.WhatChanges(subject="spell", level=5), 3 + 4, 16
    works = sum(hits(face, bonus, save + 1) for face in FACES) / 20
    fails_to_save = sum(not hits(face, save - 10, 10 + bonus) for face in FACES) / 20
    full, half = float((5 @ d(6)).mean()), float((5 @ d(6) // 2).mean())
    plain = works * full + (1 - works) * half
    assert asked.figures() == pytest.approx(
        {
            "chance": works,
            "standard_chance": fails_to_save,
            "mean_damage": plain + works / 20 * full,
            "standard_mean_damage": fails_to_save * full + (1 - fails_to_save) * half,
            "mishap_chance": (1 - works) / 20,
            "standard_mishap_chance": 0,
            "share_of_standard": works / fails_to_save,
        }
    )
    assert asked.causes == ("magic_criticals", "magic_fumbles")
    assert [each.nord for each in asked.without().pairs.values()] == pytest.approx(
        [works, plain, 0]
    )


def test_a_grapple():
    asked = nord.WhatChanges(subject="grapple", level=6)
    own, standard = (
        sum(hits(face, cmb, cmd) for face in FACES) / 20
        for cmb, cmd in ((6 + 1, 10 + 6 + 1), (6 + 5, 10 + 6 + 3 + 1))
    )
    assert asked.main == pytest.approx((own, standard))
    assert asked.pairs["provoke_chance"] == pytest.approx((1 - own, 1))
    assert asked.causes == ("dexterity_attacks", "safe_maneuvers")
    assert asked.without().pairs == {"chance": (standard, standard), "provoke_chance": (1, 1)}


def test_with_every_rule_off_the_games_agree_wherever_they_make_the_same_attacks():
    fighters = [{"subject": "strength-fighter", "level": level} for level in range(11, 16)]
    monsters = nord.WhatChanges(subject="monster").by_step().values()
    for asked in (*(nord.WhatChanges(**each) for each in fighters), *monsters):
        assert asked.without().share == pytest.approx(1)


@pytest.mark.parametrize(
    "fields", [{"level": 0}, {"level": 21}, {"size": "fine"}, {"subject": "x"}]
)
def test_what_we_have_no_example_of_is_refused(fields):
    with pytest.raises(nw.InputError, match=next(iter(fields))):
        nord.WhatChanges(**fields)


def test_the_reader_finds_the_cause_with_the_switches():
    page = Driver(nw.explore(nord.WhatChanges()))
    assert "69% of standard" in page.text
    assert (
        "“Dexterity to attacks and maneuvers”. Without it, the result is 117% of standard"
        in page.text
    )
    page.set("dexterity_attacks", False)
    assert "69% of standard" not in page.text
    assert "None of the optional rules that are on changes this" in page.text
    for rule in OPTIONAL_RULES[1:]:
        page.set(rule, False)
    assert "result is 117% of standard, because of Nord's three actions" in page.text
    assert "the two games give the same result" in page.set("level", 11).text


@pytest.mark.parametrize("subject", SUBJECTS)
def test_every_subject_states_its_assumptions(subject):
    page = Driver(nw.explore(nord.WhatChanges())).set("subject", subject)
    assert "What we assume" in page.text and "Target's" in page.text
    assert page.control("size" if "monster" in subject else "level")
