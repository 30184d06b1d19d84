"""The Novus dice in icepool, written from the rules and sharing no code with ours."""

from functools import cache

import icepool

DEPTH = 24
RULESETS = ("standard", "first-edition-dice")


@cache
def novus_dice(rules):
    up = icepool.d10.explode([10], depth=DEPTH)
    down = icepool.d10.explode([1], depth=DEPTH)
    if rules == "standard":
        return up + up

    def one(face):
        return 10 + up if face == 10 else 1 - down if face == 1 else face

    return icepool.map(
        lambda a, b: 11 if {a, b} == {1, 10} else one(a) + one(b), icepool.d10, icepool.d10
    )


def chances(die):
    return {outcome: float(die.probability(outcome)) for outcome in die.outcomes()}
