"""The state of a player's own character in a fight: damage, this turn, and the reaction."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.nord import d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import Character
from novus_widgets.nord.defenses import Dodge, Parry, SizeGap
from novus_widgets.nord.fields import StanceId
from novus_widgets.nord.stances import stance_effect
from novus_widgets.nord.steps import Line, Step, Steps
from novus_widgets.nord.tables import DODGE, PF1
from novus_widgets.nord.turn import Turn
from novus_widgets.nord.turn_rules import roll_of

TAKE_STANCE = "change-stance"


class CombatState(Value):
    """Everything about a character that changes during a fight, and the foe's known numbers.

    `stance` is the stance for the next attack roll, or the one already taken this turn.
    """

    damage: Annotated[int, Whole(0, 10**6)] = 0
    initiative_die: Annotated[int, Whole(1, d20.SIDES)] | None = None
    actions: Steps = ()
    weapon: Amount = 0  # the index of the weapon that the character used last
    stance: StanceId = "balanced"
    reactions_spent: Amount = 0
    opportunities_spent: Amount = 0
    surprise: Flag = Field(default=False, title="Surprise round")
    flat_footed: Flag = Field(default=False, title="Flat-footed")
    off_balance: Flag = Field(default=False, title="Off balance from a dodge")
    target_ac: Bonus = Field(default=15, title="Target's AC")
    target_cmd: Bonus = Field(default=15, title="Target's CMD")
    attack_total: Bonus = Field(default=15, title="Enemy's attack total")
    size_gap: SizeGap = 0

    def next_turn(self) -> "CombatState":
        until_now = ("actions", "stance", "reactions_spent", "opportunities_spent", "off_balance")
        ended = (*until_now, "flat_footed", *(["surprise"] if self.actions else []))
        return self.replace(**{name: CombatState.model_fields[name].default for name in ended})


@dataclass(frozen=True)
class Combatant:
    """A character together with their state in a fight."""

    character: Character
    state: CombatState

    @property
    def hit_points(self) -> int | None:
        full = self.character.hit_points
        return None if full is None else full - self.state.damage

    @property
    def armed(self) -> Character:
        """Return the character, wielding the weapon that they used last."""
        return self.character.wielding(min(self.state.weapon, len(self.character.weapons) - 1))

    @property
    def turn(self) -> Turn:
        shared = {name: self.state.at(name) for name in ("surprise", "target_ac", "target_cmd")}
        return Turn(actions=self.state.actions, character=self.armed, **shared)

    @property
    def has_taken_stance(self) -> bool:
        return any(step.action == TAKE_STANCE for step in self.state.actions)

    @property
    def stance(self) -> str:
        return self.state.stance if self.has_taken_stance else "balanced"

    @property
    def ac(self) -> tuple[Term, ...]:
        who, now = self.character, self.state
        done = {step.action for step in now.actions}
        denied = "Flat-footed" if now.flat_footed else "Ran" if "run" in done else ""
        effect = stance_effect(self.stance, who.bab)
        return who.ac + d20.nonzero(
            Term(denied, -who.dex_in_ac) if denied else Term(effect.name, effect.ac),
            Term("Charged", -PF1["charge_penalty"] * ("charge" in done)),
            Term("Off balance", -DODGE["later_penalty"] * now.off_balance),
        )

    def after(self, step: Step, weapon: int | None = None) -> "Combatant":
        """Return the combatant after one more action. Its `why_not` says if that is forbidden."""
        now = self.state
        takes_stance = roll_of(step) and now.stance != "balanced" and not self.has_taken_stance
        steps = [Step(action=TAKE_STANCE, way=now.stance)] if takes_stance else []
        changes = {"actions": (*now.actions, *steps, step), "flat_footed": False}
        held = now.weapon if weapon is None else weapon
        return Combatant(self.character, now.replace(weapon=held, **changes))

    @property
    def why_not(self) -> str:
        """Return why the last action is forbidden, or "" if it is allowed.

        A Ready at the end of the turn is allowed, since its readied action is yet to be chosen.
        """
        refusals = [each for line in self.turn.lines[-2:] for each in line.refusals]
        is_open = bool(self.state.actions) and self.state.actions[-1].action == "ready-action"
        return next((each.text for each in refusals[: -1 if is_open else None]), "")

    @property
    def last(self) -> Line | None:
        return next(reversed(self.turn.lines), None)

    # Between turns

    @property
    def reactions_left(self) -> int:
        readied = any(line.readied for line in self.turn.lines)
        left = self.character.reactions - self.state.reactions_spent - readied
        return 0 if self.state.flat_footed else max(left, 0)

    @property
    def opportunities_left(self) -> int:
        """Return how many attacks of opportunity are left that do not use up the reaction."""
        left = self.character.extra_opportunities - self.state.opportunities_spent
        return 0 if self.state.flat_footed else max(left, 0)

    def after_reaction(self, is_opportunity: bool = False) -> CombatState:
        now = self.state
        if is_opportunity and self.opportunities_left:
            return now.replace(opportunities_spent=now.opportunities_spent + 1)
        if now.flat_footed:
            raise InputError("You have no reaction before your first turn.", rule="nord.reaction")
        if not self.reactions_left:
            raise InputError("Your reaction is spent until your next turn.", rule="nord.reaction")
        return now.replace(reactions_spent=now.reactions_spent + 1)

    def opportunity(self, weapon: int) -> Attack:
        attack = Attack(ac=self.state.target_ac, stance=self.stance)
        return attack.using(self.character.wielding(weapon)).replace(opportunity=True)

    def defense(self, noun: str) -> Dodge | Parry:
        """Return the character's "dodge" or "parry". Raise InputError if it is not allowed."""
        is_denied = any(step.action == "run" for step in self.state.actions)
        made = Dodge() if noun == "dodge" else Parry(size_gap=self.state.size_gap)
        ac = total(self.ac) - stance_effect(self.stance, self.character.bab).ac
        return made.using(self.armed).replace(stance=self.stance, ac=ac, denied_dex=is_denied)
