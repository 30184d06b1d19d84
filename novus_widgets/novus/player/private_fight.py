"""A player's own fight: their character and one foe, run by the commands of the GM's tracker.

The phone does not know whose turn it is. So the player is its GM, and every command is `free`.
The tracker's validator still checks each action and counts its AP, from `PlayState.taken`.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Modifiers, as_modifiers, total
from novus_widgets.dice.replay import ThrownDie, play_again
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.commands import Outcome, apply
from novus_widgets.fight.events import Event, visible_events
from novus_widgets.fight.viewers import GM, SPECTATOR, player
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import NOW, Conditions
from novus_widgets.novus.combat.defenses import Dodge
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter import commands, rulings, sharing_ab
from novus_widgets.novus.encounter.costs import DODGE
from novus_widgets.novus.encounter.declarations import is_attack
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import InitiativeRolled
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.state import (
    FOE,
    ME,
    MOST_HITS,
    PlayState,
    Unknown,
    Wounds,
    damage_of,
)
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rules import rulebook

ALL_UNKNOWN: Unknown = ("defense", "armor", "hits")
UNKNOWN_FOE = Fighter(name="the foe", defense=0, armor=0, hits=MOST_HITS)
_RAIDER: Fighter = Attack.model_fields["defender"].default
EXAMPLE_FOE = UNKNOWN_FOE.replace(**{name: _RAIDER.at(name) for name in ALL_UNKNOWN})


def run(scene: Scene, command: commands.Command, dice: Dice | None = None) -> Outcome[Scene]:
    """Return the outcome of a command, sent with the GM's rights."""
    return apply(scene, command, GM, dice or RandomDice())


def with_fighter(scene: Scene, fighter: Combatant) -> Scene:
    """Return the scene with this fighter, in place of any who has the same id."""
    fighters = {each.id: each for each in (*scene.fighters, fighter)}
    return scene.replace(fighters=tuple(fighters.values()))


def overruled(scene: Scene, who: int, changes: Mapping[str, Any]) -> Scene:
    """Return the scene with some of a fighter's fields set, such as {"sheet.defense": 18}."""
    changes = {path: new for path, new in changes.items() if scene[who].at(path) != new}
    return run(scene, commands.Overrule(who=who, changes=changes)).scene if changes else scene


def unhurt_foe(sheet: Fighter) -> Combatant:
    return Combatant(id=FOE, sheet=sheet, hits=sheet.hits)


