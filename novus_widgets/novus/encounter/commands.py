"""Everything that can be asked of a Novus fight. `fight.commands.apply` carries a command out.

`who`, `foe` and `patient` are fighters' ids. A player may send a `FighterCommand` for their own
fighter. All other commands are the GM's.
"""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Loose, Name
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.fight import commands
from novus_widgets.fight.commands import Outcome
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.fight.party import NIGHTS
from novus_widgets.fight.party_changes import BringState, DropRow, GiveRow
from novus_widgets.fight.targets import Targets
from novus_widgets.novus.check import Check, Save, Tn
from novus_widgets.novus.combat.conditions import Count, Tally
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.encounter import (
    actions,
    blows,
    canceling,
    checks,
    declarations,
    events,
    first_aid,
    overruling,
    party,
    plain_turns,
    remote_attacks,
    rest,
    round_start,
    rulings,
    sharing_ab,
    turns,
)
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attacks import why_wait
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Aid, Care
from novus_widgets.novus.encounter.gm_commands import hurt_those_who_failed, run_gm_command
from novus_widgets.novus.encounter.scene import (
    Combatant,
    DeclaredAction,
    RollRequest,
    Scene,
    Visibility,
)
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS
from novus_widgets.novus.round.numbers import Ap
from novus_widgets.novus.round.steps import MOST_STEPS, Step
from novus_widgets.novus.ruleset.rules import Rules


class Command(commands.Command[Scene]):
    """A command of a Novus fight. Afterward, the turn passes over those who cannot act."""

    def run(self, draft: Draft, dice: Dice) -> None:
        """Make the command's changes to the draft."""
        raise NotImplementedError

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        draft = Draft(scene)
        self.run(draft, dice)
        turns.advance_turn(draft)
        return Outcome(draft.scene, tuple(draft.events))


class FighterCommand(Command):
    """Something that a fighter does. With `free`, the GM allows it unchecked and for no AP."""

    waits_for_an_open_attack: ClassVar[bool] = True

    who: Tally
    free: Flag = False

    @property
    def player_fighter(self) -> int | None:
        return None if self.free else self.who

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        if scene.attack and self.waits_for_an_open_attack and not self.free:
            raise InputError(why_wait(scene))
        return super().outcome(scene, dice)


# The course of a round


class RollSurprise(Command):
    """Roll Perception for each side but those that lie in ambush."""

    ambushers: Loose[tuple[Name, ...]] = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.roll_surprise(draft, dice, self.ambushers)


class CallForInitiative(Command):
    """Start the fight for the players at a table, who then see its foes and roll initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.call_for_initiative(draft)


class RollInitiative(FighterCommand):
    """Give one fighter a count, rolled or `called` out. The round does not start."""

    called: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.roll_own_initiative(draft, self.who, dice, self.called, self.free)


class StartRound(Command):
    """Roll initiative for all who have no count yet. `called` has counts by fighter."""

    called: Annotated[Loose[tuple[tuple[Tally, Count], ...]], FROM_MAPPING] = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        round_start.start_round(draft, dice, dict(self.called))


class EndTurn(FighterCommand):
    """End the turn of `who`. `again` keeps a place at the round's end for a brawler's attack."""

    again: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_turn(draft, self.free, self.again, self.who)


class EndRound(Command):
    """End the round now, as if everyone had taken a turn. It needs no initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_round_now(draft)


class PlainTurn(Command):
    """Play the turn of whoever is up with no choices, and with `whole_group` their group's too.

    Without a `foe`, the fight's `targets` decide who is attacked.
    """

    foe: Tally | None = None
    whole_group: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        plain_turns.play_turn(draft, self.foe, dice, self.whole_group)


class Declare(FighterCommand):
    """Declare a plan for the round, in place of any earlier one. An empty one withdraws that."""

    actions: Loose[tuple[DeclaredAction, ...]] = Field(max_length=MOST_STEPS)

    def run(self, draft: Draft, dice: Dice) -> None:
        declarations.declare(draft, self.who, self.actions)


class Hold(FighterCommand):
    """Wait until a lower count, or with none until `EndHold`. Only the first hold costs AP."""

    until: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.hold(draft, self.who, self.until, self.free)


class EndHold(FighterCommand):
    """Stop holding, and act now."""

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.end_hold(draft, self.who, self.free)


class Cancel(FighterCommand):
    """Drop what was declared, and act now. `foe` is the target of an unrecorded melee attack."""

    foe: Tally | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        canceling.cancel(draft, self.who, self.foe)


# Actions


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


# The GM's rulings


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


# Between fights. These can name a member of the party who sits out.


class EndFight(Command):
    """End the fight, whoever still stands. Wounds stay, and other conditions end."""

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.end_fight(draft)


class Rest(Command):
    fighters: Loose[tuple[Tally, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    nights: Annotated[int, NIGHTS] = 1

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.rest(draft, self.fighters, self.nights)


class GiveCare(Command):
    """Give First Aid between fights. Before a rest, it needs the healer's `ranks`."""

    who: Tally
    patient: Tally
    care: Care
    ranks: Amount | None = None
    called: Bonus | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        rolled = dice if self.called is None else self.called
        rest.give_care(draft, self.who, self.patient, self.care, self.ranks, rolled)


class ChangeParty(Command):
    """Rename a member, drop one, or bring the party's wounds from another fight."""

    change: GiveRow[Fighter] | DropRow | BringState[Combatant]

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.emit(self.change.make(party.RULES, draft))
