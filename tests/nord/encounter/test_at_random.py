"""The fight agrees with the calculators, and survives random commands and being saved."""

import json
from contextlib import suppress
from random import Random

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.dice.sources import RandomDice
from novus_widgets.fight.events import visible_events
from novus_widgets.fight.scene import names_in
from novus_widgets.fight.viewers import SPECTATOR
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.encounter.actions import has_own_command
from novus_widgets.nord.encounter.attack_setup import AIMS
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.fields import OPTIONAL_RULES
from novus_widgets.nord.forecast.prospects import prospects
from novus_widgets.nord.steps import Step
from novus_widgets.nord.tables import ACTIONS, SIZES, STANCES
from novus_widgets.nord.turn_rules import roll_of
from novus_widgets.views.nord import fight as views
from novus_widgets.views.nord.events import event_lines
from tests.length import repeats
from tests.nord.encounter.fights import BEAST, BRUTE, HERO, events, foes_turn, started

STEPS = [
    Step(action=key, way=way)
    for key, row in ACTIONS.items()
    for way in (*[""] * (not row.needs_way), *row.ways)
]
ROLLED = [step for step in STEPS if roll_of(step) not in ("", "spell")]
HAMPERS = ["blinded", "entangled", "prone", "shaken", "sickened", "fatigued", "staggered"]
ENTRIES = ["3", "15", "+9", "6 nonlethal", "temp 4", "bleed 1", "stable", "regen 0", "reacts"]


def someone(random, base):
    return base.replace(
        bab=random.randint(0, 12),
        size=random.choice(list(SIZES)),
        strength=random.randint(6, 20),
        dexterity=random.randint(6, 20),
        conditions=random.sample(HAMPERS, random.randint(0, 2)),
        protection={"dr": random.choice([0, 4])},
        hit_points=1000,
    )


@pytest.mark.parametrize("seed", range(repeats(25, 200)))
def test_the_same_dice_give_the_same_attacks_as_the_calculator(seed):
    random = Random(seed)
    hero, foe = someone(random, HERO), someone(random, BRUTE)
    stance, fight = random.choice(list(STANCES)), started([hero], [foe])
    asked = nord.Attack(ac=total(foe.ac_against(False)), attacks=2, stance=stance)
    expected, dice = asked.using(hero).against(foe.protection).roll(seed), RandomDice(seed)
    for strike in expected.strikes:
        fight.do(c.Attack(who=1, foe=2, stance=stance), dice)
        [made] = events(fight, ev.AttackRolled)
        assert (made.total, made.hit) == (strike.attack.total, strike.hit)
    wounds = fight.scene[2].wounds
    assert wounds.damage + wounds.nonlethal == expected.damage


@pytest.mark.parametrize("seed", range(repeats(25, 200)))
def test_a_reaction_has_the_calculators_result(seed):
    random = Random(seed)
    hero = someone(random, HERO).replace(conditions=[], size="medium")
    when = random.choice(["success", "always", "failure"])
    fight = foes_turn(
        [hero], [BRUTE.replace(size="large", weapon__dice="")], dodge_penalty_when=when
    )
    asked = random.choice([nord.Dodge(), nord.Parry(size_gap=1)]).replace(attack_bonus=6, attacks=2)
    expected = asked.using(fight.scene.character(1)).roll(seed).exchanges
    faces = [expected[0].attack.face, expected[0].reaction.face, expected[1].attack.face]
    if 20 in faces[::2]:  # the calculator rolls no confirmation
        return
    dice = RandomDice(seed)
    fight.do(c.Attack(who=2, foe=1), dice)
    for command, exchange in zip(
        [c.React(who=1, reaction=asked.noun), c.Attack(who=2, foe=1)], expected, strict=True
    ):
        fight.do(command, dice)
        [made] = events(fight, ev.AttackRolled)
        assert (made.hit, made.target) == (exchange.hit, exchange.attack.target)


@pytest.mark.parametrize("seed", range(repeats(25, 200)))
def test_the_fight_allows_the_same_actions_as_the_planner(seed):
    random = Random(seed)
    hero, taken = someone(random, HERO), []
    fight = started([hero], [BRUTE.replace(hit_points=1000, bab=0, armor=0)])
    plain = [step for step in STEPS if not has_own_command(step) and step.row.group != "reaction"]
    for _ in range(6):
        step = random.choice(random.choice([plain, [Step(action="attack"), Step(action="charge")]]))
        command = c.Attack(who=1, foe=2, step=step) if roll_of(step) else c.Act(who=1, step=step)
        turn = nord.Turn(character=hero, actions=[*taken, step])
        with suppress(InputError):
            fight.do(command, RandomDice(seed))
            taken.append(step)
            made = [total(each.terms) for each in events(fight, ev.AttackRolled)]
            assert made == [strike.bonus for strike in turn.lines[-1].strikes]
        assert turn.legal == (turn.actions == tuple(taken))


