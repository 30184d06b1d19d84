"""The tracker late in a long fight, and the roster reader at its limits."""

import os
import tempfile
from contextlib import suppress
from unittest import mock

import novus_widgets as nw
from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.encounter.commands import EndTurn, MakeAttack, StartRound
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import as_roster
from novus_widgets.novus.roster.reading import MOST_BYTES, parse_roster
from novus_widgets.novus.roster.writing import roster_bytes
from tests.benchmarks.measure import Figure, in_baselines, median_ms
from tests.driver import Driver


def crowd(size):
    model = sample_roster()[0].replace(hits=10_000)
    return as_roster(model.replace(side=("party", "foes")[n % 2]) for n in range(size))


def next_command(scene):
    """Return initiative, an attack or the end of a turn: whichever is due."""
    if (who := scene.up) is None:
        return StartRound()
    foe = who % len(scene.fighters) + 1
    return EndTurn(who=who) if scene[who].attacked else MakeAttack(who=who, foe=foe)


def long_fight(fighters, steps):
    fight = Fight.start(crowd(fighters))
    for seed in range(steps):
        fight.do(next_command(fight.scene), RandomDice(seed))
    return fight


def step_ms(fight):
    """From the step's start to the page's new HTML, with the file synced to disk between."""
    tracker = Driver(nw.EncounterTracker()).widget
    tracker.begin(fight)
    return median_ms(
        lambda seed: tracker.do(next_command(tracker.value), RandomDice(seed)), range(-60, 0)
    )


def refuse(data):
    with suppress(InputError):
        parse_roster(data)
        raise AssertionError("The file was not refused.")


def run():
    fight = long_fight(30, 2000)
    data = fight.to_bytes()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, NOVUS_SAVE_DIR=folder),
    ):
        usual, crowded = step_ms(fight), step_ms(long_fight(300, 2000))
    detail = "30 fighters and 2,000 steps; save and redraw included"
    yield in_baselines("A tracker step", usual, 5, detail)
    yield Figure("A tracker step, 300 fighters against 30", crowded / usual, "times", at_most=10)
    opening = median_ms(lambda data: Fight.read(Fight.kind, data), [data] * 3)
    yield Figure("Opening that fight", opening, "ms", detail=f"{len(data) / 1e6:.1f} MB")
    full = roster_bytes(crowd(1000))
    yield Figure("Reading 1,000 fighters from CSV", median_ms(parse_roster, [full] * 3), "ms")
    over = full * (MOST_BYTES // len(full))
    yield in_baselines("Refusing 5 MB of fighters", median_ms(refuse, [over] * 3), 100)
