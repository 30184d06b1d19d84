"""How a player's own character stands. What changes it is played as a fight of one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import Modifiers, Term, as_modifiers
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ThrownDie, play_again
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.conditions import NOW, UNHINDERED, Conditions
from novus_widgets.novus.combat.defenses import DefenseResult, Dodge
from novus_widgets.novus.combat.effects import Effect
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter import rulings, turns
from novus_widgets.novus.encounter.actions import DODGE
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.round.initiative import Actor, roll_initiative
from novus_widgets.novus.round.order import InitiativeRoll
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rules import rulebook

ME = 1  # the one fighter's id
MOST_DAMAGE = 100_000


class Standing(Value):
    """It holds the damage and not the hits left, so that those follow an edit of the full hits."""

    damage: Annotated[int, Whole(0, MOST_DAMAGE)] = 0
    conditions: Conditions = UNHINDERED
    initiative_dice: tuple[ThrownDie, ...] = Field(default=(), max_length=1000)
    dodged: DefenseResult | None = None

    @property
    def without_rolls(self) -> "Standing":
        return self.replace(initiative_dice=(), dodged=None)

    @property
    def is_in_a_round(self) -> bool:
        conditions = self.conditions
        return bool(self.initiative_dice or conditions.boosts) or conditions.dodge is not None


@dataclass(frozen=True)
class Playing:
    """A character as they stand. Each change gives a new `Standing`."""

    character: Character
    standing: Standing

    @cached_property
    def combatant(self) -> Combatant:
        sheet = self.character.fighter()
        hits = sheet.hits - self.standing.damage * (self.character.hits is not None)
        conditions = self.standing.conditions.replace(
            health=health(rulebook(self.character.rules), hits)
        )
        return Combatant(id=ME, sheet=sheet, hits=hits, **dict(conditions))

    @cached_property
    def conditions(self) -> Conditions:
        return self.combatant.conditions_in(NOW)

    # Rolls

    def validator(self, armed: Fighter | None = None) -> ActionValidator:
        """AP are left to the table, so all of them are at hand."""
        rules, roll = self.character.rules, self.initiative
        budget, has_lost = rulebook(rules).round.budget(), bool(roll and roll.loses_round)
        return ActionValidator(
            rules, self.conditions, budget, self.character.fighter(armed), has_lost
        )

    @cached_property
    def on_a_skill(self) -> Modifiers:
        validator = self.validator()
        return as_modifiers(
            validator.terms(Step(action="complex", ap=validator.numbers.complex_least))
        )

    @property
    def defense_terms(self) -> list[Term]:
        return self.validator().combat_modifiers().defense_terms(foe_armed=True)

    @property
    def why_no_action(self) -> str:
        return fault.text if (fault := self.validator().inability) else ""

    def why_no_attack(self, armed: Fighter) -> str:
        validator = self.validator(armed)
        fault = validator.inability or validator.limb_refusal(validator.combat_modifiers().arms)
        return fault.text if fault else ""

    @property
    def why_no_dodge(self) -> str:
        return fault.text if (fault := self.validator().refusal(DODGE)) else ""

    def dodge(self, modifiers: Modifiers) -> Dodge:
        return self.validator().combat_modifiers().dodge(modifiers)

    def after_dodge(self, roll: DefenseResult | None) -> Standing:
        return self.standing.replace(dodged=roll, conditions__dodge=roll and roll.defense_bonus)

    @property
    def actor(self) -> Actor:
        each = self.combatant
        modifier = each.sheet.initiative + each.boost("initiative")
        return Actor(name=each.name, modifier=modifier, surprised=each.surprised)

    def roll_initiative(self, dice: Dice) -> InitiativeRoll:
        return roll_initiative(rulebook(self.character.rules), dice, [self.actor])[0]

    @cached_property
    def initiative(self) -> InitiativeRoll | None:
        try:
            return play_again(self.roll_initiative, self.standing.initiative_dice)[0]
        except InputError:  # it is not rolled yet, or was under other dice rules
            return None

    def check(self) -> None:
        """Raises if the conditions take a roll past what a modifier can be."""
        for each in (self, Playing(self.character, self.next_round())):
            _ = each.actor, each.on_a_skill, each.dodge(())

    # Changes

    def hurt(self, damage: int) -> Standing:
        return self._after(lambda draft: rulings.hurt(draft, ME, damage))

    def healed(self, hits: int) -> Standing:
        return self._after(lambda draft: rulings.heal(draft, ME, hits))

    def after_effects(self, effects: Iterable[Effect]) -> Standing:
        """With what their own boons and snags have done to them."""
        conditions, damage = self.standing.conditions, self.standing.damage
        for effect in effects:
            conditions = effect.applied(conditions)
            damage += effect.amount * (effect.happens and effect.kind.hurts)
        return self.standing.replace(conditions=conditions, damage=min(damage, MOST_DAMAGE))

    def next_round(self) -> Standing:
        def end_round(draft: Draft) -> None:
            draft.under_way = True
            turns.settle(draft)  # nobody is left to act

        return self._after(end_round).without_rolls

    def after_the_fight(self) -> Standing:
        draft = Draft(Scene(rules=self.character.rules, round=NOW))
        rulings.join_wounded(draft, [self.combatant])
        return self._as_in(draft).without_rolls

    def _after(self, step: Callable[[Draft], object]) -> Standing:
        draft = Draft(Scene(rules=self.character.rules, round=NOW, fighters=(self.combatant,)))
        step(draft)
        return self._as_in(draft)

    def _as_in(self, draft: Draft) -> Standing:
        each = draft[ME]
        conditions = each.conditions_in(draft.round).replace(health="fighting")  # the hits tell it
        lost = self.combatant.hits - each.hits if self.character.hits else 0
        damage = min(self.standing.damage + lost, MOST_DAMAGE)
        return self.standing.replace(damage=damage, conditions=conditions)
