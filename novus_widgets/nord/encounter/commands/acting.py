"""The commands with which a fighter takes an action."""

from typing import Annotated, Literal

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.nord.encounter import actions, attacks, events, harm, spells, turns
from novus_widgets.nord.encounter.attack_setup import OpenAttack, Spell, Tally, Timing, Trick
from novus_widgets.nord.encounter.commands.base import FighterCommand
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Ids
from novus_widgets.nord.fields import StanceId
from novus_widgets.nord.magic import MOST_TARGETS
from novus_widgets.nord.steps import OneStep, Step


class Action(FighterCommand):
    """An action of the list, taken on one's turn or as the reaction that `timing` names.

    With `free`, the GM allows it unchecked, for no action or reaction.
    """

    timing: Timing = "turn"
    free: Flag = False


class Act(Action):
    """Take an action that makes no attack roll. Its step's `weapon` is then the one in hand."""

    step: OneStep

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.act(draft, self.who, self.step, self.timing, self.free)


class Attack(Action):
    """Attack, charge, attack with all natural weapons, aid an ally, or make a maneuver.

    Args:
        step: The action, which may name its weapon. Escaping a grapple is rolled here too.
        stance: The stance to take just before it, if any.
        modifiers: What the situation adds, such as flanking. The log shows each.
        foes: The targets of the first natural weapons, if they are not all `foe`.
        trick: The condition that a dirty trick causes.
        waits: None stops for the dodge or parry of a target in the party. True stops for anyone
            on the target's side, and False for nobody.
    """

    foe: Tally
    step: OneStep = Step(action="attack")
    stance: StanceId | None = None
    modifiers: Modifiers = ()
    foes: Ids = ()
    trick: Trick | None = None
    waits: Flag | None = None

    @property
    def setup(self) -> OpenAttack:
        names = ("who", "foe", "step", "timing", "modifiers", "trick", "waits")
        return OpenAttack(**{name: getattr(self, name) for name in names})

    def run(self, draft: Draft, dice: Dice) -> None:
        attacks.declare(draft, self.setup, dice, self.stance, self.foes, self.free)


class Cast(Action):
    """Cast a spell: a magic attack on each of `foes`, or an attack roll against one's AC.

    Args:
        action: The action that it takes. A creature's special attack may use an ability's.
        stance: The stance to take before a roll against AC.
        defensively: Whether a concentration check is made, so that it does not provoke.
        dc: The save DC that a stat block prints, in place of the caster's own figures.
    """

    foes: Loose[tuple[Tally, ...]] = Field(default=(), max_length=MOST_TARGETS)
    spell: Loose[Spell] = Spell()
    action: Literal[
        "cast-swift", "cast-standard", "cast-full-round", "spell-completion", "command-word",
        "ability-free", "ability-swift", "ability-standard", "ability-full-round",
    ] = "cast-standard"  # fmt: skip
    stance: StanceId | None = None
    modifiers: Modifiers = ()
    defensively: Flag = False
    dc: Annotated[int, Whole(1, 100)] | None = None
    waits: Flag | None = None

    @property
    def step(self) -> Step:
        return Step(action=self.action, way="against-ac" * self.spell.is_against_ac)

    @property
    def setup(self) -> OpenAttack:
        """The attack of a spell that is rolled against AC."""
        if len(self.foes) != 1:
            raise InputError("A spell that is rolled against AC has one target.")
        names = ("who", "step", "spell", "timing", "modifiers", "waits")
        return OpenAttack(foe=self.foes[0], **{name: getattr(self, name) for name in names})

    def run(self, draft: Draft, dice: Dice) -> None:
        who, spell, timing, free = self.who, self.spell, self.timing, self.free
        if spell.is_against_ac:
            attacks.declare(draft, self.setup, dice, self.stance, (), free, self.defensively)
            return
        foes = list(dict.fromkeys(draft[foe].id for foe in self.foes))
        before = [actions.DEFENSIVELY] * self.defensively
        paid = actions.check(draft.scene, who, self.step, self.stance, timing, before, free)
        actions.pay(draft, who, paid, timing, free)
        actions.carry_out(draft, who, paid.line)
        if not spells.begin(draft, who, spell, self.step, timing, self.defensively, dice):
            return
        if foes:
            question = spells.magic_attack(draft.scene, who, foes, spell, self.modifiers, self.dc)
            spells.attack_with(draft, who, foes, spell, question, dice)
        if actions.is_strenuous(paid.line) and not free:
            harm.strain(draft, who)


class Ready(FighterCommand):
    """Pay for an action and end the turn. It is taken later, with the `timing` "readied"."""

    step: OneStep
    stance: StanceId | None = None
    trigger: Name = ""

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.ready(draft, self.who, self.step, self.stance, self.trigger)
        turns.end_turn(draft, self.who, dice)


class Wield(FighterCommand):
    """Say which weapon is in hand, for a parry. It spends no action, as drawing one does."""

    weapon: Amount

    def run(self, draft: Draft, dice: Dice) -> None:
        weapons = draft[self.who].sheet.weapons
        weapon = weapons[Whole(0, len(weapons) - 1).check(self.weapon, "weapon")]
        draft.change(self.who, weapon=self.weapon)
        draft.emit(events.WeaponTaken(who=self.who, weapon=weapon.title))


class Release(FighterCommand):
    """Let go of a grappled foe."""

    def run(self, draft: Draft, dice: Dice) -> None:
        if draft[self.who].holds is None:
            raise InputError(f"{draft[self.who].name} is grappling nobody.")
        harm.release(draft, self.who)
