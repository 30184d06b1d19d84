"""The commands for what a fighter does with their AP, such as moving or attacking."""

from typing import ClassVar

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Loose, Name
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.encounter import (
    actions,
    blows,
    first_aid,
    plain_turns,
    remote_attacks,
    sharing_ab,
)
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.commands.base import FighterCommand
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Aid
from novus_widgets.novus.round.numbers import Ap
from novus_widgets.novus.round.steps import Step


class TakeAction(FighterCommand):
    """Take an action that has no command of its own, such as a move."""

    step: Step

    def run(self, draft: Draft, dice: Dice) -> None:
        if actions.has_own_command(draft.scene, self.step):
            title = self.step.title(draft.book.round)
            raise InputError(
                f"{title} has a command of its own, so TakeAction cannot stand for it."
            )
        actions.act(draft, self.who, self.step, self.free)


class PickUpWeapon(FighterCommand):
    def run(self, draft: Draft, dice: Dice) -> None:
        actions.pick_up(draft, self.who, self.free)


class GetReady(FighterCommand):
    """Stand up, get the weapon back and load it, as far as the round allows."""

    def run(self, draft: Draft, dice: Dice) -> None:
        plain_turns.get_ready(draft, self.who)


class RollDodge(FighterCommand):
    """Roll a Dodge with these `modifiers`, or take the total that a player `called` out."""

    called: Bonus | None = None
    modifiers: Modifiers = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        rolled = dice if self.called is None else self.called
        actions.dodge(draft, self.who, rolled, self.free, self.modifiers)


class GiveFirstAid(FighterCommand):
    patient: Tally
    aid: Aid
    ap: Ap

    def run(self, draft: Draft, dice: Dice) -> None:
        first_aid.give_aid(draft, self.who, self.patient, self.aid, self.ap, dice, self.free)


class FightDefensively(FighterCommand):
    points: Bonus = Field(title="AB moved to DEF")

    def run(self, draft: Draft, dice: Dice) -> None:
        sharing_ab.fight_defensively(draft, self.who, self.points, self.free)


class DeclareAttacks(FighterCommand):
    """Pay for multiple attacks. With no `shares`, the AB is split evenly.

    With no `foes`, they go to as many as were declared and still stand, or else to one.
    """

    attacks: Amount
    foes: Amount | None = None
    shares: Loose[tuple[Tally, ...]] = ()
    fast: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        split = (self.attacks, self.foes, self.shares, self.fast)
        sharing_ab.declare_multiple(draft, self.who, *split, self.free)


class MakeAttack(FighterCommand):
    """Play an attack as far as `played` goes. Dice that its last move lacks are rolled.

    An attack that still needs a choice waits in `Scene.attack` until this command comes again
    with more moves. With no `played`, it is rolled whole and buys the most damage.

    It is the GM's alone, since `played` holds the foe's dice too. A player sends `RollAttack`.
    """

    can_pause: ClassVar[bool] = True
    waits_for_an_open_attack: ClassVar[bool] = False

    foe: Tally
    aim: AttackChoices = AttackChoices()
    played: Played | None = None

    @property
    def player_fighter(self) -> int | None:
        return None

    def run(self, draft: Draft, dice: Dice) -> None:
        played = self.played or Played()
        attack = OpenAttack(who=self.who, foe=self.foe, aim=self.aim, free=self.free, played=played)
        if self.played is None:
            blows.play_for_damage(draft, attack, dice)
        else:
            blows.play_moves(draft, attack, dice)


class RollAttack(FighterCommand):
    """Make an attack's first roll. If it needs a choice, `ContinueAttack` goes on with it."""

    foe: Tally
    aim: AttackChoices = AttackChoices()

    @property
    def player_fighter(self) -> int | None:
        aim = self.aim
        is_the_gms = aim.foe_blocks or aim.extra_damage or aim.defense_modifiers
        return None if is_the_gms else super().player_fighter

    def run(self, draft: Draft, dice: Dice) -> None:
        remote_attacks.roll_attack(draft, self.who, self.foe, self.aim, dice)


class ContinueAttack(FighterCommand):
    """Make the move that follows an open attack's first `after` moves.

    It buys boons or snags, or makes a further blow on `foe`. With no `foe`, that blow is passed up.
    """

    can_pause: ClassVar[bool] = True
    waits_for_an_open_attack: ClassVar[bool] = False

    after: Tally
    bought: Loose[tuple[Name, ...]] = Field(default=(), max_length=1000)
    foe: Tally | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        remote_attacks.continue_attack(draft, self.who, self.after, self.bought, self.foe, dice)


class TakeBackAttack(FighterCommand):
    """Drop the attack that waits for a choice, as if it had not been rolled."""

    waits_for_an_open_attack: ClassVar[bool] = False

    def run(self, draft: Draft, dice: Dice) -> None:
        blows.take_back(draft, self.who)