def any_command(random, scene):
    ids = [each.id for each in scene.fighters] or [1]
    anyone, foe, pick = random.choice(ids), random.choice(ids), random.choice
    up = anyone if scene.up is None else scene.up
    stance, condition = pick([None, None, *STANCES]), pick(list(CONDITIONS))
    spell = {"against": pick(list(AIMS)), "damage_dice": "1d6", "condition": condition, "rounds": 1}
    answers = [
        c.React(who=anyone, reaction=pick(["dodge", "parry", "none"])),
        c.GoOn(asks_no_more=pick([True, False])),
    ]
    usual = [
        c.StartFight(together=pick([True, False])),
        c.EndTurn(who=up),
        c.PlainTurn(whole_group=pick([True, False]), stance=stance or "balanced"),
        c.Attack(who=up, foe=foe, step=pick(ROLLED), stance=stance, waits=pick([None, True])),
        c.Attack(who=up, foe=foe, step=pick(["grapple", "maintain-grapple:pin", "escape-grapple"])),
        c.Attack(who=anyone, foe=foe, timing=pick(["opportunity", "readied"])),
        c.Act(who=up, step=pick(STEPS)),
        c.Cast(who=up, foes=[foe], spell=spell, defensively=pick([True, False])),
        c.HurtBoxEntry(fighters=[foe], text=pick(ENTRIES)),
    ]
    rare = [
        c.Attack(who=anyone, foe=foe, step=pick(ROLLED), free=True),
        c.Ready(who=up, step=pick([Step(action="attack"), pick(STEPS)]), stance=stance),
        c.Delay(who=up),
        c.ActNow(who=anyone),
        c.GiveTurn(who=anyone),
        c.Counter(who=anyone, foe=foe),
        c.CalledAttack(who=anyone, foe=foe, total=15, maneuver=pick([None, "trip", "grapple"])),
        c.SetCondition(who=foe, condition=condition, rounds=pick([0, 1, 2])),
        c.SetSurprised(fighters=[foe]),
        c.Join(fighters=[pick([BRUTE, BEAST, HERO])] * pick([1, 2]), side=pick(["party", "foes"])),
        c.Remove(who=foe),
        c.Overrule(
            who=foe, changes=pick([{"count": 12}, {"side": "foes"}, {"sheet.other_weapons": []}])
        ),
        c.ChangeOptions(
            options={pick(OPTIONAL_RULES): False, "defense_declared": pick(["before", "after"])}
        ),
    ]
    return pick(answers if scene.attack and random.random() < 0.7 else pick([usual, usual, rare]))


@pytest.mark.parametrize("seed", range(repeats(6, 40)))
def test_random_commands_keep_the_fight_whole_and_it_opens_again(seed):
    random, dice = Random(seed), RandomDice(seed)
    party = [HERO, HERO.replace(name="Ivar", feats=["combat-reflexes"])]
    fight = Fight.start(party, [BEAST, BEAST, BRUTE.replace(regeneration=2)])
    for _ in range(200):
        before = fight.scene
        try:
            fight.do(any_command(random, before), dice)
        except InputError:
            assert fight.scene is before
            continue
        scene, happened = fight.scene, fight.present.events
        assert scene.attack or not (scene.queue or scene.plain)
        held = {each.holds for each in scene.fighters} - {None}
        assert held == {each.id for each in scene.fighters if each.is_held}
        assert scene.up is None or not scene[scene.up].is_done
        for told in (happened, visible_events(happened, SPECTATOR)):
            assert "None" not in " ".join(event_lines(told, names_in(scene, before)))
        views.order_table(scene, lambda each: {})
    assert len(fight.steps) > 30
    assert Fight.read(Fight.kind, fight.to_bytes()).steps == fight.steps


def test_a_saved_fight_names_its_format_and_refuses_damage():
    data = foes_turn().to_bytes()
    assert [json.loads(data)[key] for key in ("format", "version")] == ["nord-fight", 1]
    with pytest.raises(InputError):
        Fight.read(Fight.kind, data.replace(b'"up":2', b'"up":9'))


def test_the_odds_before_initiative_are_the_battles():
    fight = Fight.start([HERO], [BRUTE, BRUTE], surprised="foes")
    battle = nord.Battle(party=[HERO], foes=[BRUTE, BRUTE], surprised="foes")
    assert prospects(fight.scene).chance == battle.chance


def test_the_odds_from_here_know_whose_turn_it_is_and_when_a_condition_ends():
    # Each hits only on a 20, which is certain to fell the other.
    frail = BRUTE.replace(hit_points=1, armor=30)
    fight = started([frail.replace(name="Runa")], [frail])
    misses = (19 / 20) ** 3
    first = 1 / (1 + misses)
    assert prospects(fight.scene).chance == pytest.approx(first, abs=0.015)
    fight.do(c.SetCondition(who=2, condition="dazed", rounds=2))
    expected = 1 - misses**2 + misses**2 * first
    assert prospects(fight.scene).chance == pytest.approx(expected, abs=0.015)