@dataclass(frozen=True)
class PrivateFight:
    """A character's sheet with their state of play. Every change returns a new `PrivateFight`."""

    character: Character
    state: PlayState

    def changed(self, **fields: Any) -> Self:
        """Return the fight with these fields of its state replaced."""
        return replace(self, state=self.state.replace(**fields))

    # The two fighters

    def with_sheet(self, scene: Scene, armed: Fighter | None = None) -> Scene:
        """Return a scene under the character's present sheet and rules. The damage taken stays."""
        book, me = rulebook(self.character.rules), scene[ME]
        sheet = self.character.fighter(armed).replace(hits=self.character.hits or MOST_HITS)
        hits = sheet.hits - damage_of(me)
        me = me.replace(sheet=sheet, hits=hits, health=health(book, hits))
        return with_fighter(scene.replace(rules=self.character.rules), me)

    @cached_property
    def _before_initiative(self) -> Scene:
        scene = self.state.scene or Wounds().as_state().scene
        assert scene
        if not self.state.has_foe:
            scene = with_fighter(scene, unhurt_foe(UNKNOWN_FOE if self.unknown else EXAMPLE_FOE))
        me = scene[ME].replace(count=None, turn="waiting", **self._ap_count(scene[ME].hasted))
        return self.with_sheet(with_fighter(scene, me), self.weapon)

    def _ap_count(self, hasted: bool) -> dict[str, Any]:
        """Return the fields of the character that follow from this round's actions."""
        rules, owed = self.character.rules, self.state.owed
        budget = rulebook(rules).round.budget(hasted)
        start = Conditions(owed=max(owed - budget, 0))
        so_far = ActionValidator(rules, start, max(budget - owed, 0))
        for step in self.taken:
            after = so_far.after(step)
            if so_far.left < budget:  # it fitted when it was taken, perhaps under Haste
                unowed = after.conditions.replace(owed=so_far.conditions.owed)
                after = replace(after, conditions=unowed)
            so_far = after
        spent = so_far.conditions
        return {"ap": so_far.left, "actions": spent.actions, "owed": spent.owed}

    @cached_property
    def _after_initiative(self) -> Outcome[Scene]:
        """The count is worked out anew from its dice, so that it follows every correction."""
        with suppress(InputError):  # it is not rolled yet, or was under other dice rules
            return play_again(self.roll_initiative, self.state.initiative_dice)[0]
        return Outcome(self._before_initiative, ())

    @property
    def scene(self) -> Scene:
        return self._after_initiative.scene

    @property
    def me(self) -> Combatant:
        return self.scene[ME]

    @property
    def foe(self) -> Combatant:
        """The target of the next attack. Once a foe drops, that is an unhurt one like it."""
        foe = self.scene[FOE]
        return foe if foe.fighting else unhurt_foe(foe.sheet)

    @property
    def unknown(self) -> Unknown:
        """The foe's unknown numbers. A character with no DEF starts on an example foe."""
        if self.state.has_foe:
            return self.state.unknown
        return () if self.character.defense is None else ALL_UNKNOWN

    def _with_scene(self, scene: Scene, **fields: Any) -> Self:
        """Store a scene, but not the default foe, which follows the character's sheet."""
        scene = scene if self.state.has_foe else scene.replace(fighters=(scene[ME],))
        return self.changed(scene=scene, **fields)

    # What the character can do

    @property
    def weapon(self) -> Fighter | None:
        """The weapon in hand, if the character has any."""
        weapons = self.character.attacks
        return weapons[min(self.state.weapon, len(weapons) - 1)] if weapons else None

    def holding(self, row: int) -> Self:
        """Return the fight with another of the character's `attacks` in hand."""
        return self.changed(weapon=row)

    def validator(self, armed: Fighter | None = None) -> ActionValidator:
        return replace(self._validator, fighter=self.character.fighter(armed))

    @cached_property
    def _validator(self) -> ActionValidator:
        return self.scene.validator(ME)

    @cached_property
    def skill_modifiers(self) -> Modifiers:
        """What the character's conditions add to a skill roll."""
        step = Step(action="complex", ap=self._validator.numbers.complex_least)
        return as_modifiers(self._validator.terms(step))

    @property
    def why_no_action(self) -> str:
        return refusal.text if (refusal := self._validator.inability) else ""

    def why_not(self, step: Step) -> str:
        """Return why the rest of this round does not allow a step, or "" if it does."""
        return refusal.text if (refusal := self._validator.refusal(step)) else ""

    def attack_step(self, armed: Fighter) -> Step:
        """Return the action of an attack. It is a Fast Attack by choice, or if only that fits."""
        validator = self.validator(armed)
        plain = Step(action=validator.combat_modifiers().handling.action)
        fast = plain.replace(fast=plain.can_be_fast(validator.numbers))
        only_fast = validator.refusal(plain) and not validator.refusal(fast)
        return fast if self.state.fast or only_fast else plain

    def why_no_attack(self, armed: Fighter) -> str:
        refusal = self.validator(armed).refusal(self.attack_step(armed))
        return refusal.text if refusal else ""

    def why_unfit(self, armed: Fighter) -> str:
        """Return why the character could not attack with a weapon even with all their AP."""
        refusals = self.validator(armed).refusals(self.attack_step(armed))
        found = (refusals[each] for each in ("inability", "limbs", "condition") if each in refusals)
        return next((refusal.text for refusal in found), "")

    def check(self) -> None:
        """Raise an InputError if the conditions take a roll past what a modifier can be."""
        for each in (self, self.end_round()[0]):
            _ = each.initiative_bonus, each.skill_modifiers, each.dodge

    # This round's actions

    @property
    def taken(self) -> list[Step]:
        """This round's actions, without any that the present rules do not have."""
        table = rulebook(self.character.rules).round.actions
        return [step for step in self.state.taken if table.keys() >= set(step.ids)]

    def take(self, step: Step) -> Self:
        """Return the fight after an action for which nothing is rolled here."""
        if why := self.why_not(step):
            raise InputError(why)
        scene = with_fighter(self.scene, self.me.replace(**self._validator.results_of(step)))
        return self._with_scene(scene, taken=(*self.taken, step))

    @property
    def why_no_stance(self) -> str:
        """Why the AB moved to DEF cannot be changed. Until the AB is used, it can be corrected."""
        attacked = any(is_attack(self.scene, step) for step in self.taken)
        me = self.me.replace(attacked=attacked, to_defense=0)
        return sharing_ab.why_no_stance(with_fighter(self.scene, me), ME)

    def fighting_defensively(self, points: int) -> Self:
        command = commands.FightDefensively(who=ME, points=points, free=True)
        return self._with_scene(run(self.scene, command).scene)

    # Hits and conditions

    def hurt(self, damage: int) -> Self:
        return self._with_scene(run(self.scene, commands.Hurt(who=ME, hits=damage)).scene)

    def healed(self, hits: int) -> Self:
        return self._with_scene(run(self.scene, commands.Heal(who=ME, hits=hits)).scene)

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """Return the fight with some of the character's hits and conditions set by hand."""
        return self._with_scene(overruled(self.scene, ME, changes))

    # Initiative and Dodge

    @property
    def initiative_bonus(self) -> int:
        """What an initiative roll would add to its dice, or 0 for a character who is down."""
        events = self.roll_initiative(RandomDice(0)).events if self.me.fighting else ()
        return sum(total(each.terms) for each in events if isinstance(each, InitiativeRolled))

    def roll_initiative(self, dice: Dice) -> Outcome[Scene]:
        return run(self._before_initiative, commands.RollInitiative(who=ME, free=True), dice)

    @property
    def initiative(self) -> InitiativeRolled | None:
        events = self._after_initiative.events
        return next((each for each in events if isinstance(each, InitiativeRolled)), None)

    @cached_property
    def before_dodge(self) -> Self:
        """The fight as if this round had had no Dodge."""
        if self.me.dodge is None and DODGE not in self.taken:
            return self
        others = [step for step in self.taken if step != DODGE]
        return self.edited({"dodge": None}).changed(taken=others)

    @property
    def dodge(self) -> Dodge:
        modifiers = self.state.modifiers("dodge-block", self.character.rules)
        return self.before_dodge._validator.combat_modifiers().dodge(modifiers)

    def dodged(self, dice: list[ThrownDie]) -> Self:
        """Return the fight after a Dodge with these dice, in place of any earlier this round."""
        dodge = self.dodge
        command = commands.RollDodge(who=ME, free=True, modifiers=dodge.modifiers)
        outcome, _ = play_again(lambda thrown: run(self.scene, command, thrown), dice)
        roll, _ = play_again(lambda thrown: dodge.play(thrown, "the Dodge's"), dice)
        taken = self.taken if DODGE in self.taken else [*self.taken, DODGE]
        return self._with_scene(outcome.scene, dodged=roll, taken=taken)

    # The end of a round, and of the fight

    @property
    def is_in_a_round(self) -> bool:
        state, me = self.state, self.me
        has_acted = state.initiative_dice or state.last_attack or state.taken or state.owed
        is_affected = me.boosts or me.to_defense or me.set_initiative or me.dodge is not None
        return bool(has_acted or is_affected)

    def end_round(self) -> tuple[Self, tuple[Event, ...]]:
        """Return the fight in the next round, and the events that the player may see.

        The character's own conditions lose no turn: one that came after their turn is still due.
        """
        # A set initiative counts only from here, since this round's count is worked out anew.
        me = self.me.replace(turn="done", set_initiative="set-initiative" in self.me.actions)
        scene, events = run(with_fighter(self.scene, me), commands.EndRound())
        # Hits that were never entered are a stand-in, so they are hidden as the foe's are.
        viewer = SPECTATOR if self.character.hits is None else player(ME)
        return self._with_scene(scene, owed=me.owed, **_NEW_ROUND), visible_events(events, viewer)

    def end_fight(self) -> Self:
        """Return the fight with no foe, and with only the wounds that outlast a fight."""
        draft = Draft(Scene(rules=self.character.rules, round=NOW))
        rulings.join_wounded(draft, [self.me])
        return self.changed(scene=draft.scene, unknown=(), owed=0, **_NEW_ROUND)


_NEW_ROUND: dict[str, Any] = {
    name: PlayState.model_fields[name].default
    for name in ("initiative_dice", "dodged", "last_attack", "taken", "fast")
}
