"""The exact odds of a very small battle, written from the rules and not from the package's code."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from novus_widgets import nord


class Simple(NamedTuple):
    """A Medium creature with Strength 10 and one weapon, which deals a die and threatens on 20."""

    hit_points: int
    bab: int
    dexterity: int  # the modifier
    armor: int
    die: int
    healing: int = 0

    def sheet(self, **more):
        return nord.Character(
            hit_points=self.hit_points,
            bab=self.bab,
            dexterity=10 + 2 * self.dexterity,
            armor=self.armor,
            weapon={"dice": f"1d{self.die}"},
            fast_healing=self.healing,
            **more,
        )


@cache
def _attack(bonus, ac, die, reduction):
    hit = sum(face == 20 or (face > 1 and face + bonus >= ac) for face in range(1, 21)) / 20
    odds = Counter({0: 1 - hit})
    for first, second in product(range(1, die + 1), repeat=2):
        odds[max(first - reduction, 0)] += (hit - hit / 20) / die**2
        odds[max(first + second - reduction, 0)] += hit / 20 / die**2
    return odds


@cache
def _orders(everyone):
    odds = Counter()
    for faces in product(range(20), repeat=len(everyone)):
        rank = [(f + e.dexterity, e.dexterity) for f, e in zip(faces, everyone, strict=True)]
        fitting = [
            order
            for order in permutations(range(len(everyone)))
            if [rank[who] for who in order] == sorted(rank, reverse=True)
        ]
        for order in fitting:
            odds[order] += 1 / len(fitting) / 20 ** len(everyone)
    return odds


def exact(party, foes, surprised="none", standard=False, targets="random", guard=0, reduction=0):
    """Return the party's chance to win and its mean loss of hit points.

    The party's defensive stance trades `guard` of attack for AC, and foes have damage `reduction`.
    """
    everyone, ours = [*party, *foes], range(len(party))

    def standing_foes(left, who):
        found = [n for n, points in enumerate(left) if points and (n in ours) != (who in ours)]
        return found if targets == "random" else found[:1]

    def turn(states, who, acted, is_short):
        me = everyone[who]
        count = (1 if is_short else 1 + (me.bab > 5)) if standard else 3 - is_short
        bonus = me.bab + me.dexterity * (not standard) - guard * (who in ours)
        after, going = Counter(), Counter()
        for left, chance in states.items():
            if left[who] and standing_foes(left, who):
                healed = min(left[who] + me.healing, me.hit_points)
                going[(*left[:who], healed, *left[who + 1 :]), None] += chance
            else:
                after[left] += chance
        for nth in range(count):
            before, going = going, Counter()
            for (left, last), chance in before.items():
                choices = [last] if last is not None and left[last] else standing_foes(left, who)
                after[left] += chance * (not choices)
                for foe in choices:
                    it = everyone[foe]
                    ac = 10 + it.armor + (it.dexterity + guard * (foe in ours)) * (foe in acted)
                    odds = _attack(bonus - 5 * nth, ac, me.die, reduction * (foe not in ours))
                    for damage, share in odds.items():
                        hurt = (*left[:foe], max(left[foe] - damage, 0), *left[foe + 1 :])
                        going[hurt, foe] += chance * share / len(choices)
        for (left, _), chance in going.items():
            after[left] += chance
        return after

    won = lost = 0
    for order, share in _orders(tuple(everyone)).items():
        states, acted = {tuple(each.hit_points for each in everyone): share}, set()
        for round in range(20):
            is_short = round == 0 and surprised != "none"
            for who in order:
                if not (is_short and (who in ours) == (surprised == "party")):
                    states = turn(states, who, acted, is_short)
                    acted.add(who)
        for left, chance in states.items():
            won += chance * (not any(left[len(party) :]))
            lost += chance * sum(everyone[n].hit_points - left[n] for n in ours)
    return won, lost
