"""The odds against every way that the dice can fall: by the rules restated here, and by `play`."""

from collections import Counter
from itertools import product

import pytest

from novus_widgets import nord
from novus_widgets.dice.sources import Dice

D20 = range(1, 21)
PAIRS = list(product(D20, D20))


def lands(die, bonus, target):
    return die == 20 or (die != 1 and die + bonus >= target)


def share(truths):
    truths = list(truths)
    return pytest.approx(sum(truths) / len(truths), abs=1e-12)


class Odometer(Dice):
    """Goes through every sequence of faces that a question can ask for."""

    def __init__(self):
        self.faces, self.sides = [], []

    def throw(self, sides, why):
        if len(self.sides) == len(self.faces):
            self.faces.append(1)
        self.sides.append(sides)
        return self.faces[len(self.sides) - 1]

    def plays(self, question):
        while True:
            self.sides, weight = [], 1.0
            result = question.play(self)
            for sides in self.sides:
                weight /= sides
            yield result, weight
            while self.faces and self.faces[-1] == self.sides[len(self.faces) - 1]:
                self.faces.pop()
            if not self.faces:
                return
            self.faces[-1] += 1


def tally(question, measure):
    found = Counter()
    for result, weight in Odometer().plays(question):
        found[measure(result)] += weight
    return pytest.approx(dict(found), abs=1e-12)


def as_dict(odds):
    return {int(n): p for n, p in zip(odds.outcomes, odds.chances, strict=True) if p}


@pytest.mark.parametrize("threat", [15, 19, 20])
def test_hits_and_criticals(threat):
    for bonus in range(-8, 26):
        attack = nord.Attack(bonus=bonus, ac=17, attacks=3, threat=threat)
        for nth, step in enumerate((0, -5, -10)):
            at = bonus + step
            assert attack.chances[nth] == share(lands(d, at, 17) for d in D20)
            assert attack.volley.strikes[nth].critical_chance == share(
                d >= threat and lands(d, at, 17) and lands(c, at, 17) for d, c in PAIRS
            )


@pytest.mark.parametrize(("improved", "after"), list(product((False, True), repeat=2)))
@pytest.mark.parametrize("when", ["success", "always", "failure"])
def test_dodging_the_first_of_two(improved, after, when):
    harder, gain = (0, 4) if improved else (5, 2)
    for bonus, skill in product((-6, 3, 7, 16, 30), (-10, 4, 10, 45)):

        def hits(die, own, bonus=bonus, skill=skill):
            useful = lands(die, bonus, 17) and not lands(die, bonus, 17 + gain)
            tries = useful or not after
            passed = tries and own + skill >= die + bonus + harder
            exposed = tries and {"success": passed, "always": True, "failure": not passed}[when]
            second = sum(lands(d, bonus - 5, 17 - 4 * exposed) for d in D20) / 20
            return lands(die, bonus, 17 + gain * passed), second

        dodge = nord.Dodge(
            attack_bonus=bonus,
            ac=17,
            acrobatics=skill,
            improved=improved,
            attacks=2,
            dodge_penalty_when=when,
            defense_declared="after" if after else "before",
        )
        firsts, seconds = zip(*(hits(*pair) for pair in PAIRS), strict=True)
        assert dodge.chances == (share(firsts), share(seconds))


@pytest.mark.parametrize(("ally", "improved"), list(product((False, True), repeat=2)))
def test_parrying(ally, improved):
    for bonus, own, gap, bab in product((-5, 7, 25), (-5, 9, 40), (-1, 0, 2), (7, 8)):
        base, size = 8 if ally else 4, 4 * max(gap, 0)
        if improved:
            base, size = base - 4, max(0, size - 4 * (bab // 8))
        parry = nord.Parry(
            attack_bonus=bonus,
            ac=17,
            parry_bonus=own,
            size_gap=gap,
            bab=bab,
            improved=improved,
            for_ally=ally,
        )
        assert parry.hit_chance == share(
            not lands(p, own - base - size, d + bonus) and lands(d, bonus, 17 if ally else 13)
            for d, p in PAIRS
        )


@pytest.mark.parametrize(("tie", "over"), [("beat", 1), ("meet", 0)])
def test_magic_attacks(tie, over):
    for level, save in product((0, 3, 9), range(0, 40, 3)):
        spell = nord.MagicAttack(spell_level=level, casting_modifier=4, save=save, magic_tie=tie)
        works = {d: lands(d, level + 4, save + over) for d in D20}
        assert spell.chance == share(works.values())
        assert spell.critical_chance == share(d == 20 and works[c] for d, c in PAIRS)
        assert spell.mishap_chance == share(d == 1 and not works[c] for d, c in PAIRS)
        assert spell.standard_chance == share(not lands(d, save - 10, 14 + level) for d in D20)


@pytest.mark.parametrize(
    ("match", "modifier"), [("same-school", 0), ("other-school", -5), ("identical", 10)]
)
def test_counterspells(match, modifier):
    for slot, skill, enemy in product((2, 5), (-9, 3, 11), (1, 9, 45)):
        counter = nord.Counterspell(
            spell_level=2,
            slot_level=slot,
            spellcraft=skill,
            caster_level=7,
            enemy_caster_level=enemy,
            match=match,
        )
        known = sum(d + skill >= 12 for d in D20) / 20
        bonus = 7 + modifier + 2 * (slot - 2)
        assert counter.chance == share(known * (a + bonus > b + enemy) for a, b in PAIRS)


def test_certainty_is_exact():
    sure = nord.Counterspell(spellcraft=30, caster_level=40)
    assert (sure.chance, sure.replace(spellcraft=-30).chance) == (1.0, 0.0)
    assert [nord.Dodge(acrobatics=n, attacks=3).chance for n in (99, -99)] == [1.0, 0.0]


@pytest.mark.parametrize(
    "attack",
    [
        nord.Attack(bonus=4, damage_dice="1d4-2", threat=18, multiplier=3, extra_dice="1d2"),
        nord.Attack(bonus=4, damage_dice="1d2", attacks=2, stance="offensive", stance_from=2),
    ],
)
def test_played_attacks_follow_the_odds(attack):
    assert as_dict(attack.damage) == tally(attack, lambda result: result.damage)


@pytest.mark.parametrize(
    "defense",
    [
        nord.Dodge(attack_bonus=7, acrobatics=10, attacks=2),
        nord.Dodge(acrobatics=20, attacks=2, or_later=True, defense_declared="after"),
        nord.Parry(attack_bonus=7, parry_bonus=9, attacks=2, react_to=2, stance="defensive"),
    ],
)
def test_played_defenses_follow_the_odds(defense):
    assert as_dict(defense.hits) == tally(defense, lambda result: result.hits)


def test_played_counterspells_and_maneuvers_follow_the_odds():
    counter = nord.Counterspell(spellcraft=-5, caster_level=4)
    assert {True: counter.chance, False: 1 - counter.chance} == tally(
        counter, lambda r: r.countered
    )
    trip = nord.Maneuver()
    assert {False: trip.chance, True: trip.provoke_chance} == tally(trip, lambda r: r.provokes)


def test_played_spells_follow_the_odds():
    spell = nord.MagicAttack(spell_level=0, save=9, damage_dice="1d4", on_save="none")
    assert as_dict(spell.damage) == tally(spell, lambda result: result.targets[0].damage or 0)
    mishaps = {True: spell.mishap_chance, False: 1 - spell.mishap_chance}
    assert mishaps == tally(spell, lambda result: result.targets[0].mishap is not None)
