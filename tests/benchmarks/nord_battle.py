"""A Nord battle beside a Novus battle of the same size."""

import time

from novus_widgets import nord, novus
from tests.benchmarks.engine import pairs
from tests.benchmarks.measure import Figure

TURNS = 7
CLAWS = {"name": "claw", "dice": "1d6", "grip": "natural", "count": 2}
BITE = {"name": "bite", "dice": "1d8", "grip": "natural"}


def nord_battle(turn):
    """Four unlike heroes against five monsters, with new sheets so that no turn is cached."""
    sample = nord.Battle()
    party = [each.replace(bab=each.bab + more) for more in (1, 2) for each in sample.party]
    monster = sample.foes[0].replace(other_weapons=[CLAWS, BITE], fast_healing=1, protection__dr=1)
    battle = nord.Battle(party=party, foes=[monster] * 5)
    return battle.replace(party__charisma=turn + 1, foes__charisma=turn + 1)


def timed(battle):
    """The processor's time in ms, which other work on the machine changes little."""
    start = time.process_time()
    found = battle.run()
    return 1000 * (time.process_time() - start), found.rounds.mean


def run():
    turns = [
        (timed(nord_battle(turn)), timed(novus.Battle(party=[hero] * 4, foes=[foe] * 5)))
        for turn, (hero, foe) in enumerate(pairs(TURNS, hits=25))
    ]
    (ours, our_rounds), (theirs, their_rounds) = map(min, zip(*turns, strict=True))
    detail = f"{ours:.0f} ms at {our_rounds:.1f} rounds, against {theirs:.0f} at {their_rounds:.1f}"
    name = "10,000 Nord fights of four against five, against as many in Novus"
    yield Figure(name, ours / theirs, "×", 2, None, detail)
