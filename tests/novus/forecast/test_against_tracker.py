"""With the same dice, a simulated fight and the tracker leave everyone with the same hits."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.work import finish
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.conditions import ARMS, LEGS, Boost, Wound
from novus_widgets.novus.encounter import plain_turns, round_start, turns
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.forecast.policy import why_left_out
from novus_widgets.novus.forecast.prospects import prospects
from novus_widgets.novus.forecast.simulator import SIMULATOR
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from tests.driver import text_of
from tests.novus.forecast.replay import Replay

# One die, as a replay needs, and many Boon Points.
RULES = HouseRules(
    changes=[("dice.count", 1), ("dice.sides", 20), ("dice.explode", False), ("rolls.boon_step", 2)]
)
PLAYED = [each.id for each in rulebook(RULES).boons.values() if not why_left_out(each)]
HINDERING = [id for id in PLAYED if rulebook(RULES).boons[id].purpose != "More damage"]
MELEE = [{"weapon_kind": kind} for kind in ("slashing", "slashing", "bashing", "natural")]
RANGED = [
    {"weapon_kind": "bow"},
    {"weapon_kind": "sling"},
    {"weapon_kind": "crossbow"},
    {"weapon_kind": "crossbow", "listed_weapon": "heavy-crossbow"},
]


def side(name, random):
    return [
        novus.Fighter(
            name=f"{name} {number}",
            side=name,
            hits=random.randint(30, 90),
            attack_bonus=random.randint(7, 14),
            defense=random.randint(16, 21),
            base_damage=random.randint(4, 8),
            armor=random.choice([0, 3, 4]),
            strength_bonus=random.randint(-1, 3),
            ranks=random.choice([0, 5]),
            initiative=random.randint(-2, 2),
            constitution_save=random.randint(0, 12),
            **random.choice([*MELEE, *MELEE, *RANGED]),
        )
        for number in range(1, random.randint(2, 4))
    ]


def policy(random):
    listed = {*random.sample(HINDERING, 3), *random.sample(PLAYED, 2), "lightning-attack"}
    listed = random.sample(sorted(listed), len(listed))
    return random.choice(["damage", "damage", "none", *[listed] * 6])


def scene_of(party, foes, surprised="none", targets="random"):
    draft = Draft(Fight.start([*party, *foes], targets=targets).scene.replace(rules=RULES))
    for each in draft.scene.fighters:
        draft.change(each.id, surprised=surprised in (each.sheet.side, "both"))
    return draft.scene


def hits_left(lineup):
    return finish(SIMULATOR.player(lineup)(np.arange(lineup.fights))).hits.clip(0).tolist()


def test_random_battles_end_as_they_do_in_the_tracker():
    seen = Counter()
    for seed in range(45):
        random = Random(seed)
        battle = novus.Battle(
            party=side("party", random),
            foes=side("foes", random),
            surprised=random.choice(["none", "party", "foes", "both"]),
            party_boons=policy(random),
            foe_boons=policy(random),
            targets=random.choice(["random", "in-order"]),
            rules=RULES,
            seed=seed,
        )
        scene, policies = (
            scene_of(battle.party, battle.foes, battle.surprised, battle.targets),
            (battle.party_boons, battle.foe_boons),
        )
        simulated = hits_left(battle.lineup()._replace(fights=2))
        for number in (0, 1):
            replay = Replay(scene, number, 2, seed, policies)
            assert replay.fight() == simulated[number], (seed, number)
            seen += replay.seen
    expected = {*PLAYED, "tie", "lost round", "stand-up", "draw-weapon", "fast", "still loading"}
    expected |= {"load-bow", "load-light-crossbow", "load-heavy-crossbow"}
    expected |= {"plain turn, random", "plain turn, in-order"}
    assert expected - set(+seen) == set()


@pytest.mark.parametrize("seed", range(8))
def test_a_fight_goes_on_from_where_the_tracker_has_it(seed):
    random = Random(seed)
    targets = "in-order" if seed > 4 else "random"
    draft = Draft(scene_of(side("party", random) * 2, side("foes", random) * 2, targets=targets))
    boosts = [
        Boost(name="Boost", on=on, amount=4, round=r)
        for on, r in (("attack", 1), ("defense", 2), ("initiative", 2))
    ]
    troubles = [
        {"dazed": 2, "bleeding": 3},
        {"stunned": 1, "boosts": boosts},
        {"prone": True, "disarmed": True},
        {"strain": 2, "wounds": [Wound(spot="weapon arm", blows=1)], "boosts": boosts},
    ]
    for each in draft.scene.fighters:
        draft.change(each.id, hits=each.hits // 2, **random.choice(troubles))
    draft.set_hits(draft.scene.fighters[0].id, -1)
    if seed % 2:
        round_start.start_round(draft, RandomDice(seed))
        turns.advance_turn(draft)
        turns.end_turn(draft)
        turns.advance_turn(draft)
    lineup = prospects(draft.scene).lineup()._replace(fights=3)
    assert [Replay(draft.scene, number, 3).fight() for number in range(3)] == hits_left(lineup)


@pytest.mark.parametrize(
    "conditions",
    [
        {"disarmed": True},
        {"disarmed": True, "weapon_lost": "broken"},
        {"disarmed": True, "weapon_lost": "dropped"},
        {"disarmed": True, "weapon_lost": "dropped", "prone": True},
        {"disarmed": True, "weapon_lost": "dropped", "hasted": True},
        {"disarmed": True, "surprised": True},
        {"prone": True, "surprised": True},
        {"prone": True, "hasted": True},
        {"unloaded": True},
        {"unloaded": True, "hasted": True},
        {"unloaded": True, "prone": True},
        {"unloaded": True, "surprised": True},
        {"unloaded": True, "disarmed": True},
        {"prone": True, "wounds": [Wound(spot=spot, useless=True) for spot in LEGS]},
        {"disarmed": True, "wounds": [Wound(spot=spot, useless=True) for spot in ARMS]},
        {"wounds": [Wound(spot="weapon arm", useless=True)]},
    ],
    ids=str,
)
@pytest.mark.parametrize("weapon", [MELEE[0], RANGED[0], RANGED[3]], ids=str)
def test_the_forecast_plays_the_trackers_plain_turn(conditions, weapon):
    hero = novus.Fighter(name="Hero", side="party", hits=60, attack_bonus=8, defense=15)
    orc = hero.replace(name="Orc", side="foes", attack_bonus=12, **weapon)
    draft = Draft(scene_of([hero], [orc]))
    draft.change(2, **conditions)
    draft.change(2, ap=draft.book.round.budget(draft[2].hasted))
    lineup = prospects(draft.scene).lineup()._replace(fights=3)
    assert [Replay(draft.scene, number, 3).fight() for number in range(3)] == hits_left(lineup)


@pytest.mark.parametrize("weapon", RANGED, ids=str)
def test_a_forecast_takes_up_an_archer_at_every_point_of_loading(weapon):
    hero = novus.Fighter(name="Hero", side="party", hits=200, attack_bonus=8, defense=15)
    draft = Draft(scene_of([hero], [hero.replace(name="Orc", side="foes", **weapon)]))
    dice = RandomDice(1)

    def check():
        lineup = prospects(draft.scene).lineup()._replace(fights=1)
        assert [Replay(draft.scene, 0, 1).fight()] == hits_left(lineup)

    while draft.round < 4:
        check()
        if draft.under_way:
            plain_turns.get_ready(draft, draft.up)
            check()
            plain_turns.play_turn(draft, None, dice)
        else:
            round_start.start_round(draft, dice)
        turns.advance_turn(draft)


def tracked_day(day, number):
    """The party's hits after each battle that it wins on one day, played in the tracker."""
    hits, after_wins = [each.present_hits for each in day.party], []
    for place, battle in enumerate(day.battles):
        unhurt = [each.replace(hits_left=None) for each in day.party]
        draft = Draft(scene_of(unhurt, battle.foes, battle.surprised, battle.targets))
        for each, left in zip(draft.scene.party, hits, strict=True):
            draft.set_hits(each.id, left)
        policies = battle.party_boons, battle.foe_boons
        replay = Replay(draft.scene, number, day.days, battle.seed, policies, place, True)
        hits = replay.fight()[: len(hits)]
        if not any(hits):
            break
        after_wins.append(hits)
        hits = [
            h and min(h + day.healing, each.hits) for h, each in zip(hits, day.party, strict=True)
        ]
    return after_wins


