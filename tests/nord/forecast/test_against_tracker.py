"""The simulation against the tracker's own plain turns, fight by fight with the same luck.

The tracker picks the targets, the actions and each attack's numbers. Only the dice are replaced:
an attack's result is read off its exact odds at the random number that the simulation drew.
"""

from collections import Counter
from random import Random

import numpy as np
import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.core.modifiers import Term
from novus_widgets.core.work import finish
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.forecast import random_streams
from novus_widgets.nord.d20 import D20
from novus_widgets.nord.damage import DamageRoll
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter import plain_turns, turns
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.forecast.prospects import prospects
from novus_widgets.nord.forecast.simulator import SIMULATOR
from novus_widgets.nord.strike import Strike, StrikeRoll
from novus_widgets.views.registry import static_html
from tests.driver import text_of
from tests.length import repeats

WEAPONS = [
    {"dice": "1d8", "threat": 19},
    {"dice": "2d6", "grip": "two-handed", "multiplier": 3, "overcomes": "silver"},
    {"dice": "1d8", "grip": "sling", "extra_dice": "1d6[fire]"},
    {"dice": "1d4", "touch": True},
    {"dice": "1d6", "grip": "natural", "count": 2},
    {"dice": "1d8", "grip": "secondary-natural"},
    {"dice": "2d8", "grip": "natural", "count": 2, "full_attack": 1},
]
PROTECTIONS = [{}, {}, {"dr": "3/silver"}, {"resist": "fire 3"}, {"vulnerable": "fire", "dr": 1}]
CONDITIONS = [[], [], [], ["prone"], ["shaken"], ["blinded"], ["staggered"], ["entangled"]]


def creature(random, name):
    held, *others = random.sample(WEAPONS, random.randint(1, 4))
    return nord.Character(
        name=name,
        hit_points=random.randint(12, 30),
        bab=random.randint(2, 9),
        size=random.choice(["small", "medium", "large"]),
        strength=random.randint(12, 20),
        dexterity=random.randint(8, 17),
        armor=random.randint(0, 7),
        weapon=held,
        other_weapons=others,
        protection=random.choice(PROTECTIONS),
        fast_healing=random.choice([0, 0, 2]),
        conditions=random.choice(CONDITIONS),
    )


def battle_of(seed):
    random, stances = Random(seed), ["balanced", "offensive", "defensive"]
    return nord.Battle(
        party=[creature(random, name) for name in ("Ash", "Bryn")],
        foes=[creature(random, name) for name in ("Orc", "Wolf", "Imp")[: random.randint(1, 3)]],
        surprised=["none", "party", "foes"][seed % 3],
        targets=random.choice(["random", "random", "in-order"]),
        party_stance=random.choice(stances),
        foe_stance=random.choice(stances),
        dexterity_attacks=random.random() < 0.8,
        stances=random.random() < 0.8,
        seed=seed,
        fights=100,
    )


def tracked(battle):
    options = {rule: battle.at(rule) is not False for rule in ("dexterity_attacks", "stances")}
    settings = {"targets": battle.targets, "surprised": battle.surprised}
    return Fight.start(battle.party, battle.foes, options, **settings).scene


def play(draft, dice, stances=("balanced", "balanced"), most=1000):
    """Take plain turns until one side is out, and return everyone's hit points."""
    if draft.up is None:
        c.StartFight(together=False).run(draft, dice)
    for _ in range(most):
        if draft.scene.last_side:
            break
        stance = stances[draft[draft.up].side != "party"]
        c.PlainTurn(waits=False, stance=stance).run(draft, dice)
        plain_turns.go_on(draft, dice)
    return [max(each.hits, 0) for each in draft.fighters.values()]


