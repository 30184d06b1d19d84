"""How a player's own character stands in a fight: hit points, this turn, and the reaction."""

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


class Standing(Value):
    """`stance` is the one that the next attack roll takes, or that this turn's has taken."""

    damage: Annotated[int, Whole(0, 10**6)] = 0
    initiative_die: Annotated[int, Whole(1, d20.SIDES)] | None = None
    actions: Steps = ()
    weapon: Amount = 0  # the last one used, by its place among the character's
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

    def next_turn(self) -> "Standing":
        until_now = ("actions", "stance", "reactions_spent", "opportunities_spent", "off_balance")
        ended = (*until_now, "flat_footed", *(["surprise"] if self.actions else []))
        return self.replace(**{name: Standing.model_fields[name].default for name in ended})


@dataclass(frozen=True)
class Playing:
    character: Character
    standing: Standing

    @property
    def hit_points(self) -> int | None:
        full = self.character.hit_points
        return None if full is None else full - self.standing.damage

    @property
    def armed(self) -> Character:
        """With the last weapon used in hand."""
        return self.character.wielding(min(self.standing.weapon, len(self.character.weapons) - 1))

    @property
    def turn(self) -> Turn:
        shared = {name: self.standing.at(name) for name in ("surprise", "target_ac", "target_cmd")}
        return Turn(actions=self.standing.actions, character=self.armed, **shared)

    @property
    def has_taken_stance(self) -> bool:
        return any(step.action == TAKE_STANCE for step in self.standing.actions)

    @property
    def stance(self) -> str:
        return self.standing.stance if self.has_taken_stance else "balanced"

    @property
    def ac(self) -> tuple[Term, ...]:
        who, now = self.character, self.standing
        done = {step.action for step in now.actions}
        denied = "Flat-footed" if now.flat_footed else "Ran" if "run" in done else ""
        effect = stance_effect(self.stance, who.bab)
        return who.ac + d20.nonzero(
            Term(denied, -who.dex_in_ac) if denied else Term(effect.name, effect.ac),
            Term("Charged", -PF1["charge_penalty"] * ("charge" in done)),
            Term("Off balance", -DODGE["later_penalty"] * now.off_balance),
        )

    def after(self, step: Step, weapon: int | None = None) -> "Playing":
        """With one more action, which may not be allowed: see `why_not`."""
        now = self.standing
        takes_stance = roll_of(step) and now.stance != "balanced" and not self.has_taken_stance
        steps = [Step(action=TAKE_STANCE, way=now.stance)] if takes_stance else []
        changes = {"actions": (*now.actions, *steps, step), "flat_footed": False}
        held = now.weapon if weapon is None else weapon
        return Playing(self.character, now.replace(weapon=held, **changes))

    @property
    def why_not(self) -> str:
        """What is wrong with the last action. A Ready may still be waiting for its own."""
        faults = [fault for line in self.turn.lines[-2:] for fault in line.refusals]
        is_open = bool(self.standing.actions) and self.standing.actions[-1].action == "ready-action"
        return next((each.text for each in faults[: -1 if is_open else None]), "")

    @property
    def last(self) -> Line | None:
        return next(reversed(self.turn.lines), None)

    # Between turns

    @property
    def reactions_left(self) -> int:
        readied = any(line.readied for line in self.turn.lines)
        left = self.character.reactions - self.standing.reactions_spent - readied
        return 0 if self.standing.flat_footed else max(left, 0)

    @property
    def opportunities_left(self) -> int:
        """Those that do not use up the reaction."""
        left = self.character.extra_opportunities - self.standing.opportunities_spent
        return 0 if self.standing.flat_footed else max(left, 0)

    def after_reaction(self, is_opportunity: bool = False) -> Standing:
        now = self.standing
        if is_opportunity and self.opportunities_left:
            return now.replace(opportunities_spent=now.opportunities_spent + 1)
        if now.flat_footed:
            raise InputError("You have no reaction before your first turn.", rule="nord.reaction")
        if not self.reactions_left:
            raise InputError("Your reaction is spent until your next turn.", rule="nord.reaction")
        return now.replace(reactions_spent=now.reactions_spent + 1)

    def opportunity(self, weapon: int) -> Attack:
        attack = Attack(ac=self.standing.target_ac, stance=self.stance)
        return attack.using(self.character.wielding(weapon)).replace(opportunity=True)

    def defense(self, noun: str) -> Dodge | Parry:
        """It raises an InputError if the character cannot take it."""
        is_denied = any(step.action == "run" for step in self.standing.actions)
        made = Dodge() if noun == "dodge" else Parry(size_gap=self.standing.size_gap)
        ac = total(self.ac) - stance_effect(self.stance, self.character.bab).ac
        return made.using(self.armed).replace(stance=self.stance, ac=ac, denied_dex=is_denied)
