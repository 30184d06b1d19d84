"""A small fight, played with typed dice."""

from collections.abc import Callable

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.combat.play import buy, start
from novus_widgets.novus.encounter import turns
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.commands import Command, Declare, Overrule, StartRound
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import DeclaredAction
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.novus.fight import fight_log

SHEET = Fighter(
    hits=100, attack_bonus=20, defense=20, base_damage=5, armor=4, strength_save=0,
    dexterity_save=10, constitution_save=0, constitution=13, weapon_kind="slashing",
    training="combat-training-2",
)  # fmt: skip
ASH, BO, CUR = 1, 2, 3
FIGHTERS = [
    SHEET.replace(name=name, side=side)
    for name, side in (("Ash", "party"), ("Bo", "party"), ("Cur", "foes"))
]


def refused(cause, call, *arguments, **options):
    with pytest.raises(InputError, match=cause):
        call(*arguments, **options)


def action(key, *foes, **step):
    return DeclaredAction(step=Step(action=key, **step), foes=foes)


class Call(Command):
    """Calls one of the rules' own functions, so that a test can hand it a finished attack."""

    function: Callable

    def run(self, draft, dice):
        self.function(draft)


class Table:
    """With AB 20 against DEF 20, an attack's margin is its dice, and its damage 1 more."""

    def __init__(self, **ash):
        self.fight = Fight.start([FIGHTERS[0].replace(**ash), *FIGHTERS[1:]])

    def __getitem__(self, who):
        return self.fight.scene[who]

    @property
    def up(self):
        return self.fight.scene.up

    def do(self, action, *arguments, **options):
        """Carry out a command with typed dice, or call a function of the rules on a draft."""
        if isinstance(action, Command):
            dice = TypedDice(arguments[0] if arguments else "")
            self.fight.do(action, dice, **options)
            dice.finish()
        else:
            self.fight.do(Call(function=lambda draft: action(draft, *arguments, **options)))
        return self

    @property
    def log(self):
        """The last step in words."""
        return tuple(next(fight_log(self.fight).entries(1)).lines)

    def initiative(self, dice="9 9  6 6  3 3"):
        """Ash, then Bo, then Cur."""
        return self.do(StartRound(), dice)

    def declare(self, who, *plan):
        """Declare actions, each given as an id, a Step or the result of `action`."""
        steps = [Step(action=each) if isinstance(each, str) else each for each in plan]
        actions = [DeclaredAction(step=each) if isinstance(each, Step) else each for each in steps]
        return self.do(Declare(who=who, actions=actions))

    def end_turn(self, times=1):
        for _ in range(times):
            self.do(turns.end_turn)
        return self

    def turn_of(self, who):
        while self.up != who:
            self.end_turn()
        return self

    def end_round(self):
        while self.up is not None:
            self.end_turn()
        return self

    def planned(self, who, foe, **aim):
        return attack_on(self.fight.scene, who, foe, AttackChoices(**aim))

    def play(self, who, foe, dice, *boons, **aim):
        dice = TypedDice(dice)
        result = start(self.planned(who, foe, **aim), dice)
        while result.stage != "done":
            result, boons = buy(result, boons, dice), ()
        dice.finish()
        return result

    def attack(self, who, foe, dice, *boons, free=False, **aim):
        return self.do(
            strike, who, AttackChoices(**aim), [self.play(who, foe, dice, *boons, **aim)], free
        )

    def overrule(self, who, **changes):
        return self.do(Overrule(who=who, changes=changes))
