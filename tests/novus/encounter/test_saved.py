import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.buying import check_purchase
from novus_widgets.novus.combat.play import buy, start
from novus_widgets.novus.encounter import actions, round_start, rulings, turns
from novus_widgets.novus.encounter.attacks import AttackChoices, attack_on
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.canceling import cancel
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.encounter.sharing_ab import declare_multiple
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from novus_widgets.storage.folder import FolderBackend
from novus_widgets.storage.record import Record
from novus_widgets.storage.store import Store
from novus_widgets.views.novus.fight import fight_log
from tests.length import repeats
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Call, Table

HERE = Path(__file__).parent
# Written by the first release. It is never made again: users have files like it.
VERSION_1 = (HERE / "fight-version-1.json").read_bytes()


def edited(change):
    data = json.loads(VERSION_1)
    change(data)
    return json.dumps(data, indent=2).encode()


def test_a_version_1_fight_opens_as_it_was_saved():
    fight = Fight.read(Fight.kind, VERSION_1)
    scene = fight.scene
    assert (fight.title, scene.round, scene.up, fight.can_redo) == ("At the mill", 2, ASH, True)
    assert [(each.name, each.hits) for each in scene.fighters] == [
        ("Ash", 81), ("Bo", 100), ("Cur", 67),
    ]  # fmt: skip
    assert (scene[CUR].bleeding, scene[ASH].prone, scene[ASH].wound("left leg").damage) == (
        1,
        1,
        19,
    )
    assert attack_on(scene, ASH, CUR, AttackChoices()).total_bonus == 22
    assert scene.book.rolls.base_tn == 16


def test_a_fight_is_its_outcomes_even_where_the_rules_now_disagree():
    def as_if_under_other_rules(data):
        data["steps"].insert(-1, {"log": ["Odd."], "fighters": [{"id": CUR, "hits": -50, "ap": 9}]})

    cur = Fight.read(Fight.kind, edited(as_if_under_other_rules)).scene[CUR]
    assert (cur.hits, cur.health, cur.ap) == (-50, "fighting", 9)


def test_house_rules_that_are_no_longer_allowed_do_not_lock_a_fight_away():
    fight = Fight.read(Fight.kind, VERSION_1.replace(b"rolls.base_tn", b"rolls.gone"))
    assert (fight.scene.rules, fight.scene[CUR].hits) == ("standard", 67)
    assert "house rules cannot be used" in fight.notice
    assert b"rolls.gone" in fight.to_bytes()


def test_no_field_is_left_to_a_default():
    (step,) = json.loads(Table().fight.to_bytes())["steps"]
    ash = Table()[ASH]
    assert set(step["fighters"][0]) == set(type(ash).model_fields)
    fields = set(type(ash.sheet).model_fields) - set(ash.sheet._stored_if_set)
    assert set(step["fighters"][0]["sheet"]) == fields


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (VERSION_1[:-40], "damaged"),
        (b"", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"cells": []}', "not a saved fight"),
        (edited(lambda data: data.update(version=4)), "newer release"),
        (edited(lambda data: data.update(undone=99)), "undone"),
        (edited(lambda data: data.update(steps=[])), "number of steps"),
        (edited(lambda data: data["steps"][2].update(up=9)), "step 3"),
        (edited(lambda data: data["steps"][2].update(removed=[9])), "step 3"),
        (edited(lambda data: data["steps"][2]["fighters"][0].update(hits="x")), "step 3. hits"),
        (VERSION_1.replace(b'"name":"Bo"', b'"name":"Ash"'), "two fighters"),
        (b" " * 20_000_001, "20 MB"),
    ],
    ids=range(12),
)
def test_a_damaged_or_newer_file_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        Fight.read(Fight.kind, data)