@pytest.mark.parametrize("seed", range(3))
def test_days_end_as_they_do_in_the_tracker(seed, monkeypatch):
    days, random = 10, Random(seed)
    monkeypatch.setattr(novus.Day, "days", days)  # the tracker is too slow for a hundred
    hero = novus.Fighter(side="party", hits=90, attack_bonus=10, defense=19, base_damage=7)
    party = [
        hero.replace(name="Out", hits_left=-2),
        hero.replace(name="Hurt", hits_left=4),
        hero.replace(name="Archer", **RANGED[seed + 1]),
        hero.replace(name="Whole"),
    ]
    battles = [
        novus.Battle(
            party=party,
            foes=[each.replace(hits=14) for each in side("foes", random)],
            surprised=random.choice(["none", "party"]),
            foe_boons=random.choice(["damage", ["bleeder", "knock-prone"]]),
            targets=random.choice(["random", "in-order"]),
            rules=RULES,
            seed=seed,
        )
        for _ in range(3)
    ]
    day = novus.Day(battles=battles, healing=8 * seed)
    tracked = [tracked_day(day, number) for number in range(days)]
    for place, stage in enumerate(day.run()):
        left = [sum(each[place]) for each in tracked if len(each) > place]
        assert stage.wins == len(left) > 0
        assert stage.hits_left.value == pytest.approx(sum(left) / len(left))
    assert any(hits.count(0) > 1 for each in tracked for hits in each[:-1])  # on without the fallen