class Replay(Dice):
    """Gives the tracker the luck of one simulated fight."""

    def __init__(self, scene, lineup, number):
        self.draft, self.first_round, self.made = Draft(scene), scene.round, Counter()
        self.streams = {
            each.sheet.name: random_streams.streams(lineup.seed, side, n, lineup.fights)[[number]]
            for side, entrants in enumerate((lineup.party, lineup.foes))
            for n, each in enumerate(entrants)
        }

    @property
    def round(self):
        return self.draft.round - self.first_round + 1

    def uniform(self, name, purpose):
        return random_streams.uniform(self.streams[name], purpose)[0]

    def throw(self, sides, why):
        name, _, what = why.partition("'s ")
        if what == "initiative":
            return int(self.uniform(name, what) * sides) + 1
        if what == "tied initiative":
            return int((1 - self.uniform(name, "tie-break")) * 100_000)
        if what == "target":
            made = self.made[self.round, name]
            purpose = f"target after {made - 1}" if made else "target"
            return int(self.uniform(name, f"{self.round} {purpose}") * sides) + 1
        return 1  # an attack's die, which `roll` ignores, or that of one who is dying

    def roll(self, strike):
        name = self.draft[self.draft.up].name
        purpose = f"{self.round} attack {self.made[self.round, name]}"
        self.made[self.round, name] += 1
        luck, damage = self.uniform(name, purpose), None
        if hit := bool(luck < strike.chance):
            times = strike.multiplier if luck < strike.critical_chance else 1
            odds = strike.blow._replace(times=times).dealt
            place = np.cumsum(odds.chances).searchsorted(self.uniform(name, f"{purpose} damage"))
            damage = DamageRoll(rolls=(), terms=[Term("", odds.low + int(place))], least=0)
        return StrikeRoll(
            attack=D20(name="", face=10, terms=(), target=0, success=hit), damage=damage
        )


def begin_as_in_the_model(draft, who, dice, begin=turns._begin):
    """The fallen stay down, and nobody heals or bleeds once the fight is decided."""
    if draft.scene.last_side or not draft[who].is_standing:
        draft.change(who, has_begun=True)
    begin(draft, who, dice)


def check(scene, lineup, monkeypatch, stances=("balanced", "balanced")):
    simulated = finish(SIMULATOR.player(lineup)(np.arange(repeats(2, 3)))).hits.clip(0)
    names = [each.sheet.name for each in lineup.party + lineup.foes]
    monkeypatch.setattr(turns, "_begin", begin_as_in_the_model)
    for number, expected in enumerate(simulated.tolist()):
        replay = Replay(scene, lineup, number)
        monkeypatch.setattr(Strike, "play", lambda strike, *_, by=replay: by.roll(strike))
        left = play(replay.draft, replay, stances)
        found = dict(zip((each.name for each in scene.fighters), left, strict=True))
        assert [found[name] for name in names] == expected


@pytest.mark.parametrize("seed", range(repeats(8, 30)))
def test_a_battle_ends_as_in_the_tracker(seed, monkeypatch):
    battle = battle_of(seed)
    check(tracked(battle), battle.lineup(), monkeypatch, (battle.party_stance, battle.foe_stance))


@pytest.mark.parametrize("seed", range(repeats(8, 30)))
def test_a_forecast_from_the_middle_ends_as_in_the_tracker(seed, monkeypatch):
    battle = battle_of(seed).replace(party__hit_points=70, foes__hit_points=50, stances=True)
    draft, dice, random = Draft(tracked(battle)), RandomDice(seed), Random(seed)
    if stage := seed % 4:
        play(draft, dice, ("defensive", "offensive"), stage - 1)
        foe = draft.scene.standing_foes(draft.up)[0].id
        c.SetCondition(who=foe, condition="dazed", rounds=random.randint(1, 2)).run(draft, dice)
        c.SetCondition(who=draft.up, condition="dazzled", rounds=2).run(draft, dice)
        c.HurtBoxEntry(fighters=[foe], text="bleed 2").run(draft, dice)
        if random.random() < 0.7 and "prone" not in draft[draft.up].conditions:
            c.Attack(who=draft.up, foe=foe, stance="defensive", waits=False).run(draft, dice)
            plain_turns.go_on(draft, dice)
    check(draft.scene, prospects(draft.scene).lineup(), monkeypatch)


def test_the_chance_holds_with_the_trackers_own_dice():
    battle = nord.Battle().replace(foes__count=3, party__hit_points=14, foes__hit_points=12)
    scene, fights = tracked(battle), repeats(30, 200)
    wins = sum(any(play(Draft(scene), RandomDice(n))[:2]) for n in range(fights))
    spread = (battle.chance * (1 - battle.chance) / fights) ** 0.5
    assert wins / fights == pytest.approx(battle.chance, abs=3 * spread)


def test_a_forecast_before_initiative_is_the_battles():
    battle = nord.Battle(surprised="party")
    asked = prospects(tracked(battle))
    assert asked.run() == battle.run()
    assert "hit points lost by the party" in text_of(static_html(asked))


def test_a_forecast_needs_two_sides_and_their_hit_points():
    hero = nord.Character(name="Iria")
    with pytest.raises(nw.InputError, match="two sides"):
        prospects(Fight.start([hero]).scene)
    with pytest.raises(nw.InputError, match="the hit points of Iria"):
        prospects(Fight.start([hero], nord.Battle().foes).scene)
