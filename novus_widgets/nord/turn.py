"""A planned turn. An illegal one can be built, so that it can say what is wrong with it."""

from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import most_actions
from novus_widgets.nord.fields import (
    DexterityAttacks,
    ReadiedStep,
    SafeManeuvers,
    Stances,
    StanceTiming,
)
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.optional_rules import WithOptionalRules
from novus_widgets.nord.protection import (
    PROTECTION_FIELDS,
    AgainstProtection,
    Dr,
    Immune,
    Resist,
    Vulnerable,
)
from novus_widgets.nord.steps import Line, Step, Steps, Unfinished
from novus_widgets.nord.strike import StrikeRoll, Volley
from novus_widgets.nord.turn_rules import (
    PROVOKES_FIRST,
    PROVOKES_ON_FAILURE,
    TurnEvaluator,
    TurnInputs,
    omits_damage,
)


class PlayedStep(Value):
    """A step with its roll, if it has one. `provoked` is whether a maneuver's target may react."""

    step: Step
    roll: StrikeRoll | None = None
    readied: bool = False
    provoked: bool = False


class TurnResult(Value):
    steps: tuple[PlayedStep, ...]
    omits_damage: bool = False

    @property
    def damage(self) -> int:
        return sum(s.roll.damage.total for s in self.steps if s.roll and s.roll.damage)


class Turn(WithOptionalRules, AgainstProtection, ForCharacter, Playable[TurnResult]):
    """Actions in order, by id: `["walk", "attack", "attack:unarmed"]`.

    "ready-action" readies the action that follows it.

    Args:
        actions: What is done, in order.
        character: Whose turn it is.
        unfinished: A long action that is still being paid for, as `next()` sets it.
        stance_timing: Which attack roll a stance may come before. By default, the character's
            option.
        readied_step: Whether a readied attack takes the multiple attack penalty. By default, the
            character's option.
        dr: The target's damage reduction, such as "10/magic".
        resist: The target's energy resistance, such as {"fire": 10}.
        dexterity_attacks: Whether this optional rule is on. With None, the character's option.
        stances: The same for stances.
        safe_maneuvers: The same for the rule that only a failed maneuver provokes.
    """

    kind: ClassVar[str] = "nord.turn"
    _stored_if_set: ClassVar[tuple[str, ...]] = (
        *PROTECTION_FIELDS,
        "dexterity_attacks",
        "stances",
        "safe_maneuvers",
    )

    actions: Steps = Field(default=(), title="Actions")
    character: Character = Field(default=Character(), title="You")
    surprise: Flag = Field(default=False, title="Surprise round · Asalto sorpresa")
    hindered: Flag = Field(default=False, title="Obstacles, tight spaces or difficult terrain")
    target_ac: Bonus = Field(default=15, title="Target's AC")
    target_cmd: Bonus = Field(default=15, title="Target's CMD")
    unfinished: Unfinished | None = None
    stance_timing: StanceTiming = Field(
        default_factory=lambda given: given.get("character", Character()).options.stance_timing
    )
    readied_step: ReadiedStep = Field(
        default_factory=lambda given: given.get("character", Character()).options.readied_step
    )
    dr: Dr = ""
    resist: Resist = ""
    immune: Immune = ""
    vulnerable: Vulnerable = ""
    dexterity_attacks: DexterityAttacks | None = None
    stances: Stances | None = None
    safe_maneuvers: SafeManeuvers | None = None

    @property
    def _characters(self) -> tuple[Character, ...]:
        return (self.character,)

    @model_validator(mode="after")
    def _has_its_weapons(self) -> Self:
        if any((step.weapon or 0) >= len(self.character.weapons) for step in self.actions):
            raise InputError(
                "one of them uses a weapon that the character does not have.", field="actions"
            )
        return self

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return {"character": character}

    @property
    def budget(self) -> int:
        return most_actions(self.character.conditions, self.surprise)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(_evaluated(self).lines)

    @property
    def cost(self) -> int:
        return _evaluated(self).spent

    @property
    def faults(self) -> tuple[Remark, ...]:
        """Every reason why the turn is illegal, each with its rule."""
        return tuple(refusal for line in self.lines for refusal in line.refusals)

    @property
    def legal(self) -> bool:
        return not self.faults

    @property
    def penalties(self) -> tuple[int, ...]:
        """The multiple attack penalty on each action that has an attack roll."""
        return tuple(line.penalty for line in self.lines if line.penalty is not None)

    @property
    def volley(self) -> Volley:
        """The turn's rolls, a readied one included."""
        return Volley(tuple(strike for line in self.lines for strike in line.strikes))

    @property
    def omits_damage(self) -> bool:
        """Whether some attack's damage is unknown, and so missing from the turn's."""
        return any(omits_damage(line.step, line.strike) for line in self.lines)

    @property
    def carried_over(self) -> Unfinished | None:
        """The long action that is still being paid for when this turn ends."""
        return _evaluated(self).carried_over

    def _check(self) -> None:
        if faults := self.faults:
            raise InputError(*(f.text for f in faults), field="actions", rule=faults[0].rule)

    def next(self) -> "Turn":
        """Return the turn after this one. It starts by continuing any unfinished action."""
        self._check()
        begun = self.carried_over
        return self.replace(actions=[begun.step] if begun else [], unfinished=begun, surprise=False)

    def play(self, dice: Dice) -> TurnResult:
        self._check()
        played = []
        for nth, line in enumerate(self.lines, 1):
            rules = {remark.rule for remark in line.provokes}
            rolls: list[StrikeRoll | None] = [*line.play(dice, f"step {nth}, {line.step.label}")]
            for roll in rolls or [None]:
                failed = roll is not None and not roll.hit
                provoked = PROVOKES_FIRST in rules or (failed and PROVOKES_ON_FAILURE in rules)
                played.append(
                    PlayedStep(step=line.step, roll=roll, readied=line.readied, provoked=provoked)
                )
        return TurnResult(steps=tuple(played), omits_damage=self.omits_damage)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fault.text for fault in self.faults))

    def describe(self) -> str:
        plan = "; ".join(step.name for step in self.actions) or "No actions"
        return f"{'Surprise round' if self.surprise else 'Turn'}: {plan}"

    def figures(self) -> dict[str, float]:
        volley = self.volley if self.legal else Volley(())
        return {
            "actions": self.cost,
            "legal": int(self.legal),
            "mean_successes": volley.hits.mean,
            "mean_damage": volley.mean_damage,
        }


@lru_cache(maxsize=64)
def _evaluated(turn: Turn) -> TurnEvaluator:
    inputs = TurnInputs(*(getattr(turn, name) for name in TurnInputs._fields))
    return TurnEvaluator(inputs._replace(character=turn.playing(turn.character)))