def test_a_fight_stops_growing_before_it_is_too_long_to_open(monkeypatch):
    monkeypatch.setattr(FIGHT, "most_steps", 2)
    table = Table().initiative()
    with pytest.raises(InputError, match="Start a new one"):
        table.end_turn()
    assert Fight.read(Fight.kind, table.fight.to_bytes()).scene == table.fight.scene


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_many_times_it_keeps_every_step_reported_as_saved(tmp_path):
    path, pause = tmp_path / "fight-1.json", random.Random(1)
    record = Record(path.name, Table().fight.document.history)
    Store(FIGHT, [FolderBackend(FIGHT, tmp_path)]).save(record)
    command = [sys.executable, str(HERE / "saving_process.py"), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as starter:
        for _ in range(repeats(15, 100)):
            os.write(starter.stdin.fileno(), b"\n")
            saver = int(starter.stdout.readline())
            try:
                reports = [starter.stdout.readline()]
                time.sleep(pause.uniform(0, 0.003))
            finally:
                os.kill(saver, signal.SIGKILL)
            reports += iter(starter.stdout.readline, b"dead\n")
            fight = Fight.read(Fight.kind, path.read_bytes())
            assert len(fight.steps) - int(reports[-1]) in (0, 1)
            assert fight.scene[ASH].hits == 101 - len(fight.steps)
    assert list(tmp_path.glob("*.json")) == [path]


ids, seeds = st.sampled_from([ASH, BO, CUR, 4]), st.integers(0, 999)
BOOK = rulebook("standard")


class Encounters(RuleBasedStateMachine):
    """Any play, against a plain list of scenes as the model of undo and redo."""

    def __init__(self):
        super().__init__()
        self.fight = Fight.start([each.replace(attack_bonus=30) for each in FIGHTERS])
        self.past, self.future = [self.fight.scene], []

    def do(self, action, *arguments):
        with suppress(InputError):
            self.fight.do(Call(function=lambda draft: action(draft, *arguments)))
            self.past, self.future = [*self.past, self.fight.scene], []

    @rule(seed=seeds)
    def go_on(self, seed):
        if self.fight.scene.up is None:
            self.do(round_start.start_round, RandomDice(seed))
        else:
            self.do(turns.end_turn)

    @rule(
        who=ids,
        foe=ids,
        seed=seeds,
        boon=st.sampled_from(sorted(BOOK.boons)),
        spot=st.sampled_from([None, "head", "weapon arm"]),
    )
    def attack(self, who, foe, seed, boon, spot):
        def play(draft):
            dice, aim = RandomDice(seed), AttackChoices(spot=spot)
            result = start(attack_on(draft.scene, who, foe, aim), dice)
            with suppress(InputError):
                check_purchase([BOOK.boons[boon]], result.points_left, result.attack, None)
                result = buy(result, [boon], dice)
            while result.stage != "done":
                result = buy(result, [], dice)
            strike(draft, who, aim, [result])

        self.do(play)

    @rule(who=ids, data=st.data())
    def something_else(self, who, data):
        choices = [
            (actions.act, who, Step(action="load-heavy-crossbow")),
            (actions.hold, who, 3),
            (actions.dodge, who, RandomDice(1)),
            (declare_multiple, who, 2),
            (cancel, who),
            (round_start.roll_surprise, RandomDice(who)),
            (rulings.heal, who, 20),
            (rulings.hurt, who, 60),
            (rulings.remove, who),
            (rulings.join, FIGHTERS[2:]),
            (rulings.change_rules, HouseRules(changes=[("round.action_points", 6)])),
        ]
        self.do(*choices[data.draw(st.integers(0, len(choices) - 1))])

    @rule()
    def undo(self):
        assert self.fight.can_undo == (len(self.past) > 1)
        if self.fight.can_undo:
            self.fight.undo()
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        assert self.fight.can_redo == bool(self.future)
        if self.future:
            self.fight.redo()
            self.past.append(self.future.pop())

    @rule()
    def save_and_reload(self):
        data, log = self.fight.to_bytes(), fight_log(self.fight).text()
        self.fight = Fight.read(Fight.kind, data)
        assert (self.fight.to_bytes(), fight_log(self.fight).text()) == (data, log)

    @invariant()
    def it_stands_as_the_model_says_and_whoever_is_up_can_act(self):
        scene = self.fight.scene
        assert scene == self.past[-1]
        if scene.up is not None:
            assert scene[scene.up].fighting
            assert not scene[scene.up].stunned


TestEncounters = Encounters.TestCase
TestEncounters.settings = settings(
    derandomize=True, max_examples=30, stateful_step_count=60, deadline=None
)
