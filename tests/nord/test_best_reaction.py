"""The best plan, held to plain enumeration of every die and every choice."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from novus_widgets import nord

D20 = range(1, 21)


def hits(face, bonus, ac):
    return face == 20 or (face != 1 and face + bonus >= ac)


def least_harm(attacks, ac, acrobatics, parry, sees_roll, reactions=1):
    """`attacks` has each one's bonus and what a hit is worth."""

    @cache
    def rest(n, left, ac):
        if n == len(attacks):
            return 0
        bonus, worth = attacks[n]

        def ways(face):
            yield worth * hits(face, bonus, ac) + rest(n + 1, left, ac)
            if left:
                dodges = [own + acrobatics >= face + bonus + 5 for own in D20]
                yield sum(
                    worth * hits(face, bonus, ac + 2 * ok) + rest(n + 1, left - 1, ac - 4 * ok)
                    for ok in dodges
                ) / Fraction(20)
                through = sum(not hits(own, parry - 4, face + bonus) for own in D20)
                harm = Fraction(through, 20) * worth * hits(face, bonus, ac - 4)
                yield harm + rest(n + 1, left - 1, ac)

        table = [list(ways(face)) for face in D20]
        best = sum(map(min, table)) if sees_roll else min(map(sum, zip(*table, strict=True)))
        return best / Fraction(20)

    return float(rest(0, reactions, ac))


@pytest.mark.parametrize("seed", range(25))
def test_no_plan_lets_fewer_hits_through(seed):
    random = Random(seed)
    enemies = [(random.randint(2, 16), random.randint(1, 3)) for _ in range(random.randint(1, 3))]
    ac, acrobatics, parry = random.randint(12, 22), random.randint(4, 18), random.randint(4, 18)
    sees_roll, reactions = seed % 3 > 0, random.choice([1, 1, 2])
    first, *others = [{"attack_bonus": bonus, "attacks": count} for bonus, count in enemies]
    asked = nord.ShouldIReact(
        **first,
        others=others,
        ac=ac,
        acrobatics=acrobatics,
        parry_bonus=parry,
        reactions=reactions,
        defense_declared="after" if sees_roll else "before",
    )
    attacks = [(bonus - 5 * n, 1) for bonus, count in enemies for n in range(count)]
    wanted = least_harm(attacks, ac, acrobatics, parry, sees_roll, reactions)
    assert asked.best.hits.mean == pytest.approx(wanted)


def test_deciding_roll_by_roll_beats_every_simple_course():
    asked = nord.ShouldIReact(
        attack_bonus=14, ac=14, parry_bonus=16, acrobatics=8, defense_declared="after"
    )
    assert [round(each.hits.mean, 2) for each in asked.courses[:2]] == [1.69, 1.84]
    assert asked.advice.startswith("Parry the first attack if its total is 16 to ")


def test_the_reaction_is_kept_for_the_blow_that_hurts():
    ogre = {"attack_bonus": 7, "damage_dice": "30"}
    asked = nord.ShouldIReact(
        attack_bonus=7, attacks=1, ac=17, parry_bonus=14, damage_dice="2", others=[ogre]
    )
    assert asked.best.name.endswith("enemy 2's attack")
    # A natural 20 is confirmed in 11 of 20 rolls, and then deals its damage once more.
    without = next(each for each in asked.courses if each.name == "Do not react")
    assert without.damage == pytest.approx(32 * (11 / 20 + 11 / 400))