def test_an_orc_with_a_broken_weapon_only_brawls():
    """On a d20, +12 reaches DEF 21 more often than not, and a brawler's +0 never does."""
    hero = novus.Fighter(name="Hero", side="party", hits=1, defense=21, attack_bonus=10)
    orc = novus.Fighter(name="Orc", side="foes", attack_bonus=12, base_damage=5, defense=15)
    draft = Draft(scene_of([hero], [orc]))
    assert prospects(draft.scene).run().losses > 0
    draft.change(2, disarmed=True, weapon_lost="broken")
    assert prospects(draft.scene).run().losses == 0


def test_whoever_is_up_strikes_first():
    killer = novus.Fighter(hits=1, attack_bonus=50, base_damage=5)
    draft = Draft(scene_of([killer.replace(side="party")], [killer.replace(side="foes")]))
    assert prospects(draft.scene).chance == pytest.approx(0.5, abs=0.02)
    round_start.start_round(draft, RandomDice(1))
    turns.advance_turn(draft)
    asked = prospects(draft.scene)
    assert asked.run().wins == 10_000 * (draft[draft.up].sheet.side == "party")
    assert "who have fallen stay down" in text_of(asked._repr_html_())


def test_a_forecast_needs_two_sides_that_stand():
    draft = Draft(scene_of([novus.Fighter(side="party")], [novus.Fighter(side="foes")]))
    draft.set_hits(draft.scene.fighters[1].id, 0)
    with pytest.raises(InputError, match="No foe is standing"):
        prospects(draft.scene)
    with pytest.raises(InputError, match="two sides"):
        prospects(scene_of([novus.Fighter()], [novus.Fighter()]))
