"""The GM's commands that ask for rolls, or that change the fighters or the rules."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from novus_widgets.core.fields import Bonus, Flag, Loose, Name
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.fight.scene import Visibility
from novus_widgets.fight.targets import Targets
from novus_widgets.novus.check import Check, Save, Tn
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.encounter import checks, events, overruling, rulings
from novus_widgets.novus.encounter.commands.base import Command, FighterCommand
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.gm_commands import hurt_those_who_failed, run_gm_command
from novus_widgets.novus.encounter.scene import RollRequest, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS
from novus_widgets.novus.ruleset.rules import Rules


class RollChecks(Command):
    """Have fighters roll a Save or a skill. `called` has the totals of those who rolled it aloud.

    With `is_action`, the roll takes the modifiers on a fighter's actions, such as a daze's.
    Those who are `asked` roll later, with `AnswerRequest`. `Scene.requests` has the results.
    """

    fighters: Loose[tuple[Tally, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    skill: Name
    tn: Tn | None = None
    modifier: Bonus = 0
    is_action: Flag = False
    called: Annotated[Loose[tuple[tuple[Tally, Bonus], ...]], FROM_MAPPING] = ()
    asked: Loose[tuple[Tally, ...]] = Field(default=(), max_length=MOST_FIGHTERS)

    def check_for(self, scene: Scene, who: int) -> Check | Save:
        return checks.check_for(scene, who, self.skill, self.tn, self.modifier, self.is_action)

    def run(self, draft: Draft, dice: Dice) -> None:
        request = RollRequest(
            number=0,
            skill=self.skill,
            tn=self.tn,
            modifier=self.modifier,
            is_action=self.is_action,
            waiting=tuple(dict.fromkeys(self.fighters)),
        )
        checks.call_for_rolls(draft, request, self.asked, dict(self.called), dice)


class AnswerRequest(FighterCommand):
    """Make the roll that a request asks of `who`, or take the total that was `called` out."""

    waits_for_an_open_attack: ClassVar[bool] = False
    is_for_any_time: ClassVar[bool] = True

    request: Tally
    called: Bonus | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        checks.answer_request(draft, self.who, self.request, dice, self.called)


class CloseRequest(Command):
    """Remove a request. Those who have not rolled are no longer asked to."""

    request: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        checks.close_request(draft, self.request)


class Join(Command):
    fighters: Loose[tuple[Fighter, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    visibility: Visibility = "seen"

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.join(draft, self.fighters, self.visibility)


class SetVisibility(Command):
    """Hide fighters from the players, show them, or reveal their numbers."""

    fighters: Loose[tuple[Tally, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    visibility: Visibility

    def run(self, draft: Draft, dice: Dice) -> None:
        for who in self.fighters:
            rulings.set_visibility(draft, who, self.visibility)


class Remove(Command):
    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.remove(draft, self.who)


class Hurt(Command):
    """Deal damage that is not from an attack. Armor takes nothing off it."""

    who: Tally
    hits: Annotated[int, rulings.CHANGE]

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.hurt(draft, self.who, self.hits)


class Heal(Command):
    who: Tally
    hits: Annotated[int, rulings.CHANGE]

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.heal(draft, self.who, self.hits)


class StopBleeding(Command):
    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.stop_bleeding(draft, self.who)


class Overrule(Command):
    """Set some of a fighter's fields, such as {"prone": True, "sheet.defense": 18}.

    It works on a member of the party who sits out too.
    """

    who: Tally
    changes: Annotated[Loose[tuple[tuple[Name, Any], ...]], FROM_MAPPING]

    def run(self, draft: Draft, dice: Dice) -> None:
        with draft.including_absent():
            changes = dict(self.changes) | {"id": self.who}
            overruling.overrule(draft, draft[self.who].replace(**changes))


class HurtBoxEntry(Command):
    """Do to each of these fighters what the GM typed in a Hurt box, such as "7" or "dazed 2"."""

    fighters: Loose[tuple[Tally, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    text: str

    def run(self, draft: Draft, dice: Dice) -> None:
        run_gm_command(draft, self.fighters, self.text)


class HurtThoseWhoFailed(Command):
    """Do what a Hurt box would to those who failed a request's roll, but to nobody twice."""

    request: Tally
    text: str

    def run(self, draft: Draft, dice: Dice) -> None:
        hurt_those_who_failed(draft, self.request, self.text)


class ChangeRules(Command):
    rules: Rules

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.change_rules(draft, self.rules)


class ChangeTargets(Command):
    """Set whom plain turns and the forecast attack."""

    targets: Targets

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.targets = self.targets
        draft.emit(events.TargetsChanged(targets=self.targets))


class RenumberRound(Command):
    round: Annotated[int, rulings.ROUND]

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.renumber_round(draft, self.round)
